import { defineRule } from '@benchchain/checks';

/** A limit in a table looks checked, and only an operator ever reads it. */
export const unusedDetail = defineRule({
  code: 'unused-detail',
  severity: 'warning',
  case({ definition: { steps }, rows }) {
    if (!steps.some(({ table, doc }) => table ?? doc)) return [];
    return steps.flatMap(({ table, doc }, index) => {
      const action = rows[0]?.steps[index]?.action;
      if (!(table ?? doc) || !action || action.type === 'ask') return [];
      const message = 'This line has a table or a doc, but its step asks no operator, so nothing reads it.';
      return { path: ['steps', index], message, fix: 'Put its values into the sentence or the variants table.' };
    });
  },
});
