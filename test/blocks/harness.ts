import { Model, resolveProcedure, resolverFor } from '@benchchain/chain';
import { forEachStep, RunRecorder, runProcedures } from '@benchchain/runner';
import { virtualClock } from '@benchchain/schema';
import { filesOf } from '../support/workspaces.js';

const POINTS = [
  { name: 'input_current', access: 'read', type: 'number', unit: 'mA' },
  { name: 'duty', access: 'set_and_read', type: 'number', unit: '%' },
  { name: 'status', access: 'read', type: 'integer', range: { min: 0, max: 255 } },
  { name: 'state', access: 'set_and_read', type: 'integer', values: { off: 0, running: 1, tripped: 2 } },
  { name: 'label', access: 'read', type: 'text' },
  { name: 'cells', access: 'read', type: 'number', unit: 'V', list: true },
  { name: 'level', access: 'read', type: 'number', unit: 'dBm' },
  { name: '3v3-rail', access: 'read', type: 'number', unit: 'V', range: { min: 0, max: 5 } },
];

/** The buck converter with more points, and these files. A file that is no text is written as JSON, which is YAML. */
export function filesWith(files = {}) {
  const all = Object.entries({ 'points/more.yaml': POINTS, ...files });
  return {
    ...filesOf(),
    ...Object.fromEntries(all.map(([path, it]) => [path, typeof it === 'string' ? it : JSON.stringify(it)])),
  };
}

export const modelWith = (files) => Model.fromFiles(filesWith(files));

export const build = (source) =>
  resolverFor(modelWith({ 'local/blocks/b.blocks': source })).program('local/blocks/b.blocks');

/** A procedure "P" of one case, with a step for each `[kind, does]`. */
export function stepsFiles(steps, files = {}) {
  return {
    'steps/test.yaml': steps.map(([kind, does], index) => ({ kind, sentence: `step ${index + 1}`, does })),
    'procedures/p.yaml': {
      name: 'P',
      cases: [{ name: 'C', steps: steps.map(([kind], index) => ({ [kind]: `step ${index + 1}` })) }],
    },
    ...files,
  };
}

export function blocksFiles(source, { kind = 'check', inputs } = {}) {
  return stepsFiles([[kind, { type: 'blocks', file: 'b', with: inputs }]], { 'local/blocks/b.blocks': source });
}

export function resolved(files, name = 'P') {
  const model = modelWith(files);
  return resolveProcedure(resolverFor(model), model.get('procedure', name));
}

/** Gives its values one after the other, and then the last for ever. */
export function inTurn(...values) {
  return () => (values.length > 1 ? values.shift() : values[0]);
}

/**
 * Runs "P" on a unit that is given by point name: a value, or a function of what was set, the time and the demand.
 * `served` adds to what is served for a point, such as another origin.
 */
export async function run(files, unit = {}, { served = {}, clock = virtualClock(), ...options } = {}) {
  const held = {};
  const log = [];
  const events = [];
  const recorder = new RunRecorder({ id: 'test' });
  const server = {
    listen: async (point) => void log.push(`listen ${point.name}`),
    async serve(demand, context) {
      const name = demand.point?.name ?? demand.type;
      log.push(demand.type === 'set' ? `set ${name} ${demand.value}` : `${demand.type} ${demand.prompt?.text ?? name}`);
      if (demand.type === 'set') held[name] = demand.value;
      const value =
        typeof unit[name] === 'function'
          ? await unit[name]({ ...held, now: clock.now(), demand, context })
          : unit[name];
      return { value, origin: 'instrument', by: 'bench', ...served[name] };
    },
  };
  const emit = (event) => {
    events.push(event);
    recorder.add(event);
  };
  await runProcedures([resolved(files)], { server, mode: 'real', clock, emit, ...options });
  emit({ type: 'run_finished' });
  const steps = [];
  forEachStep(recorder.record, (step) => steps.push(step));
  const readings = events.filter(({ type }) => type === 'reading');
  const { outcome, procedures } = recorder.record;
  return {
    outcome,
    cases: procedures[0].cases,
    steps,
    outcomes: steps.map((step) => step.outcome),
    message: steps.find((step) => step.message)?.message,
    readings,
    log,
    clock,
  };
}
