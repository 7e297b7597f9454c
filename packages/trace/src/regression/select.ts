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
import { CoverageState, caseKey } from '../coverage/state.js';
import { unique } from '../files/text.js';
import { rewordingIn } from '../requirements/wordings.js';
import { bindingsChanged, type Cause, causesOf } from './causes.js';
import { describeCause, type ReachedCase, reachedCases } from './reach.js';
import { unrecordedSince } from './unrecorded.js';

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
  /** What the selection cannot know. */
  warning?: string;
}

/** Looks up the history, and gives the function that selects from a draft, which a plan can call. */
export async function regressionSelector(
  context: Context,
  { since, changes = [] }: RegressionInput,
): Promise<(draft: Draft) => Selection> {
  if (since === undefined && changes.length === 0)
    refuse('invalid', 'Nothing says what changed.', 'Give since, or changes.');
  const past = since === undefined ? undefined : await changesSince(context, since);
  // Before the first history entry there is no time, and everything counts.
  const at = past && (Number.isNaN(Date.parse(past.at)) ? '' : past.at);
  const recorded = new Set(past?.changes.flatMap(({ history_ids }) => history_ids));
  const unrecorded = at === undefined ? undefined : await unrecordedSince(context.store, at, recorded);
  const isReworded = rewordingIn(context.store.state);
  return (draft) => {
    // A case in a file that does not load would be missed without a word.
    requireLoaded(draft.model, ['procedure', 'step', 'point', 'type', 'part', 'source']);
    const state = new CoverageState(draft);
    const reworded = [...state.requirements.values()].filter((item) => at !== undefined && isReworded(item, at));
    const causes = [
      ...changes.flatMap((named) => causesNamed(named, state)),
      ...causesOf([...(past?.changes ?? []), ...(unrecorded?.changes ?? [])]).filter(({ kind, name }) =>
        kind === 'file' ? name.startsWith('local/') : !['source', 'suite', 'plan'].includes(kind),
      ),
      ...(unrecorded?.bindings ?? []),
      ...reworded.map(({ id }): Cause => ({ kind: 'requirement', name: id })),
    ];
    const checkpointsOf = causes.some(({ kind }) => kind === 'requirement') ? linkedCheckpoints(state) : () => [];
    const reach = (from: Cause[]): ReachedCase[] =>
      reachedCases(draft.model, from, (id) => checkpointsOf(id).flatMap(({ links }) => links));
    const explained = reach(causes);
    const known = new Set(explained.map(caseKey));
    const stale = unrecorded?.stale.filter((item) => !known.has(caseKey(item))) ?? [];
    const all = [...causes, ...stale];
    return {
      causes: unique(all.map(describeCause)),
      cases: stale.length > 0 ? reach(all) : explained,
      warning: unrecorded?.unverified ? unverifiedText(unrecorded.unverified) : undefined,
    };
  };
}

function unverifiedText(count: number): string {
  return `An edit by hand or by git may be missed in ${plural(count, 'test case')} with no real result from before then. Name such edits as changes.`;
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
    const { causes, cases: all, warning } = await readDraft(context.store, await regressionSelector(context, input));
    const [cases, info] = page(all, { cursor, limit });
    return { causes: causes.slice(0, limit ?? 5), causes_total: causes.length, warning, cases, ...info };
  },
  text: ({ causes, causes_total, warning, cases, ...info }) =>
    pageText(
      `${plural(info.total, 'test case')} to run again, for ${plural(causes_total, 'change')}${causes_total ? `: ${listed(causes)}` : ''}${causes_total > causes.length ? ', …' : ''}.${warning ? `\n${warning}` : ''}`,
      cases.map(({ path }) => path.join(' → ')),
      info,
    ),
});
