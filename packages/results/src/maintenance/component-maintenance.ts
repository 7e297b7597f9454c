import { defineOperation, page, pageText, pagingKeys, readDraft } from '@benchchain/operations';
import { groupBy, plural, Sentence } from '@benchchain/schema';
import * as z from 'zod';
import { withIndex } from '../database/source.js';
import { CONCERNS } from './finding.js';
import { definitionFindings } from './from-definitions.js';
import { runFindings } from './from-runs.js';

export const componentMaintenance = defineOperation({
  name: 'component_maintenance',
  toolset: 'results',
  description:
    'Steps that need attention, most urgent first, each with an action: those that break or fail in recent runs, drift towards a limit, or are unapproved, unreviewed or unused.',
  effect: 'read',
  input: z.strictObject({ sentence: Sentence.optional(), ...pagingKeys }),
  async run({ sentence, ...paging }, context) {
    const { store } = context;
    const model = await store.model();
    const only = sentence && model.require('step', sentence).definition.sentence;
    const fromRuns = (await withIndex(store, runFindings)).filter(({ step }) => model.get('step', step));
    const all = [...fromRuns, ...(await readDraft(store, (draft) => [...definitionFindings(draft, context)]))]
      .filter(({ step }) => (only ?? step) === step)
      .sort((a, b) => CONCERNS.indexOf(a.concern) - CONCERNS.indexOf(b.concern) || b.weight - a.weight);
    const [findings, info] = page(all, paging, ({ weight: _, ...finding }) => finding);
    const counts = Object.fromEntries(
      [...groupBy(all, ({ concern }) => concern)].map(([concern, group]) => [concern, group.length]),
    );
    return { counts, findings, ...info };
  },
  text(list) {
    const counts = Object.entries(list.counts).map(([concern, count]) => `${count} ${concern}`);
    const lines = list.findings.map(
      ({ concern, step, detail, action }) => `${concern}: "${step}". ${detail} ${action}`,
    );
    return pageText(
      list.total ? `${plural(list.total, 'finding')}: ${counts.join(', ')}.` : 'No step needs maintenance.',
      lines,
      list,
    );
  },
});
