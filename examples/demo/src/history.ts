import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { benchchain } from './command.js';
import { PROCEDURE } from './main-job.js';

const UNITS = 12;

/** A model of one unit. The second lot has more ripple. */
function benchOf(unit: number, ripple: number): string {
  return `name: simulated
devices:
  model: { driver: sim, seed: ${unit} }
bindings:
  input_voltage: { device: model }
  load_current: { device: model }
  output_voltage: { device: model, value: 5.01, plus: { load_current: -0.02 }, noise: 0.012 }
  output_ripple: { device: model, value: ${ripple}, noise: 3 }
`;
}

/** Runs the procedure on simulated units, so that the pages have something to show. Gives each outcome. */
export function simulateHistory(workspace: string): string[] {
  mkdirSync(join(workspace, 'benches'), { recursive: true });
  return Array.from({ length: UNITS }, (_, index) => {
    const [lot, ripple] = index < UNITS / 2 ? ['A', 36] : ['B', 51];
    writeFileSync(join(workspace, 'benches/simulated.yaml'), benchOf(index + 1, ripple));
    const unit = ['--serial', `SIM-${101 + index}`, '--label', `lot=${lot}`, '--operator', 'demo'];
    return JSON.parse(benchchain('run', PROCEDURE, '-w', workspace, '--bench', 'simulated', ...unit, '--json')).outcome;
  });
}
