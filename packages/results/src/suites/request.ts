import { type Context, type RunGate, type RunRequest, readDraft } from '@benchchain/operations';
import { listed, quote, refuse } from '@benchchain/schema';
import { type Readiness, readiness } from './ready.js';

/** The label on a run that left out cases which were not ready. It holds their number. */
export const LEFT_OUT_LABEL = 'not_ready';

export interface Narrowed {
  request: RunRequest;
  left_out: Readiness['left_out'];
}

/** The request as it is, or for its ready cases alone. */
export async function narrowed({ store, rules }: Context, request: RunRequest, readyOnly: boolean): Promise<Narrowed> {
  if (!readyOnly) return { request, left_out: [] };
  const { ready, left_out } = await readDraft(store, (draft) => readiness(draft, request, rules));
  if (left_out.length === 0) return { request, left_out };
  if (ready.length === 0) {
    const reasons = listed(
      left_out.map(({ name, why }) => `${quote(name)} (${why})`),
      5,
    );
    refuse('findings', `No test case of the suite is ready: ${reasons}.`, 'Mend them, and have a person review them.');
  }
  const labels = { ...request.labels, [LEFT_OUT_LABEL]: String(left_out.length) };
  return { request: { ...request, cases: ready, labels }, left_out };
}

export const retiredSuiteGate: RunGate = ({ model, request: { suite } }) =>
  suite !== undefined && model.get('suite', suite)?.status === 'retired'
    ? [
        {
          code: 'forbidden',
          message: `The suite ${quote(suite)} is retired.`,
          fix: 'Make it active with set_suite_status.',
        },
      ]
    : [];
