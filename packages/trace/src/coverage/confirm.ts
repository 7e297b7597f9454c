import { defineChange } from '@benchchain/operations';
import { isoTime, refuse, Scalar, Title } from '@benchchain/schema';
import * as z from 'zod';
import { revisionOf } from '../requirements/requirement.js';
import { Words } from './proposal.js';
import { writeDecompositions } from './records.js';
import { CoverageState } from './state.js';

export const confirmDecomposition = defineChange({
  name: 'confirm_decomposition',
  toolset: 'coverage',
  description:
    "Record the user's word that these checkpoints are the whole requirement. Ask first. Without checkpoints: those saved.",
  effect: 'write',
  input: z.strictObject({
    requirement: Scalar,
    checkpoints: z.array(Words).min(1).optional(),
    by: Title.optional().describe('The person who said so'),
  }),
  plan(draft, { requirement, checkpoints, by }, { actor, clock, record }) {
    const state = new CoverageState(draft);
    const revision = revisionOf(state.require(requirement));
    if (by === undefined && actor.kind === 'assistant') {
      refuse(
        'invalid',
        'Checkpoints are confirmed only on the word of a person.',
        'Show them to the user, and give their name as by.',
      );
    }
    const saved = state.decompositions.get(requirement);
    const current = saved?.revision === revision ? saved : undefined;
    const texts = checkpoints ?? current?.checkpoints.map(({ text }) => text);
    if (!texts) refuse('not-found', `${requirement} has no checkpoints for its present wording.`, 'Give checkpoints.');
    const at = isoTime(clock);
    state.decompositions.set(requirement, {
      requirement,
      revision,
      at: current?.at ?? at,
      run: current?.run,
      confirmed: { by: by ?? actor.name, at, through: actor.name },
      checkpoints: [...new Set(texts)].map(
        (text) => current?.checkpoints.find((known) => known.text === text) ?? { text, covered_by: [], proposals: [] },
      ),
    });
    writeDecompositions(draft, state.decompositions);
    record(`${by ?? actor.name} confirmed the checkpoints of ${requirement}`);
    return [];
  },
});
