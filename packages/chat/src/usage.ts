import type { ChatConfig, Prices } from './config.js';
import type { ChatRecord, Usage } from './types.js';

export const NO_USAGE: Usage = { input_tokens: 0, output_tokens: 0, cache_read_tokens: 0, cache_write_tokens: 0 };

/** Cached tokens cost as much as others unless they have a price of their own. */
export function costOf(usage: Usage, { input, output, cache_read = input, cache_write = input }: Prices): number {
  const fresh = usage.input_tokens - usage.cache_read_tokens - usage.cache_write_tokens;
  const cached = usage.cache_read_tokens * cache_read + usage.cache_write_tokens * cache_write;
  return (fresh * input + cached + usage.output_tokens * output) / 1e6;
}

export function addUsage(total: Usage, turn: Usage): Usage {
  const sum = { ...total };
  for (const [key, count] of Object.entries(turn) as [keyof Usage, number | undefined][]) {
    if (count !== undefined) sum[key] = (sum[key] ?? 0) + count;
  }
  return sum;
}

export function usageText({ input_tokens, cache_read_tokens, output_tokens, cost_usd }: Usage): string {
  const cost = cost_usd === undefined ? '' : `, $${cost_usd.toFixed(4)}`;
  return `${input_tokens} tokens in (${cache_read_tokens} from the cache), ${output_tokens} out${cost}`;
}

/** Why the conversation may ask the model nothing more. */
export function ceilingReached({ turns, usage }: ChatRecord, { maxTurns, maxCostUsd }: ChatConfig): string | undefined {
  const reached = (what: string, setting: string): string =>
    `This conversation has reached its ceiling of ${what}. Start a new one, or raise ${setting}.`;
  if (turns >= maxTurns) return reached(`${maxTurns} turns`, 'BENCHCHAIN_CHAT_MAX_TURNS');
  const spent = usage.cost_usd !== undefined && usage.cost_usd >= maxCostUsd;
  return spent ? reached(`$${maxCostUsd}`, 'BENCHCHAIN_CHAT_MAX_COST') : undefined;
}
