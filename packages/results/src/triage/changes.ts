import {
  type Change,
  dependenciesOf,
  describeSubject,
  modelOfSnapshot,
  type Names,
  resolveProcedure,
  resolverFor,
  type Snapshot,
  type Subject,
  subjectKey,
  subjectOf,
  type Version,
} from '@benchchain/chain';
import { diffOf, withTag } from '@benchchain/marking';
import { type Definition, nameOf, own, sameData } from '@benchchain/schema';
import { type CaseName, caseKey } from '../run/names.js';
import { clip } from '../run/wording.js';
import { codeOf, partsOf } from '../suites/uses.js';

/** The definitions of a run, with the marks that apply to them. */
export interface Definitions {
  snapshot: Snapshot;
  at: string;
}

export interface DefinitionChange {
  /** Such as `changed step "the output is {nominal}"`. */
  what: string;
  /** Left out where it could show a sensitive value. */
  diff?: string;
}

const LONGEST_DIFF = 320;

/** All that one test case depended on in a run, by today's names. */
function versionsIn(
  { snapshot, at }: Definitions,
  today: CaseName,
  names: Names,
): { versions: Map<string, Version>; sensitive: boolean } {
  const versions = new Map<string, Version>();
  const add = (subject: Subject, content: Version['content']): void =>
    void versions.set(subjectKey(subject), {
      ...subject,
      file: '',
      content: typeof content === 'string' ? content : withTag(content, false),
    });
  for (const procedure of snapshot.procedures) {
    const testCase = procedure.cases?.find(
      ({ name }) => caseKey(names.currentCase({ procedure: procedure.name, name }, at)) === caseKey(today),
    );
    if (!testCase) continue;
    const model = modelOfSnapshot({ ...snapshot, procedures: [] });
    const resolved = resolveProcedure(resolverFor(model), procedure, (item) => item === testCase);
    const { steps, points, types } = dependenciesOf(model, [resolved]);
    add({ kind: 'case', ...today }, testCase);
    add({ kind: 'procedure', name: today.procedure }, { ...procedure, cases: undefined });
    const used: [Subject['kind'], readonly Definition[]][] = [
      ['step', steps],
      ['point', points],
      ['type', types],
      ['part', partsOf(model, steps, snapshot.parts)],
    ];
    for (const [kind, all] of used)
      for (const item of all) add({ kind, name: names.current(kind, nameOf(item), at) }, item);
    for (const path of codeOf(steps)) add({ kind: 'file', name: path }, snapshot.code[path] ?? '');
    const { bench } = snapshot;
    const bindings = Object.fromEntries(
      Object.entries(bench?.bindings ?? {}).filter(([bound]) => points.some(({ name }) => name === bound)),
    );
    // A device's settings may hold a password, so only its driver is compared in the open.
    const devices = Object.fromEntries(
      Object.entries(bench?.devices ?? {}).map(([name, { driver }]) => [name, { driver }]),
    );
    if (bench)
      add({ kind: 'bench', name: names.current('bench', bench.name, at) }, { name: bench.name, devices, bindings });
    return { versions, sensitive: Boolean(testCase.sensitive?.length) || points.some(({ sensitive }) => sensitive) };
  }
  return { versions, sensitive: false };
}

/** What differs for one test case between two runs: itself, its preparation, its steps, points, part and bindings. */
export function changesBetween(
  earlier: Definitions,
  later: Definitions,
  testCase: CaseName,
  names: Names,
): DefinitionChange[] {
  const [then, now] = [versionsIn(earlier, testCase, names), versionsIn(later, testCase, names)];
  const changes = [...new Set([...now.versions.keys(), ...then.versions.keys()])]
    .map((key): Change => ({ before: then.versions.get(key), after: now.versions.get(key) }))
    .filter(({ before, after }) => !sameData(before?.content, after?.content))
    .map((change): DefinitionChange => {
      const verb = change.before ? (change.after ? 'changed' : 'no longer uses') : 'now uses';
      const open = change.before && change.after && !then.sensitive && !now.sensitive;
      const lines = open
        ? diffOf(change)
            .split('\n')
            .filter((line) => /^[+-]/.test(line))
        : [];
      return {
        what: clip(`${verb} ${describeSubject(subjectOf(change))}`),
        diff: clip(lines.join('\n'), LONGEST_DIFF) || undefined,
      };
    });
  const devices = Object.keys(later.snapshot.bench?.devices ?? {}).filter(
    (name) => !sameData(own(earlier.snapshot.bench?.devices, name), own(later.snapshot.bench?.devices, name)),
  );
  return [...changes, ...devices.map((name) => ({ what: `changed the settings of the device ${name}` }))];
}
