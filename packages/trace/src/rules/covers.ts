import type { FileReader, Model } from '@benchchain/chain';
import { defineRule, type Report, type Rule } from '@benchchain/checks';
import { didYouMean, isRefusal, quote } from '@benchchain/schema';
import { type Requirement, requirementsOf } from '../requirements/requirement.js';

const MOST_SUGGESTIONS = 20;

/** What one check knows of the requirements. */
interface Known {
  version: number;
  sets: Set<string>[];
  /** Files of requirements that do not load. They are reported once. */
  faults: Report[];
  suggestions: number;
}

/** Requirements are read only once a case covers one, so their number costs nothing until then. */
export function coversRule(files: FileReader): Rule {
  const idSets = new WeakMap<readonly Requirement[], Set<string>>();
  let known: Known | undefined;
  const knownIn = (model: Model): Known => {
    if (known?.version === model.version) return known;
    known = { version: model.version, sets: [], faults: [], suggestions: 0 };
    // A check is synchronous, so the files are read once for it, and afresh for the next.
    queueMicrotask(() => {
      known = undefined;
    });
    for (const source of model.all('source').filter(({ requirements_file }) => requirements_file)) {
      try {
        const requirements = requirementsOf(source, (path) => files.read(path));
        const ids = idSets.get(requirements) ?? new Set(requirements.map(({ id }) => id));
        idSets.set(requirements, ids);
        known.sets.push(ids);
      } catch (error) {
        if (!isRefusal(error)) throw error;
        known.faults.push(
          ...error.reasons.map(({ message, fix = '' }) => ({
            rule: 'requirements-do-not-load',
            path: ['covers'],
            message,
            fix,
          })),
        );
      }
    }
    return known;
  };
  return defineRule({
    code: 'unknown-requirement',
    severity: 'warning',
    case({ definition: { name, covers } }, { model }) {
      if (!covers?.length || model.count('source') === 0) return [];
      const current = knownIn(model);
      const unknown = covers.flatMap((id, index): Report[] => {
        if (current.sets.length === 0 || current.sets.some((ids) => ids.has(id))) return [];
        const candidates = current.suggestions++ < MOST_SUGGESTIONS ? current.sets.flatMap((ids) => [...ids]) : [];
        const fix = didYouMean(id, candidates, 'Import the requirement, or take the id out.');
        return [{ path: ['covers', index], message: `${quote(name)} covers ${quote(id)}, which no source has.`, fix }];
      });
      return [...current.faults.splice(0), ...unknown];
    },
  });
}
