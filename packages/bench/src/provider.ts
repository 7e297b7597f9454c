import type { BenchProvider, RunSession } from '@benchchain/operations';
import { DEFAULT_CLEANUP_MS, type PointServer } from '@benchchain/runner';
import { quote, refuseAll } from '@benchchain/schema';
import { type Commissioning, commissioningOf, obstaclesOf } from './commissioning/status.js';
import type { Drivers } from './host.js';
import { claimAll, releaseAll } from './session/claims.js';
import type { Machine } from './session/machine.js';
import type { SafeStateOptions } from './session/safe-state.js';
import { BenchSession } from './session/session.js';
import { wireBench } from './wiring/findings.js';

/** Serves a bench's points through the given drivers. A real bench also needs a `machine`. */
export function benchProvider(drivers: Drivers, machine?: Machine): BenchProvider {
  return {
    async prepare({ bench, model }, context) {
      const wiring = await wireBench(bench, drivers, model);
      const commissioning = commissioningOf(wiring, model, context, machine);
      refuseAll(obstaclesOf(wiring, model, commissioning, context.clock));
      // A device that is in use is a reason to refuse the run, and not an error in its record.
      releaseAll(claimAll([...wiring.devices.values()], machine));
      const session = new BenchSession(wiring, machine);
      const cleanupMs = model.settings.cleanup_timeout ?? DEFAULT_CLEANUP_MS;
      return {
        binds: (point) => wiring.routes.has(point.name),
        permit: (demand, step) => session.permit(demand, step),
        serve: (demand, step) => session.serve(demand, step),
        listen: (point, step) => session.listen(point, step),
        open: (run) => open(session, run, commissioning),
        async close(run, operator) {
          const result = await session.close(run.clock, operator && byHand(operator, run, cleanupMs));
          if (result) run.emit({ type: 'safe_state', ...result });
        },
      };
    },
  };
}

async function open(session: BenchSession, run: RunSession, { signed }: Commissioning): Promise<void> {
  const faults: string[] = [];
  const strangers: string[] = [];
  for (const { error, ...device } of await session.connect(run)) {
    const expected = signed?.devices.find(({ name }) => name === device.name)?.identity;
    if (error) faults.push(error);
    else run.emit({ type: 'device', ...device });
    if (error || expected === undefined || expected === device.identity) continue;
    strangers.push(device.name);
    faults.push(
      `${device.name} is now ${quote(device.identity)}, and was commissioned as ${quote(expected)}. Commission the bench again.`,
    );
  }
  for (const message of await session.recover(run.clock, strangers))
    run.emit({ type: 'incident', outcome: 'done', message });
  if (faults.length > 0) throw new Error(faults.join(' '));
  await session.begin(`Run ${run.id}`, run);
}

function byHand(operator: PointServer, { clock, emit }: RunSession, limitMs: number): SafeStateOptions['byHand'] {
  return async (point, value) => {
    const step = { signal: AbortSignal.timeout(limitMs), clock, text: 'Safe state' };
    const { answer, origin, by } = await operator.serve({ type: 'set', point, value }, step);
    if (answer) emit({ type: 'answer', ...answer, origin, by });
    if (answer?.action === 'Abort') throw new Error(`${by} pressed ${answer.button}.`);
  };
}
