import type { Model } from '@benchchain/chain';
import type { Context } from '@benchchain/operations';
import { formatReason, isSimulated } from '@benchchain/schema';
import { type Commissioning, commissioningOf, obstaclesOf } from '../commissioning/status.js';
import type { BenchHost } from '../host.js';
import { wireBench } from '../wiring/findings.js';
import type { Wiring } from '../wiring/wiring.js';

export const toolset = 'benches';
const MOST_OBSTACLES = 3;
const LONGEST_OBSTACLE = 300;

export interface BenchState {
  model: Model;
  wiring: Wiring;
  commissioning: Commissioning;
}

export interface BenchOverview {
  name: string;
  description?: string;
  tags?: string[];
  file: string;
  mode: 'simulated' | 'real';
  /** Whether a run could start, as far as can be told without opening a device. */
  ready: boolean;
  obstacles: string[];
  commissioning: Commissioning['state'];
  commissioned_by?: string;
  commissioned_at?: string;
  devices: { name: string; driver: string; calibration_due?: string; identity?: string }[];
  bound_points: number;
}

export async function benchState(name: string, { drivers, machine }: BenchHost, context: Context): Promise<BenchState> {
  const model = await context.store.model();
  const wiring = await wireBench(model.require('bench', name).definition, drivers, model);
  return { model, wiring, commissioning: commissioningOf(wiring, model, context, machine) };
}

export function overviewOf({ model, wiring, commissioning }: BenchState, { clock }: Context): BenchOverview {
  const { name, description, tags, devices = {}, bindings = {} } = wiring.bench;
  const obstacles = obstaclesOf(wiring, model, commissioning, clock);
  const { state, signed } = commissioning;
  return {
    name,
    description,
    tags,
    file: model.require('bench', name).file,
    mode: isSimulated(wiring.bench) ? 'simulated' : 'real',
    ready: obstacles.length === 0,
    obstacles: obstacles.slice(0, MOST_OBSTACLES).map((reason) => formatReason(reason).slice(0, LONGEST_OBSTACLE)),
    commissioning: state,
    commissioned_by: signed?.by,
    commissioned_at: signed?.at,
    devices: Object.entries(devices).map(([device, { driver }]) => ({
      name: device,
      driver,
      calibration_due: wiring.devices.get(device)?.calibration_due,
      identity: signed?.devices.find((probed) => probed.name === device)?.identity,
    })),
    bound_points: Object.keys(bindings).length,
  };
}

export function overviewText(bench: BenchOverview): string {
  const { name, mode, ready, obstacles, commissioning, commissioned_by, commissioned_at, bound_points } = bench;
  const signed = commissioning === 'commissioned' ? `, commissioned by ${commissioned_by} at ${commissioned_at}` : '';
  const devices = bench.devices.map((device) => `${device.name} (${device.driver})`).join(', ') || 'none';
  return [
    `${name}: ${mode}, ${ready ? 'ready' : 'not ready'}${signed}. Devices: ${devices}. Points bound: ${bound_points}.`,
    ...obstacles.map((obstacle) => `  ${obstacle}`),
  ].join('\n');
}
