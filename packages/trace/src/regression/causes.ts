import type { Change, Subject, Version } from '@benchchain/chain';
import { type Bench, own, type Step, sameData } from '@benchchain/schema';

/** Something that changed. A `binding` is named by its point, and a `file` holds blocks or a script. */
export interface Cause extends Omit<Subject, 'kind'> {
  kind: Subject['kind'] | 'requirement' | 'binding';
  /** The bench of a binding. */
  bench?: string;
  /** The real run that a case differs from. */
  run?: string;
  /** A step as it was or is. Its sentence finds its lines even once the step is gone. */
  step?: Step;
}

/** What in these changes can alter a run. Descriptions, tags and links cannot. */
export function causesOf(changes: readonly Change[]): Cause[] {
  return changes.flatMap(({ before, after }): Cause[] => {
    if (before && after && before.procedure === after.procedure && sameData(substanceOf(before), substanceOf(after)))
      return [];
    const versions = [after, before].filter((version) => version !== undefined);
    const { kind, name } = versions[0] as Version;
    if (kind === 'bench')
      return bindingsChanged(name, before?.content as Bench | undefined, after?.content as Bench | undefined);
    if (kind === 'case' || kind === 'procedure') return after ? [{ kind, name, procedure: after.procedure }] : [];
    return versions.map((version) => ({
      kind,
      name: version.name,
      step: kind === 'step' ? (version.content as Step) : undefined,
    }));
  });
}

function substanceOf({ kind, content }: Version): unknown {
  if (typeof content === 'string') return content;
  const named = kind === 'case' || kind === 'procedure' || kind === 'bench';
  return {
    ...content,
    description: undefined,
    tags: undefined,
    covers: undefined,
    from: undefined,
    ...(named && { name: undefined }),
  };
}

/** The points that a bench now serves or guards differently. */
export function bindingsChanged(bench: string, before: Bench | undefined, after: Bench | undefined): Cause[] {
  const servingOf = (version: Bench | undefined, point: string): unknown[] => {
    const row = own(version?.bindings, point);
    const followed = typeof row?.follows === 'string' ? own(version?.bindings, row.follows) : undefined;
    const safe = version?.safe_state?.filter((entry) => entry.point === point) ?? [];
    return [row, row && own(version?.devices, row.device), followed, own(version?.ceilings, point), safe];
  };
  const points = [before, after].flatMap((version) => [
    ...Object.keys({ ...version?.bindings, ...version?.ceilings }),
    ...(version?.safe_state ?? []).map(({ point }) => point),
  ]);
  return [...new Set(points)]
    .filter((point) => !sameData(servingOf(before, point), servingOf(after, point)))
    .map((name) => ({ kind: 'binding', name, bench }));
}
