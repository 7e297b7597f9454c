import type { PartsFactory } from '../parts.js';

export const authoringParts: PartsFactory = () => ({});
