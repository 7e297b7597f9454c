import type { ChatConfig, Prices } from './config.js';
import type { ChatRecord, Usage } from './types.js';

export const NO_USAGE: Usage = { input_tokens: 0, output_tokens: 0, cache_read_tokens: 0, cache_write_tokens: 0 };

/** Cached tokens cost as much as others unless they have a price of their own. */
export function costOf(usage: Usage, { input, output, cache_read = input, cache_write = input }: Prices): number {
  const fresh = usage.input_tokens - usage.cache_read_tokens - usage.cache_write_tokens;
  const cached = usage.cache_read_tokens * cache_read + usage.cache_write_tokens * cache_write;
  return (fresh * input + cached + usage.output_tokens * output) / 1e6;
}

const CHARACTERS_PER_TOKEN = 3;

/** For a turn whose tokens were not reported, from the characters that were sent and received. It errs high. */
export function estimateUsage(sent: number, received: number): Usage {
  const tokens = (characters: number): number => Math.ceil(characters / CHARACTERS_PER_TOKEN);
  return { ...NO_USAGE, input_tokens: tokens(sent), output_tokens: tokens(received), estimated: true };
}

export function addUsage(total: Usage, { estimated, ...counts }: Usage): Usage {
  const sum = { ...total, estimated: total.estimated || estimated };
  for (const [key, count] of Object.entries(counts) as [keyof typeof counts, number | undefined][]) {
    if (count !== undefined) sum[key] = (sum[key] ?? 0) + count;
  }
  return sum;
}

export function usageText({ input_tokens, cache_read_tokens, output_tokens, cost_usd, estimated }: Usage): string {
  const cost = cost_usd === undefined ? '' : `, $${cost_usd.toFixed(4)}`;
  return `${estimated ? 'about ' : ''}${input_tokens} tokens in (${cache_read_tokens} from the cache), ${output_tokens} out${cost}`;
}

/** Why the conversation may ask the model nothing more. */
export function ceilingReached(
  { turns, usage }: ChatRecord,
  { maxTurns, maxTokens, maxCostUsd }: ChatConfig,
): string | undefined {
  const reached = (what: string, setting: string): string =>
    `This conversation has reached its ceiling of ${what}. Start a new one, or raise ${setting}.`;
  if (turns >= maxTurns) return reached(`${maxTurns} turns`, 'BENCHCHAIN_CHAT_MAX_TURNS');
  if (usage.input_tokens + usage.output_tokens >= maxTokens)
    return reached(`${maxTokens} tokens`, 'BENCHCHAIN_CHAT_MAX_TOKENS');
  const spent = usage.cost_usd !== undefined && usage.cost_usd >= maxCostUsd;
  return spent ? reached(`$${maxCostUsd}`, 'BENCHCHAIN_CHAT_MAX_COST') : undefined;
}
