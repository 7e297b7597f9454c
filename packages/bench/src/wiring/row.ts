import type { ResolvedPoint } from '@benchchain/chain';
import type { Report } from '@benchchain/checks';
import { didYouMean, type Path, quote } from '@benchchain/schema';
import type { Driver } from '../driver.js';
import { templateReports } from '../values/template.js';
import { conversionReports } from './conversion-reports.js';
import type { Route, WiredDevice, Wiring } from './wiring.js';

export function wireRow(
  wiring: Wiring,
  via: WiredDevice,
  point: ResolvedPoint,
  written: Record<string, unknown>,
  path: Path,
): Route | undefined {
  const { driver } = via;
  const parsed = via.rows.parse(written, path, wiring.reports);
  if (!parsed) return undefined;
  const { before = [] } = parsed.common;
  const routing = before.flatMap(({ device = via.name, send }, index) => {
    const target = device === via.name ? via : routingDevice(wiring, device, [...path, 'before', index]);
    if (target) requireCommands(wiring, target.driver, [send], [...path, 'before']);
    return target ? { via: target, send } : [];
  });
  const route: Route = { point, row: parsed.own, device: via.settings, via, conversion: parsed.common, routing };
  const ofDriver = [...(driver.check?.(route, wiring.point) ?? [])];
  for (const report of [...conversionReports(route), ...withRouting(ofDriver, route)]) {
    const message = `The row of ${point.name}: ${report.message}`;
    wiring.reports.push({ ...report, path: [...path, ...(report.path ?? [])], message });
  }
  return route;
}

function routingDevice({ bench, devices, reports }: Wiring, name: string, path: Path): WiredDevice | undefined {
  const known = Object.keys(bench.devices ?? {});
  // A device's identity is wired with that device, before the ones after it.
  if (!known.includes(name) || path[0] === 'devices') {
    const fix = path[0] === 'devices' ? 'Leave device out.' : didYouMean(name, known, 'Add it to devices.');
    reports.push({ rule: 'unknown-device', path, message: `There is no device ${quote(name)} to route with.`, fix });
  }
  return devices.get(name);
}

/** Routing commands have placeholders too, and a value that one of them sends is not left unsent. */
function withRouting(reports: Report[], { point, routing }: Route): Report[] {
  if (routing.length === 0) return reports;
  const before = routing.map(({ send }) => send).join('\n');
  const own = [...templateReports({ before }, point, point.access === 'set' ? 'set' : 'ask')];
  const isUnsent = (report: Report): boolean => report.rule === 'unused-parameter';
  const sentBefore = (report: Report): boolean =>
    isUnsent(report) && before.includes(report.message.split(' ')[0] as string);
  return [...reports.filter((report) => !sentBefore(report)), ...own.filter((report) => !isUnsent(report))];
}

export function requireCommands({ reports }: Wiring, driver: Driver, commands: string[] | undefined, path: Path): void {
  if (!commands?.length || driver.takesCommands) return;
  const message = `The driver ${quote(driver.name)} takes no commands, so ${path.at(-1)} would do nothing.`;
  reports.push({ rule: 'unknown-key', path, message, fix: 'Set a data point in a step or in safe_state instead.' });
}
