import { benchProvider, sim } from '@benchchain/bench';
import type { PartsFactory } from '../parts.js';

export const benchParts: PartsFactory = () => ({ benches: benchProvider([sim]) });
