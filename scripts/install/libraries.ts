import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../workspace-packages.js';
import { installedIn, projectWith, run, runModule } from './project.js';
import { type Packed, tarballsFor } from './tarballs.js';

const HEAVY = /serialport|modbus|mqtt|sqlite|^pg\b|kysely|gherkin|csv-|excel|xml-parser/;

const LIGHT_PROJECTS = [
  {
    packages: ['@benchchain/chain', '@benchchain/checks'],
    answer: /"it starts"/,
    job: `
      import { Model } from '@benchchain/chain';
      import { checkWorkspace } from '@benchchain/checks';
      const model = Model.fromFiles({ 'procedures/a.yaml': 'name: A\\ncases: [{ name: B, steps: [{ check: it starts }] }]' });
      console.log(checkWorkspace(model)[0].message);`,
  },
  {
    packages: ['@benchchain/mcp-tools'],
    answer: /created data point "ripple"/,
    job: `
      import { ToolKit } from '@benchchain/mcp-tools';
      import { createWorkbench, dataPointToolset, memoryStore } from '@benchchain/operations';
      const kit = new ToolKit({ workbench: createWorkbench({ store: memoryStore() }), operations: dataPointToolset });
      const point = { name: 'ripple', access: 'read', type: 'number' };
      console.log((await kit.call('create_data_point', point, { name: 'assistant' })).content[0].text);`,
  },
];

/** A project that takes only a part gets no driver library, database or importer, and the part works. */
export async function checkLightProjects(packed: readonly Packed[], folder: string): Promise<void> {
  for (const [index, { packages, job, answer }] of LIGHT_PROJECTS.entries()) {
    const project = await projectWith(join(folder, `light-${index}`), ...tarballsFor(packed, ...packages));
    assert.deepEqual(
      installedIn(project).filter((name) => HEAVY.test(name)),
      [],
    );
    assert.match(await runModule(project, job), answer);
  }
}

/** It extends a server of that SDK, so whoever imports it has the SDK. */
const NEEDS_SDK = '@benchchain/mcp-tools/register';

/** Every subpath loads without the optional peers, and its declarations hold up under a user's strict compiler. */
export async function importEverything(packed: readonly Packed[], project: string): Promise<void> {
  const specifiers = packed.flatMap(({ entries }) => Object.keys(entries));
  const sourceOf = (chosen: readonly string[]): string =>
    chosen.map((specifier, index) => `export * as m${index} from '${specifier}';\n`).join('');
  await runModule(project, sourceOf(specifiers));
  writeFileSync(join(project, 'everything.ts'), sourceOf(specifiers.filter((specifier) => specifier !== NEEDS_SDK)));
  const types = ['--types', 'node', '--typeRoots', join(ROOT, 'node_modules/@types')];
  const flags = ['--noEmit', '--strict', '--module', 'nodenext', ...types];
  await run(project, join(ROOT, 'node_modules/.bin/tsc'), ...flags, 'everything.ts');
}
