import type { Operation } from '../operation.js';

export const blockOperations: readonly Operation[] = [];
