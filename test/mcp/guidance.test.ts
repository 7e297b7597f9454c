import { readFileSync } from 'node:fs';
import {
  CORE_RULES,
  EVERYDAY_TOOLS,
  INSTRUCTIONS,
  PROMPTS,
  promptText,
  SKILLS,
  skill,
  skillText,
} from '@benchchain/mcp-tools';
import { expect, test } from 'vitest';
import { REFERENCE, toolReference } from '../../scripts/tool-reference.js';
import { cli, connect } from '../support/cli.js';
import { converter } from '../support/workspaces.js';
import { served } from './support.js';

const GUIDANCE = [INSTRUCTIONS, ...SKILLS.map(skillText), ...PROMPTS.map(promptText)].join('\n');

test('guidance names only tools, arguments and commands that exist', async () => {
  const folder = converter();
  const [{ client }, help] = await Promise.all([connect(folder), cli(folder, ['--help'])]);
  const { tools } = await client.listTools();
  const names = new Set(tools.map(({ name }) => name));
  const keys = new Set(tools.flatMap(({ inputSchema }) => Object.keys(inputSchema.properties)));
  const inBackticks = [...GUIDANCE.matchAll(/`([a-z_]+)`/g)].map((match) => match[1]);
  expect(inBackticks.length).toBeGreaterThan(50);
  expect([...new Set([...inBackticks, ...EVERYDAY_TOOLS])].filter((name) => !names.has(name))).toEqual([]);
  const prose = GUIDANCE.replace(/~~~.*?~~~|"\w+":/gs, '');
  expect(prose.match(/\b[a-z]+(_[a-z]+)+\b/g).filter((word) => !names.has(word) && !keys.has(word))).toEqual([]);
  for (const [, command] of GUIDANCE.matchAll(/`benchchain (\w+)/g))
    expect(help.stdout).toMatch(new RegExp(`^  ${command}\\b`, 'm'));
});

test('the examples in the skills are accepted', async () => {
  const { ok } = await served();
  await ok('build_blocks', { file: 'droop', source: GUIDANCE.split('~~~\n')[1] });
  const examples = [...GUIDANCE.matchAll(/`(\w+)` with (\{"(?:name|kind)".*?\})\.(?:\s|$)/g)];
  const calls = new Map(examples.map(([, tool, json]) => [json, tool]));
  expect(calls.size).toBeGreaterThan(1);
  for (const [json, tool] of calls) expect((await ok(tool, JSON.parse(json))).changed_total).toBe(1);
});

test('a client with tools only reaches every prompt and skill', async () => {
  const { client, ok, refused } = await served([skill]);
  const { prompts } = await client.listPrompts();
  expect(prompts.map(({ name }) => name)).toEqual([
    'what_can_you_do',
    'explain_the_last_run',
    'build_a_procedure',
    'bring_in_my_tests',
    'show_me_coverage',
    'plan_a_regression',
  ]);
  for (const { name } of prompts)
    expect((await ok('skill', { name })).text).toBe((await client.getPrompt({ name })).messages[0].content.text);
  const { resources } = await client.listResources();
  for (const { name, uri } of resources)
    expect((await ok('skill', { name: `benchchain-${name}` })).text).toBe(
      (await client.readResource({ uri })).contents[0].text,
    );
  expect((await ok('skill')).skills).toHaveLength(15);
  for (const name of ['House rules', 'onboarding', 'coverage', 'regression'])
    expect((await ok('skill', { name })).text).toContain(CORE_RULES);
  expect(await refused('skill', { name: 'blcks' })).toContain('Did you mean "blocks"?');
  await expect(client.getPrompt({ name: 'nothing' })).rejects.toThrow('There is no prompt nothing');
});

test('docs/tools.md is current (npm run docs:tools)', async () => {
  expect(readFileSync(REFERENCE, 'utf8')).toBe(await toolReference());
});
