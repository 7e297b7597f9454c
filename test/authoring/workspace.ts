import { textOf } from '@benchchain/chain';
import { inMemory } from '../support/memory.js';
import { filesOf } from '../support/workspaces.js';

export const EOL = 'End of line';
export const LOAD = 'Output holds under load';
export const HIGH = 'High line raises no fault';
export const BETWEEN = 'the output is between {low} and {high} V';
export const PROCEDURE_FILE = 'procedures/end-of-line.yaml';

export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);
export const dataUrl = (bytes) => `data:image/png;base64,${Buffer.from(bytes).toString('base64')}`;

/** Added to the converter: a named value that is written in every place where one can be, a block file, a part and a suite. */
export const EXTRAS = {
  'points/modes.yaml': `- name: mode
  access: set_and_read
  type: integer
  values: { idle: 0, eco: 1, boost: 2 }
`,
  'steps/modes.yaml': `# Operating modes.

- kind: action
  sentence: the mode is set to {mode}
  does: { type: set, point: mode, target: "{mode}" }

# Reads the status register.
- kind: check
  sentence: the mode reads {mode} on the {label} display
  does: { type: read, point: mode, expect: "{mode}", text: "Read {label}" } # not cached

- kind: check
  sentence: the unit saves power
  does: { type: read, point: mode, expect: eco }

- kind: setup
  sentence: the probe is attached
  does: { type: ask, text: "Clip the probe on output_voltage. The mode must show 'eco', an eco mode." }

- kind: check
  sentence: the droop in {mode} is at most {most}
  does: { type: blocks, file: droop, with: { wanted: "{mode}", most: "{most}" } }

- kind: check
  sentence: the output meets the datasheet
  does: { type: read, point: output_voltage, limits_from: { characteristic: vout } }
`,
  'local/blocks/droop.blocks': `# Load regulation.
input wanted: like mode
input most: mV
set mode to wanted
read output_voltage as unloaded
set mode to "eco"
check unloaded - output_voltage <= most
check last_fault:detail:severity != "critical"
`,
  'local/scripts/log.js': "export default async (bench) => bench.read('output_voltage');\n",
  'parts/bk33.yaml': 'name: BK33\ncharacteristics:\n  vout: { min: 3.2, typical: 3.3, max: 3.4, unit: V, page: 4 }\n',
  'suites/smoke.yaml': `name: Smoke\ncases:\n  - { procedure: Modes, name: Each mode }\n`,
  'benches/modes.yaml': `name: modes
devices:
  model: { driver: sim }
bindings:
  mode: { device: model, value: eco }
  input_voltage: { device: model }
  output_voltage: { device: model, follows: input_voltage }
safe_state:
  - { point: mode, target: eco }
`,
  'procedures/modes.yaml': `# Covers section 4.
name: Modes
before_each:
  - action: the mode is set to eco # the power-on mode
cases:
  - name: Each mode
    steps:
      - action: the mode is set to <mode>
      - check: the mode reads <mode> on the <label> display
    variants:
      - { mode: eco, label: eco }
      - { mode: boost, label: front }

  # Whole sentences in cells.
  - name: Mixed
    before:
      - setup: the probe is attached
    steps:
      - check: <what> # varies
    variants:
      - { what: the unit saves power }
      - { what: the mode reads eco on the rear display }
      - { what: the output is between 3 and 4 V }

  - name: Droop
    steps:
      - check: the droop in eco is at most 50 mV
      - check: the output meets the datasheet
`,
};

/** The extended converter in memory. `files` gives what it holds now. */
export function workspace(more = {}, parts = {}) {
  const original = { ...filesOf(), ...EXTRAS, ...more };
  const bench = inMemory(original, parts);
  const files = () => Object.fromEntries([...bench.store.contents].map(([path, content]) => [path, textOf(content)]));
  return { ...bench, original, files };
}

/** The text of a refusal. Fails where the call goes through. */
export function refusal(call) {
  return call.then(
    (answer) => Promise.reject(new Error(`Not refused: ${JSON.stringify(answer)}`)),
    (error) => (error.name === 'Refusal' ? error.message : Promise.reject(error)),
  );
}
