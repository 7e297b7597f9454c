import { CaseSelector, Flag, Scalar, Title } from '@benchchain/schema';
import * as z from 'zod';

const Label = Scalar.pipe(Title);

/** What to run, where, and on which unit. With no selection, every procedure runs. */
export const RunRequest = z.strictObject({
  procedures: z.array(Title).optional(),
  cases: z.array(CaseSelector).optional(),
  tags: z.array(Title).optional(),
  suite: Title.optional(),
  plan: Title.optional(),
  /** Without a bench the operator serves every point. */
  bench: Title.optional(),
  /** Ignores the bench's bindings. */
  dry: Flag.optional(),
  answered_by: z.enum(['assistant', 'operator']).optional(),
  serial: Title.optional(),
  operator: Title.optional(),
  part: Label.optional(),
  release: Label.optional(),
  labels: z.record(Title, Label).optional(),
  unattended: Flag.optional(),
  allow_remote_answers: Flag.optional(),
  require_real: Flag.optional(),
  stop_on_failure: Flag.optional(),
  /** A person's word that the run may go ahead with an assistant's unreviewed changes. */
  acknowledge_unreviewed: Flag.optional(),
});
export type RunRequest = z.infer<typeof RunRequest>;
