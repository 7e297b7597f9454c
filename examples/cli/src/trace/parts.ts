import { traceOperations, traceRequestKinds, traceRules } from '@benchchain/trace';
import type { PartsFactory } from '../parts.js';

export const traceParts: PartsFactory = ({ files }) => ({
  operations: traceOperations,
  rules: traceRules(files),
  requestKinds: traceRequestKinds,
});
