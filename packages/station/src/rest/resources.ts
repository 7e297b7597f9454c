import { PROMPT_STATUS } from '@benchchain/operations';
import { isRecord } from '@benchchain/schema';

type Fields = Record<string, unknown>;

/** A path of its own for an operation that pipelines call often. */
export interface Resource {
  method: 'get' | 'post';
  /** Its `:parameters` and its query are arguments of the operation. */
  path: string;
  operation: string;
  /** Where the body is not simply more arguments. */
  fromBody?(body: Fields): Fields;
  /** Where the answer is not simply the operation's fields. */
  respond?(fields: Fields): Response;
  /** What its statuses mean, where they say more than the usual ones. */
  statuses?: Record<number, string>;
}

/** An answer that a prompt did not take is not a refusal, and must still not look like success to `curl --fail`. */
export function respondWith(operation: string, fields: Fields): Response {
  const status = operation === 'answer_prompt' ? PROMPT_STATUS[fields.outcome as keyof typeof PROMPT_STATUS] : 200;
  return Response.json(fields, { status });
}

export const RESOURCES: readonly Resource[] = [
  { method: 'get', path: '/testexecution/prompts', operation: 'get_pending_prompt' },
  {
    method: 'get',
    path: '/testexecution/:executionId/prompt',
    operation: 'get_pending_prompt',
    respond: ({ station, prompt }) =>
      isRecord(prompt) ? Response.json({ station, ...prompt }) : new Response(null, { status: 204 }),
    statuses: { 200: 'The prompt', 204: 'No prompt is pending' },
  },
  {
    method: 'post',
    path: '/testexecution/:executionId/prompt/answer',
    operation: 'answer_prompt',
    // The channel decides where an answer came from, whatever `source` says.
    fromBody: ({ stepExecutionId, source: _, ...rest }) => ({ promptId: stepExecutionId, ...rest }),
    statuses: {
      200: 'Accepted',
      400: 'UnknownButton or InputRequired',
      404: 'NoPendingPrompt',
      409: 'StalePrompt',
    },
  },
  { method: 'get', path: '/suites', operation: 'list_suites' },
  { method: 'post', path: '/suites/:suite/runs', operation: 'run_suite' },
  { method: 'get', path: '/runs/:run_id/result', operation: 'get_result' },
  { method: 'get', path: '/runs/:run_id/failure-context', operation: 'explain_failure' },
  {
    method: 'get',
    path: '/runs/:run_id/export/:format',
    operation: 'export_run',
    respond: ({ content, media_type }) =>
      new Response(content as string, {
        headers: { 'Content-Type': media_type as string, 'Content-Disposition': 'attachment' },
      }),
    statuses: { 200: 'The file' },
  },
];
