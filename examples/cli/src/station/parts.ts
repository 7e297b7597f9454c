import type { PartsFactory } from '../parts.js';

export const stationParts: PartsFactory = () => ({});
