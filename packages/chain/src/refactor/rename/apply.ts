import { type Bench, type Does, isSimulated, listed, quote, type Step, sameData } from '@benchchain/schema';
import type { Referent } from '../../blocks/plan.js';
import { renameInBlocks, scriptUses } from '../../blocks/rewrite.js';
import type { Draft } from '../../edit/draft.js';
import { linesMatching } from '../places.js';
import { requireLoaded } from '../users.js';
import { wordPattern } from '../words.js';
import { keepingMeaning } from './keep-meaning.js';
import { leftInText, planTextRewrite } from './operator-text.js';
import type { LineRewrite } from './rewrite-uses.js';

/** The rename of a point, a field or a named value. */
export interface NameChange {
  from: string;
  to: string;
  /** What block files know it as. */
  referent: Referent;
  /** The steps that use the thing, or would under its new name. */
  steps: readonly Step[];
  does(does: Does): Does;
  bench(bench: Bench): Bench;
  lines?: LineRewrite;
  /** Renames the thing in its own definition. */
  define(): void;
}

/** Rewrites every user of a name, and says what it could not. */
export function applyNameChange(draft: Draft, change: NameChange): string[] {
  const { model } = draft;
  const { from, to, lines } = change;
  requireLoaded(model, ['step', 'bench', ...(lines ? ['procedure'] : [])]);
  const texts = planTextRewrite(model, from, to);
  const using = new Set(change.steps);
  const steps = [...new Set([...using, ...texts.mentioning])];
  // Everything is planned first, while points still have the types that it was written for.
  const edited = steps.map((step) => ({ ...step, does: texts.reword(change.does(step.does), using.has(step)) }));
  const benches = model
    .all('bench')
    .flatMap((bench) => (sameData(bench, change.bench(bench)) ? [] : [change.bench(bench)]));
  const blocks = renameInBlocks(model, change.referent, to);
  const places = [...linesMatching(model, steps), ...(lines?.touched ?? [])];
  keepingMeaning(model, { steps, places, names: wordPattern(from, to) }, () => {
    change.define();
    for (const step of edited) draft.update('step', step.sentence, step);
    for (const bench of benches) draft.update('bench', bench.name, bench);
    for (const { path, text } of blocks) draft.writeFile(path, text);
    lines?.apply(draft);
  });
  const real = benches.filter((bench) => !isSimulated(bench)).map(({ name }) => quote(name));
  const scripts = scriptUses(model, from).map(({ file, line }) => `${file}:${line}`);
  return [
    ...(real.length > 0 ? [`A person has to commission ${listed(real)} again.`] : []),
    ...(scripts.length > 0
      ? [`NOT rewritten, since a person writes them, and ${quote(from)} stands in them: ${listed(scripts)}.`]
      : []),
    ...(blocks.length > 0 ? [`A person has to approve ${listed(blocks.map(({ path }) => path))} again.`] : []),
    ...leftInText(model, from),
  ];
}
