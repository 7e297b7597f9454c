import { type Draft, describeSubject, FORMER_NAMES_FILE, Names, normalise, parseRenames } from '@benchchain/chain';
import type { OpenRequest, QueuedRequest, RequestSubject } from '@benchchain/queue';
import { CASE_PHASES, lineText } from '@benchchain/schema';
import type { Context } from '../workbench.js';
import { kindOf } from './kinds.js';
import { fingerprintOf } from './queue-of.js';

/** An open request as an assistant, the command line and the pages all see it. */
export interface RequestView extends OpenRequest {
  label: string;
  approval: boolean;
  /** Why it no longer fits as things are now. */
  warning?: string;
  /** The assistant that is making calls under it. */
  worked_on_by?: string;
}

export function requestViewer(
  draft: Draft,
  context: Context,
  workers: ReadonlyMap<string, string>,
): (request: OpenRequest) => RequestView {
  let names: Names | undefined;
  return (request) => {
    const { label = request.kind.replaceAll('_', ' '), approval = false, ...kind } = kindOf(request, context);
    if (request.about) names ??= new Names(parseRenames(draft.readText(FORMER_NAMES_FILE)));
    const about = request.about && (names?.follow(request.about, request.at) as RequestSubject);
    const warning = kind.warning?.(request, draft, context) ?? misfit(draft, { ...request, about });
    return { ...request, seen: undefined, about, label, approval, warning, worked_on_by: workers.get(request.id) };
  };
}

function misfit({ model }: Draft, { about, creates, adds_line, seen }: QueuedRequest): string | undefined {
  if (creates && fingerprintOf(model, creates)) return `The ${describeSubject(creates)} exists already.`;
  if (!about) return undefined;
  const now = fingerprintOf(model, about);
  if (now === undefined) return `The ${describeSubject(about)} is gone.`;
  const testCase = model.get('procedure', about.procedure ?? '')?.cases?.find(({ name }) => name === about.name);
  const lines = CASE_PHASES.flatMap((phase) => testCase?.[phase] ?? []).map((line) => normalise(lineText(line)));
  if (adds_line && lines.includes(normalise(adds_line))) return `The step is already in the ${describeSubject(about)}.`;
  return now === seen ? undefined : `The ${describeSubject(about)} has changed since the request was made.`;
}

export function requestText(request: RequestView, total: number): string {
  const { number, id, label, task, by, at, note, origin, data, warning, worked_on_by } = request;
  const subject = request.about ?? request.creates;
  return [
    `${number} of ${total} [${id}] ${label}: ${task}`,
    `asked by ${by} at ${at}${origin ? `, from ${origin.label}` : ''}`,
    subject && `about the ${describeSubject(subject)}`,
    request.adds_line && `line to add: ${request.adds_line}`,
    note && `note: ${note}`,
    data && `data: ${JSON.stringify(data)}`,
    warning && `WARNING: ${warning}`,
    worked_on_by && `${worked_on_by} is working on this`,
  ]
    .filter(Boolean)
    .join('\n  ');
}

export function endedText({ id, state, task, ended }: QueuedRequest): string {
  return `[${id}] ${task}\n  ${state} by ${ended?.by} at ${ended?.at}: ${ended?.text}`;
}
