import { quote, refuse } from '@benchchain/schema';

/** US dollars for a million tokens. */
export interface Prices {
  input: number;
  output: number;
  cache_read?: number;
  cache_write?: number;
}

export interface ChatConfig {
  /** The wire format. `openai` also serves compatible and local servers. */
  provider: 'anthropic' | 'openai';
  model: string;
  url: string;
  key?: string;
  prices?: Prices;
  /** Ceilings for one conversation. The one on cost needs prices. */
  maxCostUsd: number;
  maxTokens: number;
  maxTurns: number;
}

const PROVIDERS = {
  anthropic: { url: 'https://api.anthropic.com/v1', keyName: 'ANTHROPIC_API_KEY' },
  openai: { url: 'https://api.openai.com/v1', keyName: 'OPENAI_API_KEY' },
};

const HOW_TO_CONFIGURE =
  'Set BENCHCHAIN_CHAT_MODEL to anthropic/MODEL with ANTHROPIC_API_KEY, or to openai/MODEL with OPENAI_API_KEY. For a local or other compatible server, set BENCHCHAIN_CHAT_URL too, and BENCHCHAIN_CHAT_KEY if it needs a key.';

type Environment = Record<string, string | undefined>;

/** Refuses, saying what to set, where no model is configured or a setting is wrong. */
export function configFromEnv(env: Environment): ChatConfig {
  const get = (name: string): string | undefined => env[name]?.trim() || undefined;
  const given = get('BENCHCHAIN_CHAT_MODEL') ?? refuse('unavailable', 'No chat model is configured.', HOW_TO_CONFIGURE);
  const [, provider, model] = /^(anthropic|openai)\/(.+)$/.exec(given) ?? [];
  if (!model || (provider !== 'anthropic' && provider !== 'openai'))
    refuse('invalid', `BENCHCHAIN_CHAT_MODEL is ${quote(given)}, which names no provider.`, HOW_TO_CONFIGURE);
  const url = get('BENCHCHAIN_CHAT_URL');
  if (url && !(/^https?:\/\//.test(url) && URL.canParse(url)))
    refuse(
      'invalid',
      'BENCHCHAIN_CHAT_URL is not an http or https address.',
      'Give one like http://127.0.0.1:11434/v1.',
    );
  const { keyName } = PROVIDERS[provider];
  // A provider's own key is never sent to another address.
  const key = get('BENCHCHAIN_CHAT_KEY') ?? (url ? undefined : get(keyName));
  if (!key && !url) refuse('unavailable', `The model ${given} needs a key.`, `Set ${keyName}.`);
  const prices = get('BENCHCHAIN_CHAT_PRICES');
  const ceiling = (name: string, otherwise: string): number => amount(name, get(name) ?? otherwise);
  return {
    provider,
    model,
    url: url ?? PROVIDERS[provider].url,
    key,
    prices: prices === undefined ? undefined : parsePrices(prices),
    maxCostUsd: ceiling('BENCHCHAIN_CHAT_MAX_COST', '2'),
    maxTokens: ceiling('BENCHCHAIN_CHAT_MAX_TOKENS', '1000000'),
    maxTurns: ceiling('BENCHCHAIN_CHAT_MAX_TURNS', '60'),
  };
}

function amount(name: string, text: string): number {
  return /^\d*\.?\d+$/.test(text)
    ? Number(text)
    : refuse('invalid', `${name} is ${quote(text)}.`, 'Give a number in digits, with a point and no comma.');
}

function parsePrices(text: string): Prices {
  const wrong = (): never =>
    refuse(
      'invalid',
      `BENCHCHAIN_CHAT_PRICES is ${quote(text)}.`,
      'Give dollars for a million tokens, such as input=3,output=15,cache_read=0.3,cache_write=3.75.',
    );
  const pairs = text.split(',').map((pair) => {
    const [, name, price] = /^\s*(input|output|cache_read|cache_write)\s*=\s*(\d*\.?\d+)\s*$/.exec(pair) ?? wrong();
    return [name, Number(price)];
  });
  const prices = Object.fromEntries(pairs);
  return 'input' in prices && 'output' in prices ? prices : wrong();
}
