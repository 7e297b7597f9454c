import type { FileReader } from '@benchchain/chain';
import type { Rule } from '@benchchain/checks';
import { coversRule } from './rules/covers.js';
import { unusedDetail } from './rules/unused-detail.js';

/** The rules on `covers` and on imported lines. `files` are the workspace's, where the requirements are. */
export function traceRules(files: FileReader): Rule[] {
  return [coversRule(files), unusedDetail];
}
