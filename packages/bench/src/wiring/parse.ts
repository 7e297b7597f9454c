import type { Report } from '@benchchain/checks';
import { didYouMean, formatPath, listed, type Path, type Problem, type Validated, validate } from '@benchchain/schema';
import type * as z from 'zod';

export function keysOf(schema: z.ZodType | undefined): string[] {
  return Object.keys((schema as Partial<z.ZodObject> | undefined)?.shape ?? {});
}

/** Parses a device or a row, whose keys are partly the bench's and partly its driver's. The driver's come first. */
export function parseKeys<Common>(
  written: Readonly<Record<string, unknown>>,
  schemas: { common: z.ZodType<Common, unknown>; driver: z.ZodType | undefined },
  path: Path,
  reports: Report[],
): { common: Common; own: unknown } | undefined {
  const ownKeys = keysOf(schemas.driver);
  const commonKeys = keysOf(schemas.common).filter((key) => !ownKeys.includes(key));
  const part = (isCommon: boolean): object =>
    Object.fromEntries(Object.entries(written).filter(([key]) => commonKeys.includes(key) === isCommon));
  const common = validate(schemas.common, part(true));
  const own = validateOwn(schemas.driver, part(false));
  if (common.ok && own.ok) return { common: common.value, own: own.value };
  const keys = [...ownKeys, ...commonKeys];
  for (const problem of [own, common].flatMap((result) => (result.ok ? [] : result.problems))) {
    const stray = problem.rule === 'unknown-key' && problem.path.length === 1;
    reports.push({
      rule: problem.rule,
      path: [...path, ...problem.path],
      message: `In ${formatPath(path)}: ${withoutSecrets(problem)}`,
      fix: stray ? didYouMean(String(problem.path[0]), keys, `The keys are ${listed(keys, 30)}.`) : problem.fix,
    });
  }
  return undefined;
}

function validateOwn(schema: z.ZodType | undefined, value: object): Validated<unknown> {
  if (!schema) return { ok: true, value };
  if (schema._zod) return validate(schema, value);
  // A driver may bring zod 3, whose issues are worded already.
  const { data, error } = schema.safeParse(value);
  if (!error) return { ok: true, value: data };
  const problems = error.issues.map(({ path, message }): Problem => {
    const place = formatPath(path as Path);
    return { rule: 'invalid-value', path: path as Path, message: `${place} ${message}.`.trim(), fix: 'Correct it.' };
  });
  return { ok: false, problems };
}

/** A problem repeats the value that was written, unless that may be a secret in the wrong place. */
function withoutSecrets({ message }: Problem): string {
  return message.includes('{ env:') ? message.replace(/, but is .*/s, '.') : message;
}
