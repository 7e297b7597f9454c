import { defineOperation, page, pageText, pagingKeys } from '@benchchain/operations';
import { Title } from '@benchchain/schema';
import * as z from 'zod';

export const exportGherkin = defineOperation({
  name: 'export_gherkin',
  toolset: 'import',
  description: 'A procedure as a Gherkin feature file, paged by lines.',
  effect: 'read',
  input: z.strictObject({ procedure: Title, ...pagingKeys }),
  async run({ procedure, ...paging }, { store }) {
    const { writeGherkin } = await import('./write-gherkin.js');
    const { gherkin, notes } = writeGherkin((await store.model()).require('procedure', procedure).definition);
    const [lines, info] = page(gherkin.trimEnd().split('\n'), paging);
    return { gherkin: `${lines.join('\n')}\n`, notes: notes.slice(0, 5), ...info };
  },
  text: (answer) =>
    pageText(
      answer.gherkin,
      answer.notes.map((note) => `# ${note}`),
      answer,
    ),
});
