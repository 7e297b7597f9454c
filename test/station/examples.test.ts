import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { rules } from '../../examples/custom-rule/src/rules.js';
import { assistantOf } from '../support/cli.js';
import { inMemory } from '../support/memory.js';
import { needProgram } from '../support/programs.js';
import { converter, filesOf, ROOT, scratch } from '../support/workspaces.js';
import { exampleArgs, runExample, stationInMemory } from './support.js';

test("custom-server lists a subset and the team's tools, one of them declared in zod 3", async () => {
  const workspace = converter();
  const client = new Client({ name: 'test-assistant', version: '1' });
  const args = [...exampleArgs('custom-server'), workspace];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: ROOT }));
  const assistant = assistantOf(client);

  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name).sort()).toEqual([
    'add_rail',
    'check_procedure',
    'list_data_points',
    'manual_points',
  ]);
  expect(tools.find(({ name }) => name === 'manual_points').inputSchema).toMatchObject({
    properties: { bench: { type: 'string', description: 'The name of a bench' } },
    required: ['bench'],
  });

  await assistant.ok('add_rail', { rail: 'aux' });
  const { data_points } = await assistant.ok('list_data_points', { search: 'aux' });
  expect(data_points.map(({ tags }) => tags)).toEqual([['ai-generated'], ['ai-generated']]);
  const { points } = await assistant.ok('manual_points', { bench: 'simulated' });
  expect(points.sort()).toEqual(['aux_current', 'aux_voltage']);
  expect(await assistant.refused('add_rail', { rail: 'aux' })).toContain('aux_voltage');
  expect(await assistant.refused('manual_points', { bench: 7 })).toContain('bench');
});

test('custom-rule reports with file and line, and its error keeps a run from starting', async () => {
  const workspace = converter({ 'points/gain.yaml': '- name: gain\n  access: read\n  type: number\n' });
  const { code, stdout } = await runExample('custom-rule', [workspace]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/points\/gain\.yaml:3.*gain is a number with no unit/);
  expect(stdout.match(/covers no requirement/g)).toHaveLength(2);
  const { assistant } = inMemory(filesOf(), { rules });
  await expect(assistant('start_dry_run', { procedure: 'End of line' })).rejects.toThrow('covers no requirement');
});

test('in-browser writes, checks and dry-runs a case in Chromium', async (context) => {
  const browser = await chromium.launch({ executablePath: needProgram(context, 'chromium') });
  onTestFinished(() => browser.close());
  const [example, site] = [join(ROOT, 'examples/in-browser'), scratch()];
  const options = { bundle: true, splitting: true, format: 'esm', conditions: ['benchchain-source'] };
  await build({ ...options, entryPoints: [`${example}/src/main.ts`], outdir: `${site}/dist` });
  copyFileSync(`${example}/index.html`, `${site}/index.html`);
  const page = await browser.newPage();
  await page.goto((await stationInMemory({ pages: site })).address);
  const rehearse = async (label, typed) => {
    await page.getByLabel(label).fill(typed);
    await page.getByRole('button').click();
    return page.locator('pre:not(:empty)').textContent();
  };
  expect(await rehearse('Reading', '3366 mV')).toContain('The run finished: passed.');
  expect(await rehearse('Reading', '3.367')).toContain('The run finished: failed.');
  expect(await rehearse('Reading', '3,3')).toContain('comma');
  expect(await rehearse('Check', 'the output was 3.3 V within 2%')).toContain('the output is');
});
