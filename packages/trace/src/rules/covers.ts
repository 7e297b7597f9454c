import { type FileReader, type Model, textOf } from '@benchchain/chain';
import { defineRule, type Report, type Rule } from '@benchchain/checks';
import { didYouMean, isRefusal, quote } from '@benchchain/schema';
import { allRequirements } from '../requirements/requirement.js';

const MOST_SUGGESTIONS = 20;
/** How an import writes the start of each requirement. */
const PLAIN_ID = /(?<=\n\{"id":")[^"\\]+(?=")/g;

/** What one check knows of the requirements. */
interface Known {
  version: number;
  /** For each file, the ids that a scan finds in it. */
  scanned: Set<string>[];
  /** Loaded in full only for an id that the scan missed. */
  all?: Set<string>;
  suggestions: number;
}

/** Requirements are looked at only once a case covers one, and then only their ids, so their number hardly counts. */
export function coversRule(files: FileReader): Rule {
  const scans = new Map<string, { text: string; ids: Set<string> }>();
  const scan = (path: string): Set<string> => {
    const text = textOf(files.read(path) ?? '');
    const last = scans.get(path);
    const ids = last?.text === text ? last.ids : new Set(text.match(PLAIN_ID));
    scans.set(path, { text, ids });
    return ids;
  };
  let known: Known | undefined;
  const knownIn = (model: Model): Known => {
    if (known?.version === model.version) return known;
    // A check is synchronous, so the files are read once for it, and afresh for the next.
    queueMicrotask(() => {
      known = undefined;
    });
    const paths = model.all('source').flatMap(({ requirements_file }) => requirements_file ?? []);
    known = { version: model.version, scanned: paths.map(scan), suggestions: 0 };
    return known;
  };
  return defineRule({
    code: 'unknown-requirement',
    severity: 'warning',
    case({ definition: { name, covers } }, { model }) {
      if (!covers?.length || model.count('source') === 0) return [];
      const current = knownIn(model);
      return covers.flatMap((id, index): Report[] => {
        if (current.scanned.some((ids) => ids.has(id))) return [];
        const faults = current.all ? [] : loadAll(current, model, files);
        if (!current.all?.size || current.all.has(id)) return faults;
        const candidates = current.suggestions++ < MOST_SUGGESTIONS ? current.all : [];
        const fix = didYouMean(id, candidates, 'Import the requirement, or take the id out.');
        return [{ path: ['covers', index], message: `${quote(name)} covers ${quote(id)}, which no source has.`, fix }];
      });
    },
  });
}

function loadAll(known: Known, model: Model, files: FileReader): Report[] {
  known.all = new Set();
  try {
    for (const { id } of allRequirements(model, (path) => files.read(path))) known.all.add(id);
    return [];
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return error.reasons.map(({ message, fix = '' }) => ({
      rule: 'requirements-do-not-load',
      path: ['covers'],
      message,
      fix,
    }));
  }
}
