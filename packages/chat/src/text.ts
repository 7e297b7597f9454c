import { MODES } from './modes.js';
import type { ChatEntry, ChatSummary, ChatView, Pending } from './types.js';
import { usageText } from './usage.js';

export function entryText(entry: ChatEntry): string {
  switch (entry.kind) {
    case 'person':
      return `${entry.name}: ${entry.text}`;
    case 'tool':
      return `[${entry.tool}] ${entry.text.split('\n', 1)[0]}`;
    case 'edit':
      return `Edit ${entry.history_id}${entry.reverted ? ' (reverted)' : ''}: ${entry.diff}`;
    case 'usage':
      return `(${usageText(entry.usage)})`;
    default:
      return entry.text;
  }
}

export function pendingText(pending: Pending): string {
  return pending.kind === 'protocol'
    ? 'The protocol waits for you to accept it.'
    : ['This edit waits for your yes:', ...pending.reasons, pending.diff].join('\n');
}

export function summaryText({ id, procedure, case: name, mode, state, started_by, title, usage }: ChatSummary): string {
  return `${id} ${state}: ${procedure} / ${name}, ${MODES[mode].title}, by ${started_by}; ${usageText(usage)}${title && `; ${title}`}`;
}

export function viewText(view: ChatView): string {
  return [summaryText(view), ...view.entries.map(entryText), ...(view.pending ? [pendingText(view.pending)] : [])].join(
    '\n',
  );
}
