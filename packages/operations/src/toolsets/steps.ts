import {
  breakageOf,
  type Draft,
  holdersOf,
  type LinePlace,
  linesMatching,
  renameStep as rename,
  requireStep,
  requireUnused,
  rewriteLines,
  stepSubject,
  textsOf,
} from '@benchchain/chain';
import { describable, lineText, refuse, Sentence, Step, StepKind, sameData, withSentence } from '@benchchain/schema';
import * as z from 'zod';
import { changedText, commitChange, defineChange } from '../change/define-change.js';
import { defineOperation } from '../operation.js';
import { brokenNotes, editShared, onlyRenames, patched } from './edits.js';
import { dropPicture, loadPicture, pictureKey, readPicture, setStepPicture, withPicture } from './pictures.js';
import { listSteps, readStep, similarSteps } from './read-steps.js';
import { DoesInWords, folderKey } from './shared.js';

const toolset = 'steps';

export const createStep = defineOperation({
  name: 'create_step',
  toolset,
  description:
    'Create a step: a sentence with {parameters}, and what it does. Reuse an existing sentence where one fits. A check must judge a data point; it cannot ask the operator for a verdict.',
  effect: 'write',
  input: Step.extend({ does: DoesInWords, ...pictureKey, ...folderKey }),
  async run({ folder, picture, ...step }, context) {
    const bytes = await loadPicture(picture, context);
    return commitChange(context, 'create_step', (draft) => {
      const create = (): void => draft.create('step', withPicture(draft, step, bytes), { folder });
      // A new sentence can make lines of another step ambiguous.
      return brokenNotes(breakageOf(draft.model, [], create, [step]));
    });
  },
  text: changedText,
});

export const changeStepAction = defineOperation({
  name: 'change_step_action',
  toolset,
  description:
    'Change what a step does, or its picture, for every test case that uses its sentence. This is how a manual step is automated.',
  effect: 'change',
  input: z.strictObject({
    sentence: Sentence,
    does: Step.shape.does.meta({ brief: 'As in create_step' }).optional(),
    ...pictureKey,
  }),
  async run({ sentence, does, picture }, context) {
    if (!does && picture === undefined) refuse('invalid', 'No change was given.', 'Pass does or picture.');
    const bytes = await loadPicture(picture, context);
    return commitChange(context, 'change_step_action', (draft) => {
      const old = requireStep(draft.model, sentence).definition;
      // The person who marked the step as unattended spoke of what it did then.
      const unmarked = old.unattended && context.actor.kind === 'assistant' && does && !sameData(does, old.does);
      const step = withPicture(
        draft,
        { ...old, does: does ?? old.does, unattended: unmarked ? undefined : old.unattended },
        bytes,
      );
      const notes = updateStep(draft, old, step);
      return unmarked ? ['The step is no longer marked unattended; a person may mark it again.', ...notes] : notes;
    });
  },
  text: changedText,
});

/** Replaces a step under the same sentence. Its lines follow a new kind. */
export function updateStep(draft: Draft, old: Step, step: Step): string[] {
  const notes = editShared(draft, stepSubject(old), () => {
    const places = old.kind === step.kind ? [] : linesOnlyOf(draft, old);
    rewriteLines(draft, places, ({ line }) => withSentence(line, step.kind, lineText(line)));
    draft.update('step', old.sentence, step);
  });
  if (old.picture !== step.picture) dropPicture(draft, old.picture);
  return notes;
}

/** Leaves out a line that another step matches too: taking this one away is what mends it. */
function linesOnlyOf({ model }: Draft, step: Step): LinePlace[] {
  const isOnly = (text: string): boolean => {
    const matches = model.matcher.match(text);
    return matches.length > 0 && matches.every((match) => match.step === step);
  };
  return linesMatching(model, [step]).filter((place) => textsOf(place).some(isOnly));
}

export const changeStepKind = defineChange({
  name: 'change_step_kind',
  toolset,
  description: 'Make a step a setup, an action or a check. Every line that uses it follows.',
  effect: 'change',
  input: z.strictObject({ sentence: Sentence, kind: StepKind }),
  plan(draft, { sentence, kind }) {
    const { definition } = requireStep(draft.model, sentence);
    return updateStep(draft, definition, { ...definition, kind });
  },
});

export const describeStep = defineChange({
  name: 'describe_step',
  toolset,
  description: "Set a step's description or tags.",
  effect: 'change',
  input: z.strictObject({ sentence: Sentence, ...describable }),
  plan: (draft, { sentence, ...given }) =>
    void draft.update('step', sentence, patched(Step, requireStep(draft.model, sentence).definition, given)),
});

export const renameStep = defineChange({
  name: 'rename_step',
  toolset,
  description:
    'Reword a step in every case, variants cell and preparation at once. Parameters may change names or order. Refused if any line would resolve differently.',
  effect: 'change',
  input: z.strictObject({ sentence: Sentence, new_sentence: Sentence }),
  plan: (draft, { sentence, new_sentence }) => onlyRenames(draft, rename(draft, sentence, new_sentence)),
});

export const moveStep = defineChange({
  name: 'move_step',
  toolset,
  description: 'Move a step to a folder, or to a file such as steps/power.yaml.',
  effect: 'change',
  input: z.strictObject({ sentence: Sentence, ...folderKey, file: z.string().optional() }),
  plan(draft, { sentence, folder, file }) {
    if ((folder === undefined) === (file === undefined))
      refuse('invalid', 'One place is needed.', 'Pass folder or file.');
    draft.move('step', sentence, { folder, file });
    return [];
  },
});

export const deleteStep = defineChange({
  name: 'delete_step',
  toolset,
  description: 'Delete a step and its picture. Refused, with its users, while a line uses it.',
  effect: 'change',
  input: z.strictObject({ sentence: Sentence }),
  plan(draft, { sentence }) {
    const { definition } = requireStep(draft.model, sentence);
    requireUnused(draft.model, stepSubject(definition), holdersOf(linesOnlyOf(draft, definition)));
    draft.remove('step', sentence);
    dropPicture(draft, definition.picture);
    return [];
  },
});

export const stepToolset = [
  listSteps,
  readStep,
  similarSteps,
  createStep,
  changeStepAction,
  changeStepKind,
  describeStep,
  renameStep,
  moveStep,
  deleteStep,
  readPicture,
  setStepPicture,
];
