import {
  type Change,
  type Draft,
  describeSubject,
  isBlocksPath,
  type Model,
  subjectOf,
  typesUsedBy,
  type Version,
} from '@benchchain/chain';
import { blocksOffence, stepOffence } from '@benchchain/checks';
import { REVIEW_FOLDER } from '@benchchain/marking';
import {
  type Bench,
  isSimulated,
  type Point,
  quote,
  type Reason,
  type RecordType,
  SETTINGS_FILE,
  type Step,
  sameData,
} from '@benchchain/schema';

/** What only a person writes. */
const PERSONS_FILES = [SETTINGS_FILE, 'local/scripts/', 'runs/', `${REVIEW_FOLDER}/`];

/** Every reason why an assistant may not make these changes. This is the only place where that is decided. */
export function assistantPolicy(draft: Draft, changes: readonly Change[]): Reason[] {
  return changes.flatMap((change) => {
    const { kind, name } = subjectOf(change);
    if (kind === 'file') return fileReasons(draft, name);
    // A rename rewrites steps and benches too, but leaves what they do as it was.
    if (draft.keepsMeaning) return [];
    if (kind === 'step') return stepReasons(draft.model, ...contents<Step>(change));
    if (kind === 'bench') return benchReasons(name, ...contents<Bench>(change));
    return kind === 'point' || kind === 'type' ? guardReasons(draft, change) : [];
  });
}

function contents<T>({ before, after }: Change): [T | undefined, T | undefined] {
  return [before?.content as T | undefined, after?.content as T | undefined];
}

function forbidden(message: string, fix: string): Reason[] {
  return [{ code: 'forbidden', message, fix }];
}

function fileReasons({ model, keepsMeaning }: Draft, path: string): Reason[] {
  const offence = isBlocksPath(path) && !keepsMeaning && blocksOffence(model, path);
  if (offence) return forbidden(offence.message, offence.fix);
  const lower = path.toLowerCase();
  const guarded = lower.endsWith('approvals.json') || PERSONS_FILES.some((prefix) => lower.startsWith(prefix));
  return guarded ? forbidden(`An assistant may not write ${path}.`, 'Ask a person to.') : [];
}

function stepReasons(model: Model, before: Step | undefined, after: Step | undefined): Reason[] {
  if (!after) return [];
  const reshaped = !before || before.kind !== after.kind || !sameData(before.does, after.does);
  if (after.unattended && (reshaped || !before.unattended)) {
    return forbidden(`Only a person may mark ${quote(after.sentence)} as unattended.`, 'Leave unattended out.');
  }
  const offence = reshaped && stepOffence(after, model);
  return offence ? forbidden(offence.message, offence.fix) : [];
}

function benchReasons(name: string, before: Bench | undefined, after: Bench | undefined): Reason[] {
  if ([before, after].every((bench) => !bench || isSimulated(bench))) return [];
  const keys = (['devices', 'ceilings', 'safe_state'] as const).filter((key) => !sameData(before?.[key], after?.[key]));
  if (before && after && keys.length === 0) return [];
  const what = before && after ? `change the ${keys.join(' or ')} of` : before ? 'delete' : 'create';
  return forbidden(
    `An assistant may not ${what} the real bench ${quote(name)}.`,
    'Ask a person to, or use a simulated bench.',
  );
}

/** A ceiling of 30 means something else once its point is in kV, so a guarded point keeps its type and unit. */
function guardReasons({ model }: Draft, change: Change): Reason[] {
  const [before, after] = contents<Point | RecordType>(change);
  const { name, kind } = (change.before ?? change.after) as Version;
  const shape = (definition: Point | RecordType | undefined): unknown =>
    definition && 'access' in definition
      ? [definition.type, definition.unit, definition.list, definition.values, definition.access]
      : definition?.fields;
  if (before && sameData(shape(before), shape(after))) return [];
  const reaches = (guarded: string): boolean => {
    const point = model.get('point', guarded);
    return kind === 'point'
      ? guarded === name
      : point !== undefined && typesUsedBy(model, point).some((type) => type.name === name);
  };
  const bench = model
    .all('bench')
    .find((candidate) => !isSimulated(candidate) && guardedPoints(candidate).some(reaches));
  if (!bench) return [];
  const message = `The ${describeSubject(subjectOf(change))} is guarded by a ceiling or the safe state of ${quote(bench.name)}.`;
  return forbidden(message, 'Only a person may give it a type or unit, or delete it.');
}

function guardedPoints({ ceilings = {}, safe_state = [] }: Bench): string[] {
  return [...Object.keys(ceilings), ...safe_state.map(({ point }) => point)];
}
