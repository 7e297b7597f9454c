import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { coreOperations, startRun } from '@benchchain/operations';
import { closeIndex, resultsOperations, resultsWorkbenchParts } from '@benchchain/results';
import { systemClock } from '@benchchain/schema';
import { onTestFinished } from 'vitest';
import { onDisk } from '../support/disk.js';
import { PERSON } from '../support/memory.js';
import { workspaceOf } from '../support/workspaces.js';

export const FILES = {
  'benchchain.yaml': 'format: 1\nstation: line-1\n',
  'points/all.yaml': `
- { name: load, access: set, type: number, unit: A }
- { name: output, access: read, type: number, unit: V }
- { name: ripple, access: read, type: number, unit: mV }
`,
  'steps/all.yaml': `
- { kind: action, sentence: "the load draws {current}", does: { type: set, point: load, target: "{current}" } }
- { kind: check, sentence: "the output is {low} to {high} V", does: { type: read, point: output, min: "{low}", max: "{high}" } }
- { kind: check, sentence: "the ripple is at most {most}", does: { type: read, point: ripple, max: "{most}" } }
`,
  'procedures/final.yaml': `name: Final
cases:
  - name: Regulates
    tags: [power]
    steps:
      - action: the load draws <load>
      - check: the output is 3.2 to 3.4 V
    variants: [{ load: 1 A }, { load: 2 A }]
  - name: Is quiet
    steps:
      - check: the ripple is at most 50 mV
`,
  'benches/rig.yaml': 'name: rig\n',
  'benches/model.yaml': `name: model
devices: { model: { driver: sim } }
bindings: { load: { device: model }, output: { device: model, value: 3.3 }, ripple: { device: model, value: 20 } }
`,
  'suites/all.yaml': 'name: All\ncases: [{ procedure: Final }]\n',
  'plans/launch.yaml': 'name: Launch\nsuites: [All]\n',
};

/**
 * A production line in a folder, with a clock that the test moves. `test` puts a unit through it: `readings` gives a
 * point's value, a function for it, or an error to throw.
 */
export function line(files = {}, { start = '2026-03-02T08:00:00Z', ...options } = {}) {
  const folder = workspaceOf({ ...FILES, ...files });
  let now = Date.parse(start);
  let unit = {};
  const benches = {
    async prepare({ mode }) {
      const origin = unit.origin ?? (mode === 'real' ? 'instrument' : 'simulation');
      const settings = {};
      return {
        binds: () => true,
        open: async ({ emit }) =>
          emit({ type: 'device', name: 'meter', driver: 'test', identity: unit.meter ?? 'DMM 1' }),
        close: async () => {},
        listen: async () => {},
        async serve({ type, point, value }) {
          const given = unit[point.name];
          if (given instanceof Error) throw given;
          if (type === 'set') settings[point.name] = value;
          return {
            origin,
            by: 'meter',
            value: typeof given === 'function' ? await given(settings) : (given ?? settings[point.name]),
          };
        },
      };
    },
  };
  // Each look at the clock takes a second, so that whatever happens has a time of its own.
  const clock = { ...systemClock, now: () => (now += 1000) };
  const operations = [...coreOperations, ...resultsOperations(options)];
  const bench = onDisk(folder, { ...resultsWorkbenchParts, operations, benches, clock });
  onTestFinished(() => closeIndex(bench.store));
  const begin = (serial, readings = {}, request = {}) => {
    unit = { output: 3.3, ripple: 20, ...readings };
    return startRun({ ...bench.workbench, actor: PERSON }, { bench: 'rig', serial, ...request });
  };
  return {
    ...bench,
    folder,
    begin,
    test: async (...args) => (await (await begin(...args)).finished).id,
    nextDay() {
      now += 24 * 3_600_000;
    },
    read: (path) => readFileSync(join(folder, path), 'utf8'),
    edit(path, from, to) {
      const text = readFileSync(join(folder, path), 'utf8');
      if (!text.includes(from)) throw new Error(`${path} has no ${from}`);
      writeFileSync(join(folder, path), text.replace(from, to));
    },
  };
}

/** Gives these values in turn, and then the last one again. */
export function inTurn(...values) {
  return () => (values.length > 1 ? values.shift() : values[0]);
}
