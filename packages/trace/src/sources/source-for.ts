import type { Draft, Model } from '@benchchain/chain';
import { type Actor, quote, refuse, type Source, type SourceContents } from '@benchchain/schema';
import { stemOf } from '../files/file.js';
import { asTitle } from '../files/text.js';

/** What an import is of. */
export interface Origin {
  fileName: string;
  /** The source that the user named. */
  source: string | undefined;
}

/** The source that a file belongs to by its name, whether that exists yet or not. */
export function sourceNamed(model: Model, holds: SourceContents, { fileName, source }: Origin): Source {
  const located = model
    .all('source')
    .find((item) => item.holds === holds && item.location?.split(/[\\/]/).at(-1) === fileName);
  if (located && source === undefined) return located;
  const stem = asTitle(stemOf(fileName)) || holds;
  for (const name of source === undefined ? [stem, `${stem} (${holds})`] : [source]) {
    const [entry] = model.namesakes('source', name);
    if (!entry || entry.definition.holds === holds) return entry?.definition ?? { name, holds };
  }
  return refuse('conflict', `The source ${quote(source ?? stem)} does not hold ${holds}.`, 'Name another source.');
}

/** Notes that a file was read. A source that only an assistant has used stays proposed. */
export function saveSource(draft: Draft, source: Source, fileName: string, actor: Actor): void {
  const known = draft.model.get('source', source.name);
  const proposed = (actor.kind === 'assistant' && (!known || known.proposed)) || undefined;
  const saved: Source = { ...source, location: source.location ?? fileName, proposed };
  if (known) draft.update('source', source.name, saved);
  else draft.create('source', saved);
}
