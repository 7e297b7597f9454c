/** Most urgent first. */
export const CONCERNS = [
  'breaking',
  'faulty',
  'failing',
  'unapproved',
  'drifting',
  'requested',
  'unreviewed',
  'unused',
] as const;

export interface MaintenanceFinding {
  /** The step's sentence. */
  step: string;
  concern: (typeof CONCERNS)[number];
  detail: string;
  action: string;
  /** Orders findings of one concern: the higher, the more urgent. */
  weight: number;
}
