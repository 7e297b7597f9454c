import type { Report } from '@benchchain/checks';
import { didYouMean, formatPath, listed, type Path, type Problem, type Validated, validate } from '@benchchain/schema';
import type * as z from 'zod';

export function keysOf(schema: z.ZodType | undefined): string[] {
  return Object.keys((schema as Partial<z.ZodObject> | undefined)?.shape ?? {});
}

/** Parses devices or rows, whose keys are partly the bench's and partly their driver's. The driver's come first. */
export class KeyParser<Common> {
  readonly #commonKeys: ReadonlySet<string>;
  /** Most rows have none of the bench's keys. */
  readonly #defaults: Validated<Common>;

  constructor(
    private readonly common: z.ZodType<Common, unknown>,
    private readonly own: z.ZodType | undefined,
  ) {
    const ownKeys = keysOf(own);
    this.#commonKeys = new Set(keysOf(common).filter((key) => !ownKeys.includes(key)));
    this.#defaults = validate(common, {});
  }

  parse(
    written: Readonly<Record<string, unknown>>,
    path: Path,
    reports: Report[],
  ): { common: Common; own: unknown } | undefined {
    const mixed = Object.keys(written).some((key) => this.#commonKeys.has(key));
    const part = (isCommon: boolean): object =>
      Object.fromEntries(Object.entries(written).filter(([key]) => this.#commonKeys.has(key) === isCommon));
    const common = mixed ? validate(this.common, part(true)) : this.#defaults;
    const own = validateOwn(this.own, mixed ? part(false) : written);
    if (common.ok && own.ok) return { common: common.value, own: own.value };
    const keys = [...keysOf(this.own), ...this.#commonKeys];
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
