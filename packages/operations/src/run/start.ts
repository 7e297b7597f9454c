import type { Snapshot } from '@benchchain/chain';
import type { RunRecord, RunSummary } from '@benchchain/runner';
import { isoTime, quote, type RunHeader, refuse, refuseAll, timeOrderedId } from '@benchchain/schema';
import type { Store } from '../store.js';
import type { Context, PreparedBench, RunPlan } from '../workbench.js';
import { executeRun } from './execute.js';
import { writeLive } from './live.js';
import { planRun } from './plan.js';
import type { RunRequest } from './request.js';
import { acknowledgeUnreviewed } from './unreviewed.js';

export interface RunHandle {
  id: string;
  /** The definitions that it runs. */
  snapshot: Snapshot;
  /** Grows as the run goes. */
  record: RunRecord;
  /** Resolves once clean-up is over and the result files are written. */
  finished: Promise<RunSummary>;
  /** Stops the run; clean-up still follows. */
  stop(reason: string): void;
}

/** Checks, takes the run lock and a snapshot, and starts the run in this process. */
export async function startRun(context: Context, request: RunRequest): Promise<RunHandle> {
  const { store, actor, clock } = context;
  requireIdle(store);
  const model = await store.model();
  const plan = planRun(model, request, context);
  const { version } = model;
  const pictures = picturesOf(plan, store);
  const reasons = await Promise.all(context.gates.map((gate) => gate(plan, context)));
  refuseAll(reasons.flat());
  const bench = await prepareBench(plan, context);

  const handle = await store.transact((current) => {
    requireIdle(store);
    if (current.version !== version)
      refuse('busy', 'The workspace changed while the run was being checked.', 'Start it again.');
    const acknowledged = acknowledgeUnreviewed(plan, context);
    const id = timeOrderedId(clock);
    const procedures = plan.procedures.map(({ definition }) => definition.name);
    const progress = { done: 0, total: plan.total };
    const { part, suite, release, labels, unattended, allow_remote_answers } = request;
    writeLive(store.state, {
      id,
      mode: plan.mode,
      procedures,
      started_by: actor,
      allow_remote_answers: allow_remote_answers ?? false,
      progress,
    });
    const writer = store.runs.begin(id, { snapshot: JSON.stringify(plan.snapshot), pictures });
    const header: RunHeader = {
      id,
      mode: plan.mode,
      started_at: isoTime(clock),
      started_by: actor,
      procedures,
      total: progress.total,
      partial: plan.partial,
      definitions_hash: writer.snapshotHash,
      bench: plan.bench?.name,
      station: model.settings.station,
      operator: request.operator ?? (actor.kind === 'person' ? actor.name : undefined),
      part: part ?? plan.snapshot.parts[0]?.name,
      ...{ suite, plan: request.plan, release, labels, unattended, allow_remote_answers, acknowledged },
    };
    return executeRun({ context, plan, header, writer, bench, progress });
  });
  context.owned.add(handle);
  const release = (): boolean => context.owned.delete(handle);
  handle.finished.then(release, release);
  return handle;
}

/** Starts a run that goes on after the call has returned, and gives its id. */
export async function launchRun(context: Context, request: RunRequest): Promise<string> {
  return context.launch ? context.launch(request, context.actor) : (await startRun(context, request)).id;
}

function requireIdle({ runs }: Store): void {
  const active = runs.active();
  if (active)
    refuse('busy', `Run ${active} is going, and a workspace has one run at a time.`, 'Wait for it to end, or stop it.');
}

async function prepareBench(plan: RunPlan, context: Context): Promise<PreparedBench | undefined> {
  const { bench } = plan;
  if (!bench) return undefined;
  if (!context.benches)
    refuse('unavailable', `This workbench has no drivers, so it cannot run ${quote(bench.name)}.`, 'Use a dry run.');
  return context.benches.prepare({ ...plan, bench }, context);
}

function picturesOf({ snapshot }: RunPlan, { files }: Store): Record<string, Uint8Array> {
  const pictures: Record<string, Uint8Array> = {};
  for (const { picture, sentence } of snapshot.steps) {
    if (picture === undefined) continue;
    const bytes = picture.startsWith('local/') ? files.read(picture) : undefined;
    pictures[picture] =
      bytes ??
      refuse(
        'not-found',
        `The picture ${quote(picture)} of ${quote(sentence)} is not under local/.`,
        'Put it there, or take it off the step.',
      );
  }
  return pictures;
}
