import { codePathOf, type Model, usesParts } from '@benchchain/chain';
import type { Part, Step } from '@benchchain/schema';

/** The block files and scripts that these steps run. */
export function codeOf(steps: readonly Step[]): string[] {
  return [...new Set(steps.flatMap(({ does }) => codePathOf(does) ?? []))];
}

/** Those of `parts` that these steps can take limits from. */
export function partsOf(model: Model, steps: readonly Step[], parts: readonly Part[]): readonly Part[] {
  return parts.length > 0 && steps.some((step) => usesParts(model, step)) ? parts : [];
}
