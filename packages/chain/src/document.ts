import {
  ALL_KINDS,
  type Definitions,
  type Finding,
  FORMAT,
  isRecord,
  KINDS,
  type Kind,
  type Problem,
  SETTINGS_FILE,
  Settings,
  type Validated,
  validate,
} from '@benchchain/schema';
import { lineFinder } from './yaml/outline.js';
import { readYaml } from './yaml/read.js';
import { yamlRemedy } from './yaml/remedy.js';

/** A definition and the file that holds it. */
export interface Entry<K extends Kind = Kind> {
  kind: K;
  file: string;
  definition: Definitions[K];
  /** Its position, in a file that holds a list. */
  index?: number;
}

/** What a file is to the model. `code` is the source of blocks and scripts, which is kept as text. */
export type FileRole = Kind | 'settings' | 'code';

export interface Document {
  path: string;
  role: FileRole;
  text: string;
  entries: Entry[];
  settings?: Settings;
  /** Why the file, or a part of it, did not load. */
  findings: Finding[];
}

const CODE_FOLDERS = ['local/blocks', 'local/scripts'];
const KIND_BY_FOLDER = new Map(ALL_KINDS.map((kind) => [KINDS[kind].folder, kind]));

/** The folders whose files, at any depth, make up the model. */
export const MODEL_FOLDERS: readonly string[] = [...KIND_BY_FOLDER.keys(), ...CODE_FOLDERS];

/** Undefined for a file that is no part of the model, such as a README or an editor's hidden copy. */
export function roleOf(path: string): FileRole | undefined {
  if (path === SETTINGS_FILE) return 'settings';
  if (path.includes('/.')) return undefined;
  if (/\.ya?ml$/i.test(path)) return KIND_BY_FOLDER.get(path.slice(0, path.indexOf('/')));
  return /\.(blocks|m?js)$/.test(path) && CODE_FOLDERS.some((folder) => path.startsWith(`${folder}/`))
    ? 'code'
    : undefined;
}

/** Stands for a file that could not be read at all. */
export function unreadableDocument(path: string, role: FileRole, cause: string, fix: string, line = 1): Document {
  const message = `${path} does not load: ${cause}.`;
  const findings: Finding[] = [{ rule: 'file-does-not-load', severity: 'error', file: path, line, message, fix }];
  return { path, role, text: '', entries: [], findings };
}

export function loadDocument(path: string, role: FileRole, text: string): Document {
  const document: Document = { path, role, text, entries: [], findings: [] };
  if (role === 'code') return document;
  const yaml = readYaml(text);
  if (!yaml.ok) {
    const { fix, line = yaml.line } = yamlRemedy(text, yaml.cause);
    return { ...unreadableDocument(path, role, yaml.cause, fix, line), text };
  }
  const problems = role === 'settings' ? loadSettings(document, yaml.value) : loadEntries(document, role, yaml.value);
  if (problems.length > 0) {
    const lineOf = lineFinder(text);
    document.findings = problems.map(({ rule, path: at, message, fix }) => {
      return { rule, severity: 'error', file: path, line: lineOf(at), message, fix };
    });
  }
  return document;
}

function loadSettings(document: Document, value: unknown): Problem[] {
  if (isRecord(value) && Number(value.format) > FORMAT) {
    const message = `This workspace has format ${value.format}, and this release reads format ${FORMAT}.`;
    return [{ rule: 'newer-format', path: ['format'], message, fix: 'Upgrade Benchchain.' }];
  }
  const result = validate(Settings, value ?? {});
  if (!result.ok) return result.problems;
  document.settings = result.value;
  return [];
}

function loadEntries(document: Document, kind: Kind, value: unknown): Problem[] {
  const { list, noun, schema } = KINDS[kind];
  if (!list && document.text.trim() === '') {
    // Such a file was most likely cut short, and a run of everything would pass without what it held.
    const message = `${document.path} does not load: it is empty.`;
    return [{ rule: 'file-does-not-load', path: [], message, fix: `Restore its ${noun}, or delete the file.` }];
  }
  if (value === undefined) return [];
  if (list !== Array.isArray(value)) {
    const message = `${document.path} does not load: it must hold ${list ? `a list of ${noun}s` : `one ${noun}`}.`;
    const fix = list ? 'Start each entry with "- ".' : `Give each ${noun} a file of its own, without a leading "- ".`;
    return [{ rule: 'file-does-not-load', path: [], message, fix }];
  }
  return (Array.isArray(value) ? value : [value]).flatMap((item, position): Problem[] => {
    const index = list ? position : undefined;
    const result = validate<Definitions[Kind]>(schema, item);
    const usable = result.ok ? result : withoutUnknownKeys(kind, item, result.problems);
    if (usable?.ok) document.entries.push({ kind, file: document.path, definition: usable.value, index });
    if (result.ok) return [];
    return result.problems.map((problem) => (list ? { ...problem, path: [position, ...problem.path] } : problem));
  });
}

/** For these, an error in the file stops every run that could use it. */
const EXAMINED_DESPITE_KEYS: readonly Kind[] = ['type', 'point', 'step', 'procedure'];

/** One misspelt key should neither hide a definition's other faults nor make a finding of each of its uses. */
function withoutUnknownKeys(kind: Kind, item: unknown, problems: Problem[]): Validated<Definitions[Kind]> | undefined {
  if (!EXAMINED_DESPITE_KEYS.includes(kind) || problems.some(({ rule }) => rule !== 'unknown-key')) return undefined;
  const copy = structuredClone(item);
  for (const { path } of problems) {
    const holder = path
      .slice(0, -1)
      .reduce((inner, key) => (inner as Record<string, unknown> | undefined)?.[key], copy);
    if (isRecord(holder)) delete holder[path.at(-1) as string];
  }
  return validate<Definitions[Kind]>(KINDS[kind].schema, copy);
}
