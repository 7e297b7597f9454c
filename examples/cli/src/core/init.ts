import * as fs from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeYaml } from '@benchchain/chain';
import { FORMAT, listed, quote, refuse, SETTINGS_FILE } from '@benchchain/schema';
import { Folder, LOCAL_FOLDER } from '@benchchain/workspace';
import { writeGuidance } from '../mcp/guidance.js';
import { asUsage, type GlobalOptions, print } from '../output.js';

const TEMPLATES = fileURLToPath(new URL('../templates', import.meta.url));

/** Makes a workspace, or brings an existing one's guidance up to date. It overwrites none of the user's files. */
export async function init(dir: string | undefined, options: GlobalOptions & { example?: string }): Promise<void> {
  const root = resolve(dir ?? options.workspace ?? '.');
  const { example } = options;
  const existed = fs.existsSync(join(root, SETTINGS_FILE));
  if (example !== undefined) await asUsage(() => copyExample(example, root));
  else if (!existed) {
    fs.mkdirSync(root, { recursive: true });
    fs.writeFileSync(
      join(root, SETTINGS_FILE),
      `${writeYaml({ format: FORMAT, name: basename(root) || 'Workspace' })}\n`,
    );
  }
  ignoreLocalState(root);
  const written = writeGuidance(root);
  print(options, { workspace: root, created: !existed, written }, () =>
    [
      `${existed ? 'Refreshed' : 'Made'} the workspace in ${root}.`,
      'Claude Code and VS Code find its tools when they open the folder; for others, run `benchchain setup CLIENT`.',
    ].join('\n'),
  );
}

function copyExample(name: string, root: string): void {
  const names = fs.readdirSync(TEMPLATES);
  if (!names.includes(name)) refuse('not-found', `There is no example ${quote(name)}.`, `There are ${listed(names)}.`);
  const taken = new Folder(TEMPLATES)
    .list(name)
    .map((path) => path.slice(name.length + 1))
    .filter((path) => fs.existsSync(join(root, path)));
  if (taken.length > 0) refuse('exists', `${root} already has ${listed(taken)}.`, 'Choose an empty folder.');
  fs.cpSync(join(TEMPLATES, name), root, { recursive: true });
}

function ignoreLocalState(root: string): void {
  const file = join(root, '.gitignore');
  const text = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
  if (!text.includes(LOCAL_FOLDER))
    fs.appendFileSync(file, `${text && !text.endsWith('\n') ? '\n' : ''}${LOCAL_FOLDER}/\n`);
}
