export const CHAT_MODES = ['fix', 'define', 'stabilise', 'free'] as const;
export type ChatMode = (typeof CHAT_MODES)[number];

export interface Usage {
  /** All input tokens, those read from and written to the cache included. */
  input_tokens: number;
  output_tokens: number;
  cache_read_tokens: number;
  cache_write_tokens: number;
  /** Absent where no prices are set. */
  cost_usd?: number;
  /** The provider reported no count, so some of it is taken from the length of the text. */
  estimated?: boolean;
}

/** One item of the transcript. */
export type ChatEntry =
  | { kind: 'person'; name: string; text: string }
  | { kind: 'assistant'; text: string }
  | { kind: 'tool'; tool: string; arguments: unknown; ok: boolean; text: string }
  | { kind: 'edit'; history_id: number; diff: string; reverted?: boolean }
  | { kind: 'notice'; text: string; error?: boolean }
  | { kind: 'usage'; usage: Usage };

/** What the conversation waits for the person to decide. */
export type Pending = { kind: 'protocol'; text: string } | { kind: 'loosening'; reasons: string[]; diff: string };

export interface ChatSummary {
  id: string;
  procedure: string;
  case: string;
  mode: ChatMode;
  started_by: string;
  started_at: string;
  updated_at: string;
  /** The start of the first message. */
  title: string;
  state: 'idle' | 'working' | 'waiting' | 'done';
  usage: Usage;
  /** Requests to the model so far. */
  turns: number;
}

export interface ChatView extends ChatSummary {
  /** Grows with every change to the conversation. */
  revision: number;
  entries: ChatEntry[];
  pending?: Pending;
}

export interface ToolCall {
  tool: string;
  args: unknown;
}

/** A conversation as it is stored, apart from its entries and messages. */
export interface ChatRecord extends Omit<ChatView, 'state' | 'entries'> {
  entry_count: number;
  message_count: number;
  /** The process that is working on it, and when that last gave a sign of life. */
  worker?: { pid: number; at: number };
  done?: boolean;
  protocol_accepted?: boolean;
  /** The call that waits for a yes. */
  held?: ToolCall;
  /** The fingerprint of the case as the model last saw it. */
  seen?: string;
  /** How many runs in a row have passed, and on which state of the case. */
  clean?: { runs: number; fingerprint: string };
  /** What the last run used. The run after an edit uses it again. */
  run_with?: { bench?: string; serial?: string; part?: string };
}
