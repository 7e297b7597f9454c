import { type Draft, type Subject, subjectKey, type Version } from '@benchchain/chain';
import { isRecord, refuse } from '@benchchain/schema';

/** Tracked, so that a team shares what is unreviewed: `review/<file>.json` holds the marks of `<file>`. */
export const REVIEW_FOLDER = 'review';

/** Something that an assistant changed and no person has reviewed. */
export interface Mark {
  /** As it is named now or, once deleted, as it was named at the last review. */
  subject: Subject;
  /** As it was at the last review. Absent where an assistant created it. */
  before?: Version;
  deleted?: true;
  /** A case that was given another position. */
  placed?: true;
  by: string[];
  since: string;
}

/** A deletion has a key of its own, so that renaming something else to the free name cannot hide it. */
export function markKey({ subject, deleted }: Pick<Mark, 'subject' | 'deleted'>): string {
  return subjectKey(subject) + (deleted ? '\ndeleted' : '');
}

/** Reads and writes marks file by file, so that marking an edit costs no more than the edit. */
export class MarkFiles {
  readonly #loaded = new Map<string, Map<string, Mark>>();

  constructor(private readonly draft: Draft) {}

  /** The marks of one workspace file, by `markKey`. Changes to the map are written by `save`. */
  of(file: string): Map<string, Mark> {
    let marks = this.#loaded.get(file);
    if (!marks) {
      const path = pathOf(file);
      marks = new Map(parseMarks(path, this.draft.readText(path)).map((mark) => [markKey(mark), mark]));
      this.#loaded.set(file, marks);
    }
    return marks;
  }

  /** The workspace files that have marks. */
  files(): string[] {
    const paths = this.draft.listFiles(REVIEW_FOLDER).filter((path) => path.endsWith('.json'));
    return paths.map((path) => path.slice(REVIEW_FOLDER.length + 1, -'.json'.length));
  }

  save(): void {
    for (const [file, marks] of this.#loaded) {
      // One mark a line, in a fixed order, keeps git's merges simple.
      const lines = [...marks.keys()].sort().map((key) => JSON.stringify(marks.get(key)));
      this.draft.writeFile(pathOf(file), lines.length > 0 ? `[\n${lines.join(',\n')}\n]\n` : undefined);
    }
  }
}

function pathOf(file: string): string {
  return `${REVIEW_FOLDER}/${file}.json`;
}

function parseMarks(path: string, text: string | undefined): Mark[] {
  try {
    const marks: unknown = JSON.parse(text?.trim() ?? '[]');
    const sound = (mark: unknown): boolean => isRecord(mark) && isRecord(mark.subject) && Array.isArray(mark.by);
    if (Array.isArray(marks) && marks.every(sound)) return marks;
  } catch {}
  return refuse(
    'findings',
    `${path} is damaged: it must hold a JSON list of marks.`,
    'Restore it, or finish its merge.',
  );
}
