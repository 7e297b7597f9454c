import { rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { CLI, inTurn, type Row, runProcess, scratch, time, times, type Usage } from './measure.js';
import { workload, writeFeatures, writeFiles, writeWorkspace } from './workload.js';

const require = createRequire(import.meta.url);
const CUCUMBER = join(dirname(require.resolve('@cucumber/cucumber/package.json')), 'bin/cucumber.js');

const TARGETS: Record<number, { check: number; run: number }> = {
  100: { check: 5, run: 3 },
  1000: { check: 10, run: 5 },
  10000: { check: 25, run: 10 },
};

/** `check`, a simulated run and an import, as whole processes beside cucumber-js on the same workload. */
export function* besideCucumber(sizes: readonly number[], rounds: number): Generator<Row> {
  for (const size of sizes) {
    const cases = workload(size);
    const workspace = writeWorkspace(scratch(), cases);
    const features = writeFeatures(scratch(), cases, require.resolve('@cucumber/cucumber'));
    const row = (what: string, ours: Usage, peer: Usage, target: number | undefined): Row => {
      return {
        what: `${what}, ${size} cases`,
        ours: time(ours.ms),
        against: time(peer.ms),
        ratio: `${times(peer.ms / ours.ms)} as fast`,
        target: target ? `${target}×` : '',
      };
    };

    const [check, dryRun] = inTurn(rounds, [
      () => runProcess([CLI, 'check'], workspace),
      () => runProcess([CUCUMBER, '--dry-run'], features),
    ]);
    yield row('`check` against `cucumber-js --dry-run`', check, dryRun, TARGETS[size]?.check);

    const [run, peerRun] = inTurn(rounds, [
      () => {
        rmSync(join(workspace, 'runs'), { recursive: true, force: true });
        return runProcess([CLI, 'run', '--all', '--bench', 'simulated', '--unattended'], workspace);
      },
      () => runProcess([CUCUMBER, '--format', 'message:messages.ndjson'], features),
    ]);
    yield row('`run --all` against cucumber-js with messages', run, peerRun, TARGETS[size]?.run);
    if (size === 10_000) {
      const [ours, peer] = [run, peerRun].map(({ mebibytes }) => `${mebibytes.toFixed(0)} MiB`) as [string, string];
      yield {
        what: 'Peak memory of that run',
        ours,
        against: peer,
        ratio: times(run.mebibytes / peerRun.mebibytes),
        target: '≤ 0.5×',
      };
    }
    if (size === 1000) {
      const empty = (): string => writeFiles(scratch(), { 'benchchain.yaml': 'format: 1\n' });
      const [imported] = inTurn(rounds, [
        () => runProcess([CLI, 'call', 'import_plan', '-'], empty(), JSON.stringify(cases)),
      ]);
      yield row('`import_plan` against `cucumber-js --dry-run`', imported, dryRun, 2);
    }
  }
}
