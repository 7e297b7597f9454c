export type Severity = 'error' | 'warning';

/** Keys and list positions leading into a file or a value. */
export type Path = readonly (string | number)[];

/** Something wrong, placed relative to the value that was examined. */
export interface Problem {
  rule: string;
  path: Path;
  message: string;
  /** What to write instead. */
  fix: string;
}

/** Something wrong, placed in a workspace. An error stops a run from starting. */
export interface Finding {
  rule: string;
  severity: Severity;
  file: string;
  line: number;
  message: string;
  /** What to write instead. */
  fix: string;
}

export function formatFinding({ file, line, severity, rule, message, fix }: Finding): string {
  return `${file}:${line} ${severity} [${rule}] ${message} ${fix}`;
}

export function formatPath(path: Path): string {
  return path.map((key, index) => (typeof key === 'number' ? `[${key}]` : index ? `.${key}` : key)).join('');
}

export function hasError(findings: readonly Finding[]): boolean {
  return findings.some((finding) => finding.severity === 'error');
}
