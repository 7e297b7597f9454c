import { columnsIn } from '@benchchain/chain';
import { didYouMean, lineDetail, lineText, quote } from '@benchchain/schema';
import { defineRule } from '../rule.js';

export const emptyVariants = defineRule({
  code: 'empty-variants',
  severity: 'error',
  *case({ definition }) {
    if (definition.variants?.length !== 0) return;
    yield {
      path: ['variants'],
      message: `The variants table of ${quote(definition.name)} has no rows, so nothing would be checked.`,
      fix: 'Add a row, or remove the table and write the values in.',
    };
  },
});

/** An error, because a limit in a column that no step uses looks checked and is not. */
export const unusedColumn = defineRule({
  code: 'unused-column',
  severity: 'error',
  *case({ definition: { variants, steps, sensitive } }) {
    if (!variants) return;
    const used = new Set(steps.flatMap((line) => [...columnsIn(lineText(line)), ...columnsIn(lineDetail(line) ?? '')]));
    const seen = new Set(used);
    for (const [row, values] of variants.entries()) {
      for (const column in values) {
        if (seen.has(column)) continue;
        seen.add(column);
        yield {
          path: ['variants', row, column],
          message: `No step uses the column ${quote(column)}.`,
          fix: `Write <${column}> in a step, or remove the column.`,
        };
      }
    }
    for (const column of sensitive?.filter((name) => !seen.has(name)) ?? []) {
      const message = `The sensitive column ${quote(column)} is not in the table, so nothing would be redacted.`;
      yield { rule: 'missing-column', path: ['sensitive'], message, fix: didYouMean(column, seen, 'Name a column.') };
    }
  },
});
