import { fork } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CLI, median, type Row, runProcess, scratch, times } from './measure.js';

const READS = 20_000;
const PER_CASE = 100;
const BARE = fileURLToPath(new URL('./instrument-bare.cjs', import.meta.url));

/** A commissioned workspace whose cases make READS judged reads. */
function workspaceFor(device: object, row: object): string {
  const root = scratch();
  const cases = Array.from({ length: READS / PER_CASE }, (_, index) => ({
    name: `Case ${index}`,
    steps: Array(PER_CASE).fill({ check: 'the output is up' }),
  }));
  const files = {
    'benchchain.yaml': { format: 1 },
    'points/points.yaml': [{ name: 'output', access: 'read', type: 'number', unit: 'V' }],
    'steps/steps.yaml': [
      { kind: 'check', sentence: 'the output is up', does: { type: 'read', point: 'output', min: 3, max: 4 } },
    ],
    'procedures/reads.yaml': { name: 'Reads', cases },
    'benches/lab.yaml': { name: 'lab', devices: { device }, bindings: { output: { device: 'device', ...row } } },
  };
  for (const [path, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    fs.writeFileSync(join(root, path), JSON.stringify(content));
  }
  runProcess([CLI, 'commission', 'lab', '--yes'], root);
  return root;
}

/** Microseconds a read, of all the time that a process takes, and of that from its first read to its last. */
interface Cost {
  process: number;
  reading: number;
}

function costOf(processMs: number, readingMs: number): Cost {
  return { process: (processMs * 1000) / READS, reading: (readingMs * 1000) / READS };
}

function throughRun(root: string): Cost {
  const { ms } = runProcess([CLI, 'run', '--all', '--bench', 'lab', '--json'], root);
  const latest = fs.readdirSync(join(root, 'runs')).sort().at(-1) as string;
  const [{ values }] = JSON.parse(fs.readFileSync(join(root, 'runs', latest, 'series.json'), 'utf8'));
  return costOf(ms, values[READS - 1].t - values[0].t);
}

function bareCalls(driver: string, port: number, root: string): Cost {
  const { ms } = runProcess([BARE, driver, String(port), String(READS)], root);
  return costOf(ms, Number(fs.readFileSync(join(root, 'bare-ms.txt'), 'utf8')));
}

const SPANS = [
  ['reading', 'from the first read to the last, judged and journalled'],
  ['process', 'as a whole process, with start, check and result files'],
] as const;

/** An SCPI query and a Modbus read through a real run, beside the bare call, on loopback. */
export async function* instrumentRows(rounds = 3): AsyncGenerator<Row> {
  process.env.BENCHCHAIN_DEVICES = scratch();
  const peer = fork(fileURLToPath(new URL('./instrument-peer.ts', import.meta.url)));
  try {
    const [addresses] = (await once(peer, 'message')) as [Record<'scpi' | 'modbus', AddressInfo>];
    const contests = [
      ['scpi', 'SCPI query', 'bare socket', { query: 'MEAS:VOLT:DC?' }],
      ['modbus', 'Modbus read', 'modbus-serial', { register: '40001', type: 'uint16', unit: 'mV' }],
    ] as const;
    for (const [driver, what, peerName, row] of contests) {
      const { port } = addresses[driver];
      const root = workspaceFor({ driver, tcp: `127.0.0.1:${port}` }, row);
      const pairs = Array.from({ length: rounds }, () => ({
        run: throughRun(root),
        bare: bareCalls(driver, port, root),
      }));
      for (const [span, words] of SPANS) {
        const ours = median(pairs.map(({ run }) => run[span]));
        const against = median(pairs.map(({ bare }) => bare[span]));
        yield {
          what: `${what}, mean of ${READS} ${words}`,
          ours: `${ours.toFixed(0)} µs`,
          against: `${against.toFixed(0)} µs, ${peerName}`,
          ratio: `${times(ours / against)} as long`,
          target: '2× at most',
        };
      }
    }
  } finally {
    peer.disconnect();
  }
}
