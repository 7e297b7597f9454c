import { offendingSteps } from '@benchchain/checks';
import { listUnreviewed } from '@benchchain/marking';
import { FORMAT, formatFinding, listed, plural, quote } from '@benchchain/schema';
import * as z from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import { readDraft } from '../change/read-draft.js';
import { defineOperation } from '../operation.js';

const MOST_LISTED = 10;

export const about = defineOperation({
  name: 'about',
  toolset: 'orientation',
  description: 'Start here: versions, what the workspace holds, files that do not load, and what awaits review.',
  effect: 'read',
  input: z.strictObject({}),
  run: (_, { store, actor }) =>
    readDraft(store, (draft) => {
      const { model } = draft;
      const offenders = offendingSteps(model).map(({ sentence }) => sentence);
      const broken = model.brokenDocuments().flatMap(({ findings }) => findings.slice(0, 1));
      return {
        version: manifest.version,
        format: FORMAT,
        name: model.settings.name,
        station: model.settings.station,
        you: `${actor.name} (${actor.kind}, ${actor.role})`,
        counts: {
          procedures: model.count('procedure'),
          test_cases: model.all('procedure').reduce((total, { cases }) => total + (cases?.length ?? 0), 0),
          steps: model.count('step'),
          data_points: model.count('point'),
          record_types: model.count('type'),
          parts: model.count('part'),
          benches: model.count('bench'),
        },
        unreviewed: listUnreviewed(draft).length,
        active_run: store.runs.active(),
        files_not_loading: broken.slice(0, MOST_LISTED),
        files_not_loading_total: broken.length,
        offending_steps: offenders.slice(0, MOST_LISTED),
        offending_steps_total: offenders.length,
      };
    }),
  text: (facts) =>
    [
      `Benchchain ${facts.version}, workspace ${quote(facts.name ?? 'unnamed')} (format ${facts.format}), station ${facts.station ?? 'not set'}. You are ${facts.you}.`,
      Object.entries(facts.counts)
        .map(([what, count]) => `${what}: ${count}`)
        .join(', '),
      `Awaiting a person's review: ${plural(facts.unreviewed, 'change')} by an assistant.`,
      ...(facts.active_run ? [`Run ${facts.active_run} is going.`] : []),
      ...(facts.files_not_loading_total ? [`Not loading: ${plural(facts.files_not_loading_total, 'file')}.`] : []),
      ...facts.files_not_loading.map(formatFinding),
      ...(facts.offending_steps_total
        ? [
            `${plural(facts.offending_steps_total, 'step')} that an assistant may not write; switch each with change_step_action: ${listed(facts.offending_steps.map(quote))}.`,
          ]
        : []),
    ].join('\n'),
});
