import type { FileReader } from '@benchchain/chain';
import type { Rule } from '@benchchain/checks';
import type { RunGate } from '@benchchain/operations';
import { wordingGate } from './requirements/wordings.js';
import { coversRule } from './rules/covers.js';
import { unusedDetail } from './rules/unused-detail.js';

/** The rules on `covers` and on imported lines. `files` are the workspace's, where the requirements are. */
export function traceRules(files: FileReader): Rule[] {
  return [coversRule(files), unusedDetail];
}

/** Pass them to the workbench, or a requirement that is edited by hand or by git leaves its results standing. */
export const traceGates: RunGate[] = [wordingGate];
