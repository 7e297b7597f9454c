import { queueNotice } from '@benchchain/operations';
import type { PartsFactory } from '../parts.js';

export const authoringParts: PartsFactory = () => ({ interceptors: [queueNotice] });
