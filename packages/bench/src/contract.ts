import assert from 'node:assert/strict';
import { Model, resolverFor } from '@benchchain/chain';
import { Bench, formatReason, monotonicClock, parseOrRefuse, toValue, virtualClock } from '@benchchain/schema';
import type { Driver } from './driver.js';
import type { Machine } from './session/machine.js';
import { BenchSession } from './session/session.js';
import { pointsOf, wire } from './wiring/wiring.js';

/** A device for one test, real or a stand-in, and rows for three numbers on it. */
export interface ContractDevice {
  /** The device's keys, besides `driver` and `timeout`. */
  device: Record<string, unknown>;
  rows: {
    /** Can be set, and reads back what was set. */
    level: Record<string, unknown>;
    /** Reads 42. */
    answer: Record<string, unknown>;
    /** Reads 7, but only after `LATE_REPLY_MS`, or never. */
    late: Record<string, unknown>;
  };
  /** Takes the device away, as if its cable were pulled. Only a simulation goes without. */
  unplug?(): unknown;
  close?(): unknown;
}

export interface ContractCase {
  name: string;
  run(): Promise<void>;
}

/** How long the row `late` should take: longer than the suite waits for it. */
export const LATE_REPLY_MS = 400;

const POINTS = ['level', 'answer', 'late'].map((name) => ({
  name,
  access: name === 'level' ? 'set_and_read' : 'read',
  type: 'number',
}));
const UNSHARED: Machine = {
  workspace: '',
  claim: () => ({ flagFile: '', flag: () => undefined, setFlag() {}, release() {} }),
};

interface Subject {
  read(point: string, signal?: AbortSignal): Promise<unknown>;
  set(value: number, signal?: AbortSignal): Promise<unknown>;
  reopen(): Promise<void>;
  unplug: ContractDevice['unplug'];
}

const CASES: Record<string, (subject: Subject) => Promise<void>> = {
  async 'reads a value'({ read }) {
    assert.equal(await read('answer'), 42);
  },
  async 'reads back what was set'({ read, set }) {
    for (const value of [12, 0, 5]) {
      await set(value);
      assert.equal(await read('level'), value);
    }
  },
  async 'gives each of several calls its own answer'({ read, set }) {
    await set(5);
    assert.deepEqual(await Promise.all([read('answer'), read('level'), read('answer')]), [42, 5, 42]);
  },
  async 'never answers a call with the late reply to an earlier one'({ read }) {
    await assert.rejects(read('late', AbortSignal.timeout(LATE_REPLY_MS / 4)));
    const deadline = performance.now() + LATE_REPLY_MS * 1.5;
    do assert.equal(await read('answer').catch(() => 42), 42);
    while (await monotonicClock.sleep(20).then(() => performance.now() < deadline));
  },
  async 'still takes a set after a call was stopped, as the safe state needs'({ read, set }) {
    await set(12);
    await assert.rejects(read('late', AbortSignal.timeout(LATE_REPLY_MS / 4)));
    await set(0);
    assert.equal(await read('level'), 0);
  },
  async 'can be opened again once it is closed'({ read, reopen }) {
    await reopen();
    assert.equal(await read('answer'), 42);
  },
  async 'gives no value once the device has gone'({ read, unplug }) {
    assert.equal(await read('answer'), 42);
    await unplug?.();
    await assert.rejects(read('answer', AbortSignal.timeout(LATE_REPLY_MS)));
  },
};

/** What every driver must do, as cases for any test runner: `for (const { name, run } of cases) test(name, run)`. */
export function driverContract(driver: Driver, start: () => ContractDevice | Promise<ContractDevice>): ContractCase[] {
  const cases = Object.entries(CASES).filter(([name]) => !(driver.simulated && name.endsWith('has gone')));
  return cases.map(([name, check]) => ({
    name,
    async run() {
      const given = await start();
      const { subject, close } = subjectOf(driver, given);
      try {
        await subject.reopen();
        await check(subject);
      } finally {
        await close();
        await given.close?.();
      }
    },
  }));
}

function subjectOf(
  driver: Driver,
  { device, rows, unplug }: ContractDevice,
): { subject: Subject; close(): Promise<unknown> } {
  const bindings = Object.fromEntries(
    Object.entries(rows).map(([point, row]) => [point, { ...row, device: 'device' }]),
  );
  const bench = parseOrRefuse(Bench, {
    name: 'contract',
    devices: { device: { timeout: '10 s', ...device, driver: driver.name } },
    bindings,
  });
  const point = pointsOf(resolverFor(Model.fromFiles({ 'points/contract.yaml': JSON.stringify(POINTS) })));
  const wiring = wire(bench, new Map([[driver.name, driver]]), point);
  const clock = driver.simulated ? virtualClock() : monotonicClock;
  const caller = (signal = new AbortController().signal) => ({ signal, clock });
  const named = (name: string) => point(name) ?? assert.fail(`There is no point ${name}.`);
  let session = new BenchSession(wiring, UNSHARED);
  const subject: Subject = {
    unplug,
    set: (value, signal) => session.serve({ type: 'set', point: named('level'), value }, caller(signal)),
    async read(name, signal) {
      const served = await session.serve({ type: 'read', point: named(name) }, caller(signal));
      return toValue(named(name).type, served.value, []) ?? assert.fail(`${name} gave no number, but ${served.raw}.`);
    },
    async reopen() {
      const errors = wiring.reports.filter(({ severity }) => severity !== 'warning');
      assert.deepEqual(
        errors.map(({ message, fix }) => formatReason({ code: 'invalid', message, fix })),
        [],
      );
      await session.close(clock);
      session = new BenchSession(wiring, UNSHARED);
      assert.deepEqual(
        (await session.connect(caller())).flatMap(({ error }) => error ?? []),
        [],
      );
    },
  };
  return { subject, close: () => session.close(clock) };
}
