import type { PartsFactory } from '../parts.js';

export const blocksParts: PartsFactory = () => ({});
