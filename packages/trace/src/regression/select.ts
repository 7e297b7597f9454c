import { blocksPath, type Draft, requireCase, requireLoaded } from '@benchchain/chain';
import {
  type Context,
  changesSince,
  defineOperation,
  page,
  pageText,
  pagingKeys,
  readDraft,
} from '@benchchain/operations';
import { listed, plural, quote, refuse, Scalar, Title } from '@benchchain/schema';
import * as z from 'zod';
import { linkedCheckpoints } from '../coverage/links.js';
import { CoverageState } from '../coverage/state.js';
import { unique } from '../files/text.js';
import { bindingsChanged, type Cause, causesOf } from './causes.js';
import { describeCause, type ReachedCase, reachedCases } from './reach.js';

const KINDS = [
  'requirement',
  'part',
  'type',
  'point',
  'step',
  'block',
  'binding',
  'bench',
  'procedure',
  'case',
] as const;

const Named = z.strictObject({ kind: z.enum(KINDS), name: Scalar, procedure: Title.optional() });
type Named = z.infer<typeof Named>;

export const regressionKeys = {
  since: Scalar.optional().describe('A time, run id or history id'),
  changes: z.array(Named.meta({ brief: `{kind: ${KINDS.join('|')}, name, procedure?}` })).optional(),
};

export interface RegressionInput {
  since?: string;
  changes?: Named[];
}

export interface Selection {
  /** What changed, in words. */
  causes: string[];
  cases: ReachedCase[];
}

/** Looks up the history, and gives the function that selects from a draft, which a plan can call. */
export async function regressionSelector(
  context: Context,
  { since, changes = [] }: RegressionInput,
): Promise<(draft: Draft) => Selection> {
  if (since === undefined && changes.length === 0)
    refuse('invalid', 'Nothing says what changed.', 'Give since, or changes.');
  const past = since === undefined ? undefined : await changesSince(context, since);
  return (draft) => {
    // A case in a file that does not load would be missed without a word.
    requireLoaded(draft.model, ['procedure', 'step', 'point', 'type']);
    const state = new CoverageState(draft);
    // Before the first history entry there is no time, and everything counts.
    const reworded = [...state.requirements.values()].filter(
      ({ changed_at }) => past && changed_at && !(Date.parse(changed_at) < Date.parse(past.at)),
    );
    const causes = [
      ...changes.flatMap((named) => causesNamed(named, state)),
      ...causesOf(past?.changes ?? []).filter(({ kind, name }) =>
        kind === 'file' ? name.startsWith('local/') : !['source', 'suite', 'plan'].includes(kind),
      ),
      ...reworded.map(({ id }): Cause => ({ kind: 'requirement', name: id })),
    ];
    const checkpointsOf = causes.some(({ kind }) => kind === 'requirement') ? linkedCheckpoints(state) : () => [];
    const cases = reachedCases(draft.model, causes, (id) => checkpointsOf(id).flatMap(({ links }) => links));
    return { causes: unique(causes.map(describeCause)), cases };
  };
}

/** Refuses a name that is not there, so that a slip cannot pass for a change that reaches nothing. */
function causesNamed({ kind, name, procedure }: Named, state: CoverageState): Cause[] {
  const { model } = state;
  if (kind === 'bench') return bindingsChanged(name, undefined, model.require('bench', name).definition);
  if (kind === 'block') {
    const path = [name, blocksPath(name), `local/scripts/${name}`].find(
      (candidate) => model.document(candidate)?.role === 'code',
    );
    return [
      {
        kind: 'file',
        name:
          path ?? refuse('not-found', `There is no block file or script ${quote(name)}.`, 'list_blocks names them.'),
      },
    ];
  }
  if (kind === 'requirement') state.require(name);
  else if (kind === 'case')
    requireCase(
      model.require('procedure', procedure ?? refuse('invalid', `The case ${quote(name)} needs its procedure.`))
        .definition,
      name,
    );
  else model.require(kind === 'binding' ? 'point' : kind, name);
  return [{ kind, name, procedure }];
}

export const selectRegression = defineOperation({
  name: 'select_regression',
  toolset: 'coverage',
  description:
    'The cases that changes reach, each with its path. save_agent_run of kind regression saves them as a suite.',
  effect: 'read',
  input: z.strictObject({ ...regressionKeys, ...pagingKeys }),
  async run({ cursor, limit, ...input }, context) {
    const { causes, cases: all } = await readDraft(context.store, await regressionSelector(context, input));
    const [cases, info] = page(all, { cursor, limit });
    return { causes: causes.slice(0, limit ?? 5), causes_total: causes.length, cases, ...info };
  },
  text: ({ causes, causes_total, cases, ...info }) =>
    pageText(
      `${plural(info.total, 'test case')} to run again, for ${plural(causes_total, 'change')}${causes_total ? `: ${listed(causes)}` : ''}${causes_total > causes.length ? ', …' : ''}.`,
      cases.map(({ path }) => path.join(' → ')),
      info,
    ),
});
