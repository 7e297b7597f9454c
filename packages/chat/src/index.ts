export * from './config.js';
export { MODES, type ModeInfo } from './modes.js';
export * from './operations/decide.js';
export * from './operations/read.js';
export type { ConfigSource } from './operations/shared.js';
export * from './operations/talk.js';
export * from './operations/toolset.js';
export * from './text.js';
export {
  CHAT_MODES,
  type ChatEntry,
  type ChatMode,
  type ChatSummary,
  type ChatView,
  type Pending,
  type Usage,
} from './types.js';
export { usageText } from './usage.js';
