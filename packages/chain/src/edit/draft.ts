import {
  type Definitions,
  type Finding,
  formatFinding,
  KINDS,
  type Kind,
  nameOf,
  quote,
  refuse,
  sameData,
  type TestCase,
} from '@benchchain/schema';
import { type Document, type Entry, loadDocument, roleOf } from '../document.js';
import type { Model } from '../model.js';
import { carryLayout } from './carry.js';
import { duplicateNames, requireCase } from './cases.js';
import { type Change, type FileWrite, type Subject, subjectKey } from './change.js';
import { compareEntries, compareFiles } from './compare.js';
import { type FileContent, sameContent, textOf } from './content.js';
import { folderOf, requireSafePath } from './paths.js';
import { folderPath, type Placement, placeDefinition } from './placement.js';
import { renderDocument } from './render.js';

/** Tracked files that are no part of the model, such as pictures. */
export interface FileReader {
  read(path: string): Uint8Array | undefined;
  /** The paths of all files below a folder. */
  list(folder: string): string[];
}

/**
 * A change being planned. Edits show in `model` at once, so a plan reads what it has written, and `discard` takes
 * them back. A plan must therefore be synchronous. Nothing reaches storage until a store commits `writes()`.
 */
export class Draft {
  /** Set by a plan that only renames or moves, and so leaves what every line does as it was. */
  keepsMeaning = false;

  readonly #originals = new Map<string, Document | undefined>();
  readonly #files = new Map<string, FileWrite>();
  /** By the path of a new file, the document whose comments and layout it starts from. */
  readonly #patterns = new Map<string, Document | undefined>();
  /** The keys of subjects that were moved one by one. */
  readonly #placed = new Set<string>();
  readonly #formerly = new Map<string, Subject>();

  constructor(
    readonly model: Model,
    private readonly reader: FileReader,
  ) {}

  create<K extends Kind>(kind: K, definition: Definitions[K], placement: Placement = {}): void {
    this.#requireFree(kind, nameOf(definition));
    this.#swap(placeDefinition(this.model, kind, nameOf(definition), placement), undefined, { kind, definition });
  }

  /** Creates a definition that has a file to itself, with the comments and layout of `source`. */
  copy<K extends Kind>(kind: K, source: string, definition: Definitions[K], placement: Placement): void {
    const pattern = this.#patternOf(this.#only(kind, source).file);
    this.create(kind, definition, placement);
    this.#patterns.set(this.#only(kind, nameOf(definition)).file, pattern);
  }

  /** Replaces a definition where it stands. Giving it another name renames it, but rewrites none of its users. */
  update<K extends Kind>(kind: K, name: string, definition: Definitions[K]): void {
    const entry = this.#only(kind, name);
    if (sameData(entry.definition, definition)) return;
    const [from, to] = [nameOf(entry.definition), nameOf(definition)];
    if (from !== to) {
      this.#requireFree(kind, to, entry);
      this.renamed({ kind, name: from }, { kind, name: to });
    }
    this.#swap(entry.file, entry, { kind, definition });
  }

  remove(kind: Kind, name: string): void {
    const entry = this.#only(kind, name);
    this.#swap(entry.file, entry, undefined);
  }

  /** Moves a definition to another file, with its comments. */
  move(kind: Kind, name: string, placement: Placement): void {
    const entry = this.#only(kind, name);
    const { file: wanted, folder } = placement;
    if (wanted === undefined ? folderPath(kind, folder) === folderOf(entry.file) : wanted === entry.file) return;
    const pattern = this.#patternOf(entry.file);
    this.#swap(entry.file, entry, undefined);
    const file = placeDefinition(this.model, kind, name, placement);
    this.#swap(file, undefined, entry);
    if (KINDS[kind].list) this.#placed.add(subjectKey({ kind, name: nameOf(entry.definition) }));
    else this.#patterns.set(file, pattern);
  }

  /** Moves a case, with its comments, to a position from 0 in a procedure; by default to the end. */
  moveCase(from: string, name: string, to: string, position = Infinity): void {
    const testCase = requireCase(this.model.require('procedure', from).definition, name);
    this.setCases(from, (cases) => cases.filter((item) => item !== testCase));
    this.setCases(to, (cases) => [...cases.slice(0, position), testCase, ...cases.slice(position)]);
    const moved: Subject = { kind: 'case', procedure: to, name: testCase.name };
    this.renamed({ ...moved, procedure: from }, moved);
    this.placed(moved);
  }

  /** Says that a case was put where it is, so that a new position counts as a change to it. */
  placed(subject: Subject): void {
    this.#placed.add(subjectKey(subject));
  }

  /** Replaces a procedure's cases. Call `renamed` for any that continues a case of another name or procedure. */
  setCases(procedure: string, edit: (cases: readonly TestCase[]) => TestCase[]): void {
    const { definition } = this.model.require('procedure', procedure);
    const cases = edit(definition.cases ?? []);
    const added = duplicateNames(cases).find((name) => !duplicateNames(definition.cases ?? []).includes(name));
    if (added !== undefined) {
      refuse('exists', `${quote(procedure)} already has a test case ${quote(added)}.`, 'Choose another name.');
    }
    this.update('procedure', procedure, { ...definition, cases });
  }

  updateCase(procedure: string, name: string, testCase: TestCase): void {
    const old = requireCase(this.model.require('procedure', procedure).definition, name);
    this.setCases(procedure, (cases) => cases.map((item) => (item === old ? testCase : item)));
    if (old.name !== testCase.name) {
      this.renamed({ kind: 'case', procedure, name: old.name }, { kind: 'case', procedure, name: testCase.name });
    }
  }

  /** Says that `to` is what was `from`, so that history, review and past runs follow it. */
  renamed(from: Subject, to: Subject): void {
    const { kind, name, procedure } = this.formerly(from);
    this.#formerly.set(subjectKey(to), { kind, name, procedure });
  }

  /** What a subject was called before this draft. */
  formerly(subject: Subject): Subject {
    const known = this.#formerly.get(subjectKey(subject));
    if (known || subject.procedure === undefined) return known ?? subject;
    return { ...subject, procedure: this.formerly({ kind: 'procedure', name: subject.procedure }).name };
  }

  /** Any tracked file as this draft has left it, apart from definitions that it has edited. */
  readFile(path: string): FileContent | undefined {
    const written = this.#files.get(path);
    return written ? written.after : this.reader.read(requireSafePath(path));
  }

  readText(path: string): string | undefined {
    const content = this.readFile(path);
    return content === undefined ? undefined : textOf(content);
  }

  listFiles(folder: string): string[] {
    const paths = new Set([...this.reader.list(folder), ...this.#files.keys()]);
    const exists = (path: string): boolean => !this.#files.has(path) || this.#files.get(path)?.after !== undefined;
    return [...paths].filter((path) => path.startsWith(`${folder}/`) && exists(path)).sort();
  }

  /** Writes or, given undefined, deletes a whole file: a picture, a block file, or a definition file byte for byte. */
  writeFile(path: string, content: FileContent | undefined): void {
    const role = roleOf(requireSafePath(path));
    if (role) {
      const text = content === undefined ? undefined : textOf(content);
      if (!this.#originals.has(path)) this.#originals.set(path, this.model.document(path));
      const document = text === undefined ? undefined : loadDocument(path, role, text);
      this.model.setDocument(path, document && { ...document, entries: [...document.entries] });
      this.#files.set(path, { path, before: this.#originals.get(path)?.text, after: text, document });
      return;
    }
    const stored = this.#files.has(path) ? this.#files.get(path)?.before : this.reader.read(path);
    this.#files.set(path, { path, before: stored, after: content });
  }

  /** What has changed so far, subject by subject. */
  changes(): Change[] {
    const before = [...this.#originals.values()].flatMap((document) => document?.entries ?? []);
    const after = [...this.#originals.keys()].flatMap((path) => this.model.document(path)?.entries ?? []);
    const files = [...this.#files.values()].filter(({ path }) => !((roleOf(path) ?? '') in KINDS));
    return [
      ...compareEntries(before, after, (subject) => this.formerly(subject), this.#placed),
      ...compareFiles(files),
    ];
  }

  writes(): FileWrite[] {
    const writes = new Map(this.#files);
    for (const [path, original] of this.#originals) {
      const edited = this.model.document(path);
      if (!edited || !(edited.role in KINDS)) continue;
      const base = this.#patternOf(path);
      const untouched = base?.path === path && sameData(base.entries, edited.entries);
      const document = untouched ? base : renderDocument(base, edited);
      writes.set(path, { path, before: original?.text, after: document?.text, document });
    }
    const moves = this.#placed.size > 0 ? this.changes() : [];
    for (const { before, after } of moves) {
      if (!before || !after || before.file === after.file || !this.#placed.has(subjectKey(after))) continue;
      const [source, write] = [this.#originals.get(before.file), writes.get(after.file)];
      const document = source && write?.document && carryLayout(source, before, write.document, after);
      if (write && document) writes.set(after.file, { ...write, after: document.text, document });
    }
    return [...writes.values()].filter(({ before, after }) => !sameContent(before, after));
  }

  /** Puts the model back as it was. */
  discard(): void {
    for (const [path, original] of this.#originals) this.model.setDocument(path, original);
    this.#originals.clear();
  }

  /** The loaded text into which a file's edits are written. */
  #patternOf(path: string): Document | undefined {
    if (this.#files.has(path)) return this.#files.get(path)?.document;
    if (this.#patterns.has(path)) return this.#patterns.get(path);
    return this.#originals.has(path) ? this.#originals.get(path) : this.model.document(path);
  }

  #only<K extends Kind>(kind: K, name: string): Entry<K> {
    const entry = this.model.require(kind, name);
    const same = this.model
      .namesakes(kind, name)
      .filter((other) => nameOf(other.definition) === nameOf(entry.definition));
    if (same.length > 1) {
      const message = `The ${KINDS[kind].noun} ${quote(name)} is defined in ${same.map(({ file }) => file).join(' and in ')}.`;
      refuse('conflict', message, 'Remove or rename one of them in its file first.');
    }
    return entry;
  }

  #requireFree(kind: Kind, name: string, except?: Entry): void {
    const taken = this.model.namesakes(kind, name).find((entry) => entry !== except);
    if (!taken) return;
    const message = `There is already a ${KINDS[kind].noun} ${quote(nameOf(taken.definition))}, in ${taken.file}.`;
    refuse('exists', message, 'Use or change that one, or choose another name.');
  }

  #swap(file: string, old: Entry | undefined, next: Pick<Entry, 'kind' | 'definition'> | undefined): void {
    const current = this.model.document(file);
    if (current?.findings.length) {
      const cause = formatFinding(current.findings[0] as Finding);
      refuse('findings', `${file} does not load, so editing it could lose what it holds.`, `Mend it first: ${cause}`);
    }
    if (!this.#originals.has(file) || !current) {
      if (!this.#originals.has(file)) this.#originals.set(file, current);
      const role = (old ?? (next as Entry)).kind;
      this.model.setDocument(file, {
        path: file,
        role,
        text: current?.text ?? '',
        entries: [...(current?.entries ?? [])],
        findings: [],
      });
    }
    const { entries } = this.model.document(file) as Document;
    const added: Entry[] = next ? [{ kind: next.kind, definition: next.definition, file }] : [];
    entries.splice(old ? entries.indexOf(old) : entries.length, old ? 1 : 0, ...added);
    if (old) this.model.unlink(old);
    for (const entry of added) this.model.link(entry);
  }
}
