import { LIMITS, treeHazard } from '@benchchain/schema';
import { FAILSAFE_SCHEMA, loadAll, YAMLException } from './library.js';

export type YamlResult = { ok: true; value: unknown } | { ok: false; line: number; cause: string };

/** Reads every scalar as text, so that `0123`, `1.10` and `off` stay as typed. An empty file gives undefined. */
export function readYaml(text: string): YamlResult {
  try {
    const documents = loadAll(text, { schema: FAILSAFE_SCHEMA, maxDepth: LIMITS.nesting }).filter(
      (item) => item !== '',
    );
    if (documents.length > 1) return { ok: false, line: 1, cause: 'it holds several documents, divided by ---' };
    // Only aliases make a value larger or deeper than its text, so most files need no walk.
    const hazard = /\*|__proto__|\\/.test(text) && treeHazard(documents[0], text.length + LIMITS.aliasedValues);
    return hazard ? { ok: false, line: 1, cause: `it ${hazard}` } : { ok: true, value: documents[0] };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return { ok: false, line: (error.mark?.line ?? 0) + 1, cause: error.reason };
  }
}
