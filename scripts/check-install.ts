import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import command from '../examples/cli/package.json' with { type: 'json' };
import { checkLightProjects, importEverything } from './install/libraries.js';
import { doMainJob } from './install/main-job.js';
import { installedIn, projectWith, run } from './install/project.js';
import { lint, pack } from './install/tarballs.js';
import { publishedIn, ROOT } from './workspace-packages.js';

const NOT_TRACKED = new Set(['.git', 'node_modules', 'dist']);

/** A failure does not hide those after it. */
async function check(what: string, work: () => Promise<unknown>): Promise<void> {
  const start = performance.now();
  try {
    await work();
    console.log(`ok      ${what} (${((performance.now() - start) / 1000).toFixed(1)} s)`);
  } catch (error) {
    console.log(`FAILED  ${what}\n${(error as Error).message}`);
    process.exitCode = 1;
  }
}

/** The files as they are now, committed or not, as a repository. */
async function repositoryIn(folder: string): Promise<string> {
  cpSync(ROOT, folder, { recursive: true, filter: (path) => !NOT_TRACKED.has(basename(path)) });
  const git = (...args: string[]) => run(folder, 'git', '-c', 'user.name=check', '-c', 'user.email=', ...args);
  await git('init');
  await git('add', '--all');
  await git('commit', '--no-gpg-sign', '--message=Check');
  return `git+${pathToFileURL(folder)}`;
}

const scratch = mkdtempSync(join(tmpdir(), 'benchchain-install-'));
try {
  await run(ROOT, 'npm', 'run', 'build');
  const packed = await pack([...publishedIn('packages'), ...publishedIn('examples')], scratch);
  for (const one of packed) await check(`publint and attw: ${one.name}`, () => lint(one));
  await check('a part installs without the heavy libraries', () => checkLightProjects(packed, scratch));
  await check('the tarballs install and do the main job', async () => {
    const project = await projectWith(join(scratch, 'from-tarballs'), ...packed.map(({ tarball }) => tarball));
    await doMainJob(project);
    assert.match(await run(project, join(project, 'node_modules/.bin/benchchain-desktop'), '--help'), /folder/);
    await importEverything(packed, project);
  });
  await check('a git URL installs and does the main job', async () => {
    const project = await projectWith(join(scratch, 'from-git'), await repositoryIn(join(scratch, 'repository')));
    const installed = installedIn(project);
    const missing = Object.keys(command.dependencies).filter((name) => !installed.includes(name));
    assert.deepEqual(missing, [], `The root package.json lacks what the command needs: ${missing.join(', ')}.`);
    await doMainJob(project);
  });
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
