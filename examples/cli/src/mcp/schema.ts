import { editorSchemas } from '@benchchain/mcp-tools/setup';
import { didYouMean, listed, quote, refuse } from '@benchchain/schema';
import { asUsage, type GlobalOptions, print } from '../output.js';

export async function schema(kind: string | undefined, options: GlobalOptions): Promise<void> {
  const all = new Map(editorSchemas().map(({ name, schema }) => [name, schema]));
  const shown = await asUsage(() =>
    kind === undefined
      ? Object.fromEntries(all)
      : (all.get(kind) ??
        refuse(
          'not-found',
          `There is no schema ${quote(kind)}.`,
          didYouMean(kind, all.keys(), `There are ${listed(all.keys())}.`),
        )),
  );
  print(options, shown, () => JSON.stringify(shown, null, 2));
}
