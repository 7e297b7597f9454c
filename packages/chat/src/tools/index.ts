import type { Operation } from '@benchchain/operations';
import type { Work } from '../work.js';
import { editingTools } from './editing.js';
import { finishTool, proofTool, protocolTool } from './gates.js';
import { historyTools } from './history.js';
import { readingTools } from './reading.js';
import { runningTools } from './running.js';

/** Only a new definition needs new data points or types. */
const FOR_DEFINING = new Set(['propose_protocol', 'create_data_point', 'create_record_type']);

/** The tools of the conversation's mode. None takes the name of a case or a procedure. */
export function toolsFor(work: Work): Operation[] {
  const { mode } = work.conversation.record;
  if (mode === 'free') return [];
  return [
    ...readingTools(work),
    ...historyTools(work.bound),
    ...runningTools(work),
    ...editingTools(work),
    proofTool(work),
    protocolTool(work),
    finishTool(work),
  ].filter(({ name }) => mode === 'define' || !FOR_DEFINING.has(name));
}
