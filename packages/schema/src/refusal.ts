/** Why something was not done. The codes are stable, so programs may branch on them. */
export type RefusalCode =
  | 'invalid'
  | 'not-found'
  | 'exists'
  | 'in-use'
  | 'forbidden'
  | 'conflict'
  | 'busy'
  | 'too-large'
  | 'findings'
  | 'unavailable';

export interface Reason {
  code: RefusalCode;
  message: string;
  /** What to write or do instead. */
  fix?: string;
}

/** An expected "no". Anything else that is thrown is a bug or an I/O fault. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(readonly reasons: readonly Reason[]) {
    super(reasons.map(formatReason).join('\n'));
  }

  /** The same request can succeed later without being changed. */
  get temporary(): boolean {
    return this.reasons.every((reason) => reason.code === 'busy');
  }
}

export function formatReason({ message, fix }: Reason): string {
  return fix ? `${message} ${fix}` : message;
}

export function refuse(code: RefusalCode, message: string, fix?: string): never {
  throw new Refusal([{ code, message, ...(fix && { fix }) }]);
}

export function refuseAll(reasons: readonly Reason[]): void {
  if (reasons.length > 0) throw new Refusal(reasons);
}

/** Goes by name, because a plug-in may bring its own copy of this package. */
export function isRefusal(error: unknown): error is Refusal {
  return error instanceof Error && error.name === 'Refusal';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A refusal's reasons, or one reason that stands for a fault. */
export function reasonsOf(error: unknown): readonly Reason[] {
  return isRefusal(error) ? error.reasons : [{ code: 'unavailable', message: messageOf(error) }];
}
