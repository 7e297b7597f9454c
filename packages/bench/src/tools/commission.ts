import { allows } from '@benchchain/chain';
import { type Context, defineOperation } from '@benchchain/operations';
import { hashOf, isNumberType, isoTime, listed, own, quote, refuse, refuseAll, Title } from '@benchchain/schema';
import * as z from 'zod';
import { overdueCalibrations, signatures } from '../commissioning/status.js';
import type { BenchHost } from '../host.js';
import { requireMachine } from '../session/claims.js';
import { probeDevices, probeText } from '../session/probe.js';
import { entryType } from '../wiring/conversion-reports.js';
import { faultsOf } from '../wiring/findings.js';
import { type BenchState, benchState, toolset } from './overview.js';

async function realBench(name: string, host: BenchHost, context: Context): Promise<BenchState> {
  const state = await benchState(name, host, context);
  if (state.commissioning.state === 'not_needed')
    refuse('invalid', `${quote(name)} is simulated, and needs no commissioning.`);
  return state;
}

function reviewOf({ model, wiring, commissioning }: BenchState, { clock }: Context) {
  const { name, bindings, ceilings, safe_state = [] } = wiring.bench;
  const settable = [...wiring.routes.values()].map(({ point }) => point).filter(({ access }) => allows(access, 'set'));
  return {
    bench: name,
    state: commissioning.state,
    signed_by: commissioning.signed?.by,
    signed_at: commissioning.signed?.at,
    changes: commissioning.changes,
    without_ceiling: settable
      .filter((point) => isNumberType(entryType(point.type)) && own(ceilings, point.name)?.max === undefined)
      .map((point) => point.name),
    without_safe_state: settable
      .map((point) => point.name)
      .filter((point) => !safe_state.some((step) => step.point === point)),
    operator_serves: model
      .all('point')
      .map((point) => point.name)
      .filter((point) => !own(bindings, point)),
    obstacles: [...faultsOf(wiring, model), ...overdueCalibrations(wiring, clock)],
    /** Given to `commission_bench`, it makes sure that what is signed is what was seen. */
    fingerprint: hashOf(JSON.stringify(commissioning.facts)),
  };
}

function reviewText(review: ReturnType<typeof reviewOf>): string {
  const { bench, signed_by, signed_at, changes, obstacles } = review;
  const since = `since ${signed_by} signed it at ${signed_at}`;
  const list = (heading: string, names: string[]): string[] =>
    names.length > 0 ? [`${heading}: ${listed(names, 50)}.`] : [];
  return [
    signed_by
      ? `${bench} has ${changes.length > 0 ? '' : 'not '}changed ${since}.`
      : `${bench} was never commissioned here.`,
    ...changes.map((change) => `  ${change}`),
    ...list('Set points without a ceiling', review.without_ceiling),
    ...list('Set points outside the safe state', review.without_safe_state),
    ...list('Served by the operator', review.operator_serves),
    ...obstacles.map(({ message }) => message),
  ].join('\n');
}

export const previewCommissioning = (host: BenchHost) =>
  defineOperation({
    name: 'preview_commissioning',
    toolset,
    description: 'What a person would sign: what changed, and which set points lack a ceiling. Opens no device.',
    effect: 'read',
    only: ['person'],
    input: z.strictObject({ bench: Title }),
    run: async ({ bench }, context) => reviewOf(await realBench(bench, host, context), context),
    text: reviewText,
  });

export const commissionBench = (host: BenchHost) =>
  defineOperation({
    name: 'commission_bench',
    toolset,
    description: 'Probe each device of a real bench and, if all answer, sign it for real runs.',
    effect: 'write',
    only: ['person'],
    input: z.strictObject({ bench: Title, fingerprint: z.string().optional().describe('From preview_commissioning') }),
    async run({ bench, fingerprint }, context) {
      const state = await realBench(bench, host, context);
      const review = reviewOf(state, context);
      refuseAll(review.obstacles);
      if (fingerprint !== undefined && fingerprint !== review.fingerprint) {
        refuse('conflict', `${quote(bench)} has changed since you looked at it.`, 'Look at it again.');
      }
      const { workspace } = requireMachine(host.machine);
      const { devices, notes } = await probeDevices(state.wiring, host.machine, context.signal);
      refuseAll(devices.flatMap(({ error }) => (error ? { code: 'unavailable', message: error } : [])));
      const [by, at] = [context.actor.name, isoTime(context.clock)];
      signatures(context).put(review.bench, { by, at, workspace, facts: state.commissioning.facts, devices });
      return { ...review, state: 'commissioned' as const, signed_by: by, signed_at: at, devices, notes };
    },
    text: ({ bench, signed_by, devices, notes }) =>
      [`${bench} is commissioned, signed by ${signed_by}.`, ...devices.map(probeText), ...notes].join('\n'),
  });
