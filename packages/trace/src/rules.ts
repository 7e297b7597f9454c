import type { FileReader, Model } from '@benchchain/chain';
import { defineRule, type Rule } from '@benchchain/checks';
import { didYouMean, isRefusal, lineDetail, quote, Refusal, type Source } from '@benchchain/schema';
import { requirementsOf } from './requirements/requirement.js';

const MOST_SUGGESTIONS = 20;

interface Known {
  version: number;
  sets: Set<string>[];
  suggestions: number;
}

/** The rules on requirements and imported lines. Requirements are read from `files` only once a case covers one. */
export function traceRules(files: FileReader): Rule[] {
  const read = (source: Source): ReturnType<typeof requirementsOf> | Refusal => {
    try {
      return requirementsOf(source, (path) => files.read(path));
    } catch (error) {
      if (isRefusal(error)) return error;
      throw error;
    }
  };
  const idSets = new WeakMap<object, Set<string>>();
  const idsOf = (source: Source): Set<string> => {
    const requirements = read(source);
    if (requirements instanceof Refusal) return new Set();
    if (!idSets.has(requirements)) idSets.set(requirements, new Set(requirements.map(({ id }) => id)));
    return idSets.get(requirements) as Set<string>;
  };
  // One check is synchronous, so the files are read once for it, and afresh for the next.
  let known: Known | undefined;
  const knownIn = (model: Model): Known => {
    if (known?.version !== model.version) {
      known = {
        version: model.version,
        sets: model
          .all('source')
          .map(idsOf)
          .filter(({ size }) => size > 0),
        suggestions: 0,
      };
      queueMicrotask(() => {
        known = undefined;
      });
    }
    return known;
  };
  const covers = defineRule({
    code: 'unknown-requirement',
    severity: 'warning',
    *case({ definition }, { model }) {
      if (!definition.covers?.length || model.count('source') === 0) return;
      const current = knownIn(model);
      for (const [index, id] of definition.covers.entries()) {
        if (current.sets.length === 0 || current.sets.some((ids) => ids.has(id))) continue;
        const candidates = current.suggestions++ < MOST_SUGGESTIONS ? current.sets.flatMap((ids) => [...ids]) : [];
        const fix = didYouMean(id, candidates, 'Import the requirement, or take the id out.');
        yield {
          path: ['covers', index],
          message: `${quote(definition.name)} covers ${quote(id)}, which no source has.`,
          fix,
        };
      }
    },
    *source({ name, requirements_file: path }) {
      if (path === undefined || files.list(path.slice(0, path.lastIndexOf('/'))).includes(path)) return;
      const message = `${path}, which holds the requirements of ${quote(name)}, is gone.`;
      yield {
        rule: 'missing-requirements',
        path: ['requirements_file'],
        message,
        fix: 'Restore it, or import them again.',
      };
    },
  });
  return [covers, unusedDetail];
}

/** A limit in a table looks checked, and only an operator ever reads it. */
const unusedDetail = defineRule({
  code: 'unused-detail',
  severity: 'warning',
  *case({ definition, rows }) {
    for (const [index, line] of definition.steps.entries()) {
      const action = lineDetail(line) === undefined ? undefined : rows[0]?.steps[index]?.action;
      if (!action || action.type === 'ask') continue;
      const message = 'This line has a table or a doc, but its step asks no operator, so nothing reads it.';
      yield { path: ['steps', index], message, fix: 'Put its values into the sentence or the variants table.' };
    }
  },
});
