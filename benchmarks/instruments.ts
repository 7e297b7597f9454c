import { fork } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { type AddressInfo, connect } from 'node:net';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import ModbusRTU from 'modbus-serial';
import { CLI, median, type Row, runProcess, scratch, times } from './measure.js';

const READS = 20_000;
const PER_CASE = 100;

async function bareSocket({ port }: AddressInfo): Promise<number> {
  const socket = connect({ port, host: '127.0.0.1', noDelay: true });
  await once(socket, 'connect');
  let replied: (volts: number) => void;
  socket.on('data', (reply) => replied(Number(reply.toString())));
  const query = (): Promise<number> =>
    new Promise((resolve) => {
      replied = resolve;
      socket.write('MEAS:VOLT:DC?\n');
    });
  return microsecondsEach(query).finally(() => socket.destroy());
}

async function bareLibrary({ port }: AddressInfo): Promise<number> {
  const client = new ModbusRTU();
  await client.connectTCP('127.0.0.1', { port });
  client.setTimeout(2000);
  return microsecondsEach(() => client.readHoldingRegisters(0, 1)).finally(() => client.close(() => {}));
}

async function microsecondsEach(call: () => Promise<unknown>): Promise<number> {
  const moments: number[] = [];
  for (let count = 0; count < READS; count++) {
    await call();
    moments.push(performance.now());
  }
  return pace(moments);
}

/** Microseconds a read in the median case, so that a busy machine disturbs it little and a case's own costs count. */
function pace(moments: readonly number[]): number {
  const starts = moments.filter((_, index) => index % PER_CASE === 0);
  return (median(starts.slice(1).map((start, index) => start - (starts[index] as number))) * 1000) / PER_CASE;
}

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

/** Microseconds from one reading to the next in a real run, by its own journal: judging and recording are included. */
function throughRun(root: string): number {
  runProcess([CLI, 'run', '--all', '--bench', 'lab', '--json'], root);
  const latest = fs.readdirSync(join(root, 'runs')).sort().at(-1) as string;
  const [{ values }] = JSON.parse(fs.readFileSync(join(root, 'runs', latest, 'series.json'), 'utf8'));
  return pace(values.map(({ t }: { t: number }) => t));
}

/** An SCPI query and a Modbus read through a real run, beside the bare call, on loopback. */
export async function* instrumentRows(rounds = 3): AsyncGenerator<Row> {
  process.env.BENCHCHAIN_DEVICES = scratch();
  const peer = fork(fileURLToPath(new URL('./instrument-peer.ts', import.meta.url)));
  try {
    const [addresses] = (await once(peer, 'message')) as [Record<'scpi' | 'modbus', AddressInfo>];
    const contests = [
      ['scpi', 'SCPI query', 'bare socket', bareSocket, { query: 'MEAS:VOLT:DC?' }],
      ['modbus', 'Modbus read', 'modbus-serial', bareLibrary, { register: '40001', type: 'uint16', unit: 'mV' }],
    ] as const;
    for (const [driver, what, peerName, bare, row] of contests) {
      const root = workspaceFor({ driver, tcp: `127.0.0.1:${addresses[driver].port}` }, row);
      const pairs: [number, number][] = [];
      for (let round = 0; round < rounds; round++) pairs.push([throughRun(root), await bare(addresses[driver])]);
      const [ours, against] = [median(pairs.map(([run]) => run)), median(pairs.map(([, call]) => call))];
      yield {
        what: `${what} through a run`,
        ours: `${ours.toFixed(0)} µs`,
        against: `${against.toFixed(0)} µs, ${peerName}`,
        ratio: `${times(ours / against)} as long`,
        target: '2× at most',
      };
    }
  } finally {
    peer.disconnect();
  }
}
