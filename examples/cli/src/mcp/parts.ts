import type { PartsFactory } from '../parts.js';

export const mcpParts: PartsFactory = () => ({});
