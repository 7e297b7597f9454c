import type { PartsFactory } from '../parts.js';

export const resultsParts: PartsFactory = () => ({});
