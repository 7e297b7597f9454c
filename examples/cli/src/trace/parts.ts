import type { PartsFactory } from '../parts.js';

export const traceParts: PartsFactory = () => ({});
