import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { converter, scratch } from '../support/workspaces.js';
import { restOf, serve } from './support.js';

test('a token is shown once, stored as a hash, and refused as soon as another process revokes it', async () => {
  const workspace = converter();
  const [{ address }, created] = await Promise.all([
    serve(workspace),
    cli(workspace, ['token', 'create', 'Line 2', '--role', 'viewer', '--json']),
  ]);
  const { token } = created.json;
  const holder = restOf(address, token);
  expect((await holder.call('list_procedures')).status).toBe(200);

  const listed = await cli(workspace, ['token', 'list']);
  expect(listed.stdout).toMatch(/^1 token\.\nLine 2: viewer, for an assistant, expires on \d{4}-\d\d-\d\d\n$/);
  const local = join(workspace, '.benchchain');
  for (const name of readdirSync(local)) expect(readFileSync(join(local, name), 'latin1')).not.toContain(token);

  expect((await cli(workspace, ['token', 'revoke', 'Line 2'])).code).toBe(0);
  expect(await holder.call('list_procedures')).toMatchObject({
    status: 401,
    body: { error: expect.stringContaining('wrong or was revoked') },
  });
});

test('a token does not work in a copy of the folder', async () => {
  const [workspace, copy] = [converter(), scratch()];
  const { token } = (await cli(workspace, ['token', 'create', 'ci', '--role', 'tester', '--json'])).json;
  cpSync(workspace, copy, { recursive: true });
  const { address } = await serve(copy);
  expect(await restOf(address, token).call('list_procedures')).toMatchObject({
    status: 401,
    body: { error: expect.stringContaining('another folder') },
  });
});

test('mistakes on the command line are named', async () => {
  const workspace = converter();
  const [noRole, author, unknown] = await Promise.all([
    cli(workspace, ['token', 'create', 'ci']),
    cli(workspace, ['token', 'create', 'ci', '--role', 'author', '--pipeline']),
    cli(workspace, ['token', 'revoke', 'ci']),
  ]);
  expect(noRole).toMatchObject({ code: 2, stderr: expect.stringContaining('--role') });
  expect(author).toMatchObject({ code: 1, stderr: expect.stringContaining('cannot change definitions') });
  expect(unknown).toMatchObject({ code: 1, stderr: expect.stringContaining('There is no token "ci"') });
});
