import { type Context, type Operation, proveChecks } from '@benchchain/operations';
import { plural, refuse } from '@benchchain/schema';
import * as z from 'zod';
import { fingerprintOf } from '../bound-case.js';
import { MODES } from '../modes.js';
import type { Work } from '../work.js';
import { simulatedBenches, stopRun } from './running.js';
import { textTool } from './tool.js';

const Text = z.string().trim().min(1).max(20_000);

export function protocolTool({ conversation }: Work): Operation {
  return textTool(
    {
      name: 'propose_protocol',
      description: 'Show the person the steps and limits that you intend, and wait for them to accept.',
      effect: 'run',
      input: z.strictObject({ protocol: Text }),
    },
    async ({ protocol }) => {
      conversation.save({ pending: { kind: 'protocol', text: protocol }, protocol_accepted: false });
      conversation.show({ kind: 'assistant', text: protocol });
      return 'Shown to the person. Nothing can be written until they accept it.';
    },
  );
}

async function prove({ bound, conversation }: Work, context: Context): Promise<{ complete: boolean; text: string }> {
  const { part } = conversation.record.run_with ?? {};
  const proof = await proveChecks.run({ procedure: bound.procedure, case: bound.case, part }, context);
  return { complete: proof.complete, text: proveChecks.text(proof) };
}

export function proofTool(work: Work): Operation {
  return textTool(
    {
      name: 'prove_checks',
      description: 'Show that each check of the test case can pass and can fail.',
      effect: 'read',
      input: z.strictObject({}),
    },
    async (_, context) => (await prove(work, context)).text,
  );
}

/** The model's word does not end the work: the runs on the case as it is now do. */
export function finishTool(work: Work): Operation {
  const { conversation, bound } = work;
  return textTool(
    {
      name: 'finish',
      description:
        'End the work, saying what you found and changed. Refused until the test case has passed as required.',
      effect: 'run',
      input: z.strictObject({ summary: Text }),
    },
    async ({ summary }, context) => {
      await stopRun(work);
      const { mode, clean, protocol_accepted } = conversation.record;
      if (mode === 'define' && !protocol_accepted) refuse('forbidden', 'Not done: no protocol has been accepted.');
      const model = await context.store.model();
      const needed = MODES[mode].cleanRuns ?? 0;
      const runs = clean?.fingerprint === fingerprintOf(model, bound) ? clean.runs : 0;
      if (runs < needed) {
        refuse(
          'findings',
          `Not done: it takes ${plural(needed, 'clean simulated run')} in a row of the case as it is now, and there ${runs === 1 ? 'is' : 'are'} ${runs}.`,
          simulatedBenches(model).length > 0 ? 'Call run_case.' : 'Ask the person to add a simulated bench.',
        );
      }
      const proof = mode === 'define' ? await prove(work, context) : undefined;
      if (proof && !proof.complete) refuse('findings', `Not done: not every check is proven.\n${proof.text}`);
      conversation.show({ kind: 'assistant', text: summary });
      const evidence = `${plural(runs, 'clean simulated run')}${proof ? ', and every check is proven' : ''}`;
      conversation.show({
        kind: 'notice',
        text: `Done: ${evidence}. That says nothing about a unit, and any edit awaits review.`,
      });
      conversation.save({ done: true });
      return 'Done.';
    },
  );
}
