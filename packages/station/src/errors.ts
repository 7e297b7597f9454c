import { formatReason, isRefusal, type Reason, type RefusalCode, reasonsOf } from '@benchchain/schema';
import { TooManyRuns } from './run-limit.js';

const STATUS: Readonly<Record<RefusalCode, number>> = {
  invalid: 400,
  forbidden: 403,
  'not-found': 404,
  exists: 409,
  'in-use': 409,
  conflict: 409,
  busy: 409,
  'too-large': 413,
  findings: 422,
  unavailable: 503,
};

/** Every "no" has this body, whatever its status. */
export function refusalResponse(
  status: number,
  reasons: readonly Reason[],
  headers?: Record<string, string>,
): Response {
  return Response.json({ error: reasons.map(formatReason).join('\n'), reasons }, { status, headers });
}

export function errorResponse(error: unknown): Response {
  if (error instanceof TooManyRuns) return refusalResponse(429, error.reasons, { 'Retry-After': '10' });
  if (isRefusal(error)) return refusalResponse(STATUS[error.reasons[0]?.code ?? 'invalid'], error.reasons);
  return refusalResponse(500, reasonsOf(error));
}
