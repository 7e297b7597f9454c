import { nodeScriptHost } from '@benchchain/workspace';
import type { PartsFactory } from '../parts.js';

export const blocksParts: PartsFactory = ({ root }) => ({ scripts: nodeScriptHost(root) });
