import {
  ALL_KINDS,
  type Definitions,
  didYouMean,
  type Finding,
  FORMAT,
  formatFinding,
  KINDS,
  type Kind,
  nameOf,
  type Path,
  quote,
  refuse,
  SETTINGS_FILE,
  type Settings,
  type Step,
  sameData,
} from '@benchchain/schema';
import { type Document, type Entry, type FileRole, loadDocument, roleOf } from './document.js';
import { Matcher } from './sentences/matcher.js';
import { sentenceKey } from './sentences/template.js';
import { lineFinder } from './yaml/outline.js';

/** What a line's meaning depends on. */
const LIBRARY: readonly FileRole[] = ['type', 'point', 'step', 'part', 'code'];

/** Equal for two names that may not both exist: they differ in letter case, or only in their parameters' names. */
export function keyOf(kind: Kind | 'case', name: string): string {
  return kind === 'step' ? sentenceKey(name) : name.normalize('NFC').toLowerCase();
}

/** A workspace's definitions, indexed. Changing one file costs as much as that file, whatever else there is. */
export class Model {
  /** Changes whenever a line could come to mean something else. */
  libraryVersion = 0;
  /** Changes with every file. */
  version = 0;

  readonly #documents = new Map<string, Document>();
  readonly #broken = new Map<string, Document>();
  readonly #indexes = new Map(ALL_KINDS.map((kind) => [kind, new Map<string, Entry[]>()]));
  readonly #sorted = new Map<FileRole, Document[]>();
  readonly #lineFinders = new WeakMap<Document, (path: Path) => number>();
  #matcher: Matcher | undefined;

  /** A model of files given by their workspace paths, such as `steps/power.yaml`. */
  static fromFiles(files: Readonly<Record<string, string>>): Model {
    const model = new Model();
    for (const [path, text] of Object.entries(files)) model.setFile(path, text);
    return model;
  }

  /** Takes in a file's new text, or its removal. Files that are no part of the model are passed over. */
  setFile(path: string, text: string | undefined): void {
    const role = roleOf(path);
    const current = this.#documents.get(path);
    // A file that could not be read has no text either, so an empty one is compared by what it loads as.
    if (!role || (current?.text === text && text !== '')) return;
    const document = text === undefined ? undefined : loadDocument(path, role, text);
    if (text !== '' || !sameData(document, current)) this.setDocument(path, document);
  }

  setDocument(path: string, document: Document | undefined): void {
    const old = this.#documents.get(path);
    const role = (document ?? old)?.role;
    if (!role) return;
    const before = new Set(old?.entries);
    for (const entry of document?.entries ?? []) if (!before.delete(entry)) this.link(entry);
    for (const entry of before) this.unlink(entry);
    if (document) this.#documents.set(path, document);
    else this.#documents.delete(path);
    if (document?.findings.length) this.#broken.set(path, document);
    else this.#broken.delete(path);
    this.#sorted.delete(role);
    this.#changed(role);
  }

  /** @internal Indexes an entry that a draft has added to a document. */
  link(entry: Entry): void {
    const key = keyOf(entry.kind, nameOf(entry.definition));
    const index = this.#index(entry.kind);
    index.set(key, [...(index.get(key) ?? []), entry]);
    if (entry.kind === 'step') this.#matcher?.add(entry.definition as Step);
    this.#changed(entry.kind);
  }

  /** @internal */
  unlink(entry: Entry): void {
    const key = keyOf(entry.kind, nameOf(entry.definition));
    const index = this.#index(entry.kind);
    const rest = index.get(key)?.filter((other) => other !== entry) ?? [];
    if (rest.length > 0) index.set(key, rest);
    else index.delete(key);
    if (entry.kind === 'step') this.#matcher?.remove(entry.definition as Step);
    this.#changed(entry.kind);
  }

  #changed(role: FileRole): void {
    this.version++;
    if (LIBRARY.includes(role)) this.libraryVersion++;
  }

  #index<K extends Kind>(kind: K): Map<string, Entry<K>[]> {
    return this.#indexes.get(kind) as Map<string, Entry<K>[]>;
  }

  get settings(): Settings {
    return this.#documents.get(SETTINGS_FILE)?.settings ?? { format: FORMAT };
  }

  get matcher(): Matcher {
    this.#matcher ??= new Matcher(this.all('step'));
    return this.#matcher;
  }

  document(path: string): Document | undefined {
    return this.#documents.get(path);
  }

  /** In the order of their paths. */
  documents(role: FileRole): readonly Document[] {
    let documents = this.#sorted.get(role);
    if (!documents) {
      documents = [...this.#documents.values()].filter((document) => document.role === role);
      this.#sorted.set(
        role,
        documents.sort((a, b) => (a.path < b.path ? -1 : 1)),
      );
    }
    return documents;
  }

  /** The files that did not load in full. */
  brokenDocuments(): Document[] {
    return [...this.#broken.values()];
  }

  loadFindings(): Finding[] {
    return this.brokenDocuments().flatMap((document) => document.findings);
  }

  entries<K extends Kind>(kind: K): Entry<K>[] {
    return this.documents(kind).flatMap((document) => document.entries as Entry<K>[]);
  }

  all<K extends Kind>(kind: K): Definitions[K][] {
    return this.entries(kind).map((entry) => entry.definition);
  }

  /** How many distinct names of this kind there are. */
  count(kind: Kind): number {
    return this.#index(kind).size;
  }

  /** Every entry whose name collides with this one. There should be one at most. */
  namesakes<K extends Kind>(kind: K, name: string): readonly Entry<K>[] {
    return this.#index(kind).get(keyOf(kind, name)) ?? [];
  }

  entry<K extends Kind>(kind: K, name: string): Entry<K> | undefined {
    const namesakes = this.namesakes(kind, name);
    const wanted = name.normalize('NFC');
    const exact = namesakes.find((entry) => nameOf(entry.definition).normalize('NFC') === wanted);
    return exact ?? (kind === 'step' ? namesakes[0] : undefined);
  }

  get<K extends Kind>(kind: K, name: string): Definitions[K] | undefined {
    return this.entry(kind, name)?.definition;
  }

  /** Refuses, with the nearest name, where there is none. */
  require<K extends Kind>(kind: K, name: string): Entry<K> {
    const entry = this.entry(kind, name);
    if (entry) return entry;
    const broken = this.brokenDocuments().filter((document) => document.role === kind);
    const causes = broken.slice(0, 5).map((document) => formatFinding(document.findings[0] as Finding));
    const fix = broken.length ? `It may be in a file that does not load:\n${causes.join('\n')}` : this.hint(kind, name);
    return refuse('not-found', `There is no ${KINDS[kind].noun} ${quote(name)}.`, fix);
  }

  /** What to write instead of a name that is not there. */
  hint(kind: Kind, name: string): string {
    return didYouMean(name, this.all(kind).map(nameOf), `Create it, or name a ${KINDS[kind].noun} that exists.`);
  }

  /** The line of an entry's file on which a path into its definition stands. */
  lineOf(entry: Entry, path: Path = []): number {
    const document = this.#documents.get(entry.file);
    if (!document) return 1;
    let find = this.#lineFinders.get(document);
    if (!find) {
      find = lineFinder(document.text);
      this.#lineFinders.set(document, find);
    }
    return find(entry.index === undefined ? path : [entry.index, ...path]);
  }
}

/** Keeps what `build` makes of a model until a type, point, step, part or block changes. */
export function perLibrary<T>(build: (model: Model) => T): (model: Model) => T {
  const cache = new WeakMap<Model, { version: number; value: T }>();
  return (model) => {
    let cached = cache.get(model);
    if (cached?.version !== model.libraryVersion) {
      cached = { version: model.libraryVersion, value: build(model) };
      cache.set(model, cached);
    }
    return cached.value;
  };
}
