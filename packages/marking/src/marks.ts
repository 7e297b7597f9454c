import { type Draft, type Subject, subjectKey, type Version } from '@benchchain/chain';
import { isRecord, refuse } from '@benchchain/schema';

/** Tracked, so that a team shares what is unreviewed: `review/<file>.json` holds the marks of `<file>`. */
export const REVIEW_FOLDER = 'review';

/** Something that an assistant changed and no person has reviewed. */
export interface Mark {
  /** As it is named now, or was when it was deleted. */
  subject: Subject;
  /** As it was at the last review. Absent where an assistant created it. */
  before?: Version;
  by: string[];
  since: string;
}

/** Reads and writes marks file by file, so that marking an edit costs no more than the edit. */
export class MarkFiles {
  readonly #loaded = new Map<string, Map<string, Mark>>();

  constructor(private readonly draft: Draft) {}

  /** The marks of one workspace file, by `subjectKey`. Changes to the map are written by `save`. */
  of(file: string): Map<string, Mark> {
    let marks = this.#loaded.get(file);
    if (!marks) {
      const path = pathOf(file);
      marks = new Map(parseMarks(path, this.draft.readText(path)).map((mark) => [subjectKey(mark.subject), mark]));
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
      // One mark a line keeps git's merges simple.
      const lines = [...marks.values()].map((mark) => JSON.stringify(mark));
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
    if (Array.isArray(marks) && marks.every((mark) => isRecord(mark) && isRecord(mark.subject))) return marks;
  } catch {}
  return refuse(
    'findings',
    `${path} is damaged: it must hold a JSON list of marks.`,
    'Restore it, or finish its merge.',
  );
}
