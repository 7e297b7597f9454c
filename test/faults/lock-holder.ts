import { writeSync } from 'node:fs';
import { applyChange, createWorkbench } from '@benchchain/operations';
import { Workspace } from '@benchchain/workspace';

// A process of the lock trials: `add` raises a counter by one, and `hold` stops itself while it has the lock.
const [root, job] = process.argv.slice(2);
const actor = { kind: 'person', name: job, role: 'author', channel: 'sdk' };
writeSync(1, 'started\n');
await applyChange({ ...createWorkbench({ store: new Workspace(root) }), actor }, { operation: job }, (draft) => {
  const count = Number(draft.readText('counter.txt'));
  if (job === 'hold') {
    writeSync(1, 'holding\n');
    process.kill(process.pid, 'SIGSTOP');
  }
  draft.writeFile('counter.txt', String(count + 1));
});
