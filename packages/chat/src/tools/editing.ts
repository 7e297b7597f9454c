import { describeChange, type Model, requireCase } from '@benchchain/chain';
import { diffOf } from '@benchchain/marking';
import {
  type Changed,
  type Context,
  changeStepAction,
  createDataPoint,
  createRecordType,
  createStep,
  type Operation,
  type PendingChange,
  updateTestCase,
  type Vetting,
} from '@benchchain/operations';
import { messageOf, refuse, sameData } from '@benchchain/schema';
import { fingerprintOf } from '../bound-case.js';
import { requireInScope } from '../scope.js';
import type { Pending, ToolCall } from '../types.js';
import { doubtsAbout } from '../unresolved.js';
import type { Work } from '../work.js';
import { runCase, stopRun } from './running.js';
import { textTool, without } from './tool.js';

/** The gates on an edit. They are passed under the workspace's lock, just before the commit. Gives the diff. */
function vet(work: Work, model: Model, call: ToolCall, { changes, loosened }: PendingChange): string {
  const { conversation, bound, approved } = work;
  const { seen } = conversation.record;
  for (const change of changes) requireInScope(model, bound, change);
  if (seen !== fingerprintOf(model, bound)) {
    const cause = seen
      ? 'Someone else has edited the test case, or what it uses, since you read it.'
      : 'You have not read the test case.';
    refuse('conflict', `${cause} Nothing was changed.`, 'Call read_case, then decide again.');
  }
  const diff = changes.map((change) => `${describeChange(change)}\n${diffOf(change)}`).join('\n\n');
  const testCase = requireCase(model.require('procedure', bound.procedure).definition, bound.case);
  const reasons = [
    ...loosened.map(({ text }) => text),
    ...changes.flatMap((change) => doubtsAbout(model, testCase, change)),
  ];
  const pending: Pending = { kind: 'loosening', reasons, diff };
  if (reasons.length > 0 && !sameData(pending, approved)) {
    conversation.save({ pending, held: call });
    refuse('forbidden', `Not changed yet: this waits for the person's yes. ${reasons.slice(0, 5).join(' ')}`);
  }
  return diff;
}

function gated(work: Work, operation: Operation, fixed: object = {}): Operation {
  const { conversation, bound } = work;
  return textTool(operation, async (args, context) => {
    const { mode, protocol_accepted } = conversation.record;
    if (mode === 'define' && !protocol_accepted)
      refuse('forbidden', 'Nothing is written before the person has accepted your protocol.', 'Call propose_protocol.');
    await stopRun(work);
    // The model is live, so it is current again when the change is vetted.
    const model = await context.store.model();
    let diff = '';
    const vetted: Context & Vetting = {
      ...context,
      vetChange(change) {
        diff = vet(work, model, { tool: operation.name, args }, change);
      },
    };
    const changed = (await operation.run({ ...(args as object), ...fixed }, vetted)) as Changed;
    const text = operation.text(changed);
    if (changed.history_id === undefined) return text;
    const [before, seen] = [conversation.record.seen, fingerprintOf(model, bound)];
    conversation.save({ seen, done: false });
    conversation.show({ kind: 'edit', history_id: changed.history_id, diff });
    if (mode !== 'define' || seen === before) return text;
    return `${text}\n\n${await runCase(work, context, {}).catch((error) => `It could not run again: ${messageOf(error)}`)}`;
  });
}

export function editingTools(work: Work): Operation[] {
  const updateCase = {
    ...without(updateTestCase, 'procedure', 'name', 'new_name'),
    name: 'update_case',
    description: 'Change the test case. Each key given replaces that part; an empty one clears it.',
  };
  const library = [
    without(createStep, 'picture'),
    without(changeStepAction, 'picture'),
    createDataPoint,
    createRecordType,
  ];
  return [
    gated(work, updateCase, { procedure: work.bound.procedure, name: work.bound.case }),
    ...library.map((operation) => gated(work, operation)),
  ];
}
