import { similarSteps as rankSteps, requireStep } from '@benchchain/chain';
import { plural, refuse, Sentence, StepKind, wholeNumber } from '@benchchain/schema';
import * as z from 'zod';
import { defineOperation } from '../operation.js';
import { matchesSearch, page, pageText, pagingKeys } from '../paging.js';
import { definitionText, inlineText, searchKey } from './shared.js';

const toolset = 'steps';

export const listSteps = defineOperation({
  name: 'list_steps',
  toolset,
  description: 'List steps with their kind, sentence and action.',
  effect: 'read',
  input: z.strictObject({ ...searchKey, kind: StepKind.optional(), ...pagingKeys }),
  async run({ search, kind, ...paging }, { store }) {
    const all = (await store.model()).entries('step');
    const found = all.filter(
      ({ definition: step }) => (!kind || step.kind === kind) && matchesSearch(search, step.sentence, step.description),
    );
    const [steps, info] = page(found, paging, ({ definition, file }) => ({ ...definition, file }));
    return { steps, ...info };
  },
  text: (list) =>
    pageText(
      `${plural(list.total, 'step')}.`,
      list.steps.map(({ kind, sentence, ...rest }) => `${kind}: ${sentence} ${inlineText(rest)}`),
      list,
    ),
});

export const readStep = defineOperation({
  name: 'read_step',
  toolset,
  description: 'Read one step: what it does, field by field, and the picture it shows.',
  effect: 'read',
  input: z.strictObject({ sentence: Sentence }),
  async run({ sentence }, { store }) {
    const { definition, file } = requireStep(await store.model(), sentence);
    return { ...definition, tags: definition.tags ?? [], file };
  },
  text: definitionText,
});

export const similarSteps = defineOperation({
  name: 'similar_steps',
  toolset,
  description:
    'Before creating a step, find existing ones like it, by words and by shape. `fits` means the line can be used as it is.',
  effect: 'read',
  input: z.strictObject({
    sentence: Sentence.optional(),
    kind: StepKind.optional(),
    does: z.record(z.string(), z.unknown()).optional().meta({ brief: 'Any of {type, point, criteria}' }),
    limit: wholeNumber(1, 50).optional(),
  }),
  async run({ limit = 5, ...sketch }, { store }) {
    if (!sketch.sentence && !sketch.does) refuse('invalid', 'There is nothing to compare.', 'Give sentence or does.');
    const ranked = rankSteps(await store.model(), sketch).slice(0, limit);
    return {
      steps: ranked.map(({ step: { kind, sentence, does }, score, fits }) => ({
        kind,
        sentence,
        score: Number(score.toFixed(2)),
        fits,
        does,
      })),
    };
  },
  text: ({ steps }) =>
    [
      steps.length > 0 ? `${plural(steps.length, 'similar step')}, best first.` : 'No step is similar.',
      ...steps.map(
        ({ kind, sentence, score, fits, does }) => `${fits ? 'fits' : score} ${kind}: ${sentence} ${inlineText(does)}`,
      ),
    ].join('\n'),
});
