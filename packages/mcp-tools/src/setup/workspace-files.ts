import { existsSync, lstatSync, realpathSync } from 'node:fs';
import { join, win32 } from 'node:path';
import { messageOf } from '@benchchain/schema';
import { SKILL_PREFIX } from '../guidance/skill-tool.js';
import { SKILLS } from '../guidance/skills.js';
import { applySetup, flagsOf, isWorkspaceFlag } from './apply.js';
import { CLIENT_NAMES, CLIENTS, type ClientName, type Entry } from './clients.js';
import { editorSchemas } from './editor-schemas.js';
import { withJsonValue } from './json-file.js';
import { AGENTS_TEXT, CLAUDE_TEXT, hasOurPart, withOurPart, withSkill } from './markdown.js';
import { type LocalServer, planSetup } from './plan.js';
import { editFile } from './text-file.js';

/** Between them, these reach every client that reads skills from a folder. */
const SKILL_FOLDERS = ['.claude/skills', '.agents/skills'];
const SCHEMA_FOLDER = '.vscode/schemas';
const SET_UP_BY_DEFAULT: readonly ClientName[] = ['claude-code', 'vscode'];

export interface WrittenFiles {
  written: string[];
  /** Files that could not be brought up to date, each with its cause. They are untouched. */
  problems: string[];
}

/**
 * Writes a workspace's rules, skills, client entries and editor schemas. With `renewOnly` it adds nothing: it brings
 * up to date what an earlier call wrote, so that what a user has removed stays away.
 */
export function writeWorkspaceFiles(server: LocalServer, { renewOnly = false } = {}): WrittenFiles {
  const report: WrittenFiles = { written: [], problems: [] };
  const update = (path: string, write: (file: string) => boolean): void => {
    const file = join(server.workspace, path);
    try {
      const stats = lstatSync(file, { throwIfNoEntry: false });
      // A link, such as CLAUDE.md to AGENTS.md, is the user's own arrangement.
      if (stats ? stats.isSymbolicLink() : renewOnly) return;
      if (write(file)) report.written.push(path);
    } catch (error) {
      report.problems.push(messageOf(error));
    }
  };
  const markdown = (path: string, edit: (text: string) => string): void =>
    update(path, (file) => editFile(file, (text) => (renewOnly && !hasOurPart(text) ? text : edit(text))));

  markdown('AGENTS.md', (text) => withOurPart(text, AGENTS_TEXT));
  markdown('CLAUDE.md', (text) => withOurPart(text, CLAUDE_TEXT));
  for (const folder of SKILL_FOLDERS) {
    for (const skill of SKILLS)
      markdown(`${folder}/${SKILL_PREFIX}${skill.name}/SKILL.md`, (text) => withSkill(text, skill));
  }
  for (const name of CLIENT_NAMES) {
    const { projectFile } = CLIENTS[name];
    const adds = !renewOnly && SET_UP_BY_DEFAULT.includes(name);
    if (projectFile && (adds || existsSync(join(server.workspace, projectFile))))
      update(projectFile, () => applySetup(planSetup(name, server), (old) => (old ? isStale(old, server) : adds)));
  }
  if (renewOnly && !existsSync(join(server.workspace, SCHEMA_FOLDER))) return report;
  for (const { name, files, schema } of editorSchemas()) {
    const path = `${SCHEMA_FOLDER}/${name}.schema.json`;
    update(path, (file) => editFile(file, () => `${JSON.stringify(schema)}\n`));
    const associate = (text: string): string => withJsonValue(text, ['yaml.schemas', `./${path}`], files);
    if (!renewOnly) update('.vscode/settings.json', (file) => editFile(file, associate));
  }
  return { written: [...new Set(report.written)], problems: [...new Set(report.problems)] };
}

/** An entry of ours whose program has moved, or that came along with a copy of the folder. A user's own form is spared. */
function isStale(entry: Entry, { workspace }: LocalServer): boolean {
  const flags = flagsOf(entry) ?? [];
  const named = flags.find((_, at) => isWorkspaceFlag(flags[at - 1]));
  const paths = [entry.command, Array.isArray(entry.args) && entry.args[0], named];
  // The Windows test also takes /a/path, and a clone may come from either system.
  if (!paths.every((path): path is string => typeof path === 'string' && win32.isAbsolute(path))) return false;
  return !paths.every((path) => existsSync(path)) || realpathSync(named as string) !== realpathSync(workspace);
}
