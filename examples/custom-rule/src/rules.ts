import { defineRule } from '@benchchain/checks';
import { quote } from '@benchchain/schema';

/** A hook for a kind of definition sees each one as it is written. */
const numbersHaveUnits = defineRule({
  code: 'number-without-unit',
  severity: 'warning',
  *point({ name, type, unit }) {
    if (type !== 'number' || unit !== undefined) return;
    yield { path: ['type'], message: `${name} is a number with no unit.`, fix: 'Give it one.' };
  },
});

/** The hook for a case also sees its procedure. As an error, it keeps a run from starting. */
const productionIsTraced = defineRule({
  code: 'production-untraced',
  severity: 'error',
  *case({ definition: { name, covers } }, { procedure }) {
    if (!procedure.definition.tags?.includes('production') || covers?.length) return;
    yield { message: `${quote(name)} runs in production and covers no requirement.`, fix: 'Name one under covers.' };
  },
});

export const rules = [numbersHaveUnits, productionIsTraced];
