import { type Draft, FORMER_NAMES_FILE, parseRenames } from '@benchchain/chain';
import { type Procedure, quote } from '@benchchain/schema';
import type { Skipped } from '../files/file.js';
import { asTitle, namer } from '../files/text.js';
import { editsOf } from './edits.js';
import { casesOf, type Earlier, earlierProcedure, importedCases, pairCases } from './pairing.js';
import type { ReadCase, ReadProcedure } from './read.js';

/** Where a file's procedure goes, and what it meets there. */
export interface Placement {
  read: ReadProcedure;
  name: string;
  known: Procedure | undefined;
  /** Its `before_each` stays as it is. */
  keepsHead: boolean;
  /** The cases to import, with what an earlier import made of each. */
  pairs: Map<ReadCase, Earlier | undefined>;
  /** Those that were edited here and not in the file. They stay as they are. */
  kept: Set<ReadCase>;
  /** What was edited on both sides. */
  skipped: Skipped[];
  missing: string[];
}

export interface PlacementOptions {
  procedure?: string;
  /** The file wins over what was edited here. */
  overwrite?: boolean;
}

const CONFLICT = "was edited here and has changed in the file. It is left as it is; overwrite takes the file's.";

export function placeProcedures(
  draft: Draft,
  procedures: readonly ReadProcedure[],
  source: string,
  { procedure: named, overwrite }: PlacementOptions,
): Placement[] {
  const { model } = draft;
  const renames = parseRenames(draft.readText(FORMER_NAMES_FILE));
  const imported = importedCases(model).filter(({ testCase }) => testCase.from?.source === source);
  const freeName = namer(model.all('procedure').map(({ name }) => name));
  const taken = new Set<string>();
  return procedures.map((read) => {
    const free = imported.filter(({ procedure }) => !taken.has(procedure.name));
    const known = named === undefined ? earlierProcedure(read, free) : model.get('procedure', named);
    const name = known?.name ?? freeName(asTitle(read.name) || source);
    taken.add(name);
    const earlier = casesOf(name, free, renames);
    const partners = pairCases(read.cases, earlier);
    const paired = new Set(partners.values());
    const missing = earlier.filter((item) => !paired.has(item)).map(({ testCase }) => testCase.name);
    const head = known && editsOf(read, known);
    // Without a background of its own, a file has no say in a procedure that it did not make.
    const foreign = known && read.before_each.length === 0 && (named !== undefined || known.from?.source !== source);
    const keepsHead = Boolean(foreign || (head?.here && !overwrite));
    const placement: Placement = {
      read,
      name,
      known,
      keepsHead,
      pairs: new Map(),
      kept: new Set(),
      skipped: [],
      missing,
    };
    if (keepsHead && !foreign && head?.file)
      placement.skipped.push({ reason: `The before_each of ${quote(name)} ${CONFLICT}` });
    for (const item of read.cases) {
      const partner = partners.get(item);
      const edits = partner && !overwrite ? editsOf(item, partner.testCase) : undefined;
      if (edits?.here && edits.file)
        placement.skipped.push({ line: item.line, reason: `${quote(partner?.testCase.name)} ${CONFLICT}` });
      else placement.pairs.set(item, partner);
      if (edits?.here && !edits.file) placement.kept.add(item);
    }
    return placement;
  });
}

/** What the import will write, and so has to find steps for. */
export function toWrite({ read, keepsHead, pairs, kept }: Placement): ReadProcedure {
  return {
    ...read,
    before_each: keepsHead ? [] : read.before_each,
    cases: [...pairs.keys()].filter((item) => !kept.has(item)),
  };
}
