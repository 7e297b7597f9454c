import { type Model, resolverFor } from '@benchchain/chain';
import { Checker, defineRule, type Rule } from '@benchchain/checks';
import { type Bench, type Finding, formatFinding, quote, type Reason } from '@benchchain/schema';
import { type Drivers, driversOf } from '../host.js';
import { pointsOf, type Wiring, wire } from './wiring.js';

const MOST_LISTED = 15;

function ruleOf(wiringOf: (bench: Bench) => Wiring): Rule {
  return defineRule({ code: 'bad-binding', severity: 'error', bench: (bench) => wiringOf(bench).reports });
}

/** A check rule that holds each bench's devices and rows to their drivers' schemas. It opens no device. */
export async function driverRule(drivers: Drivers, model: Model): Promise<Rule> {
  const found = await driversOf(model.all('bench'), drivers, model);
  return ruleOf((bench) => wire(bench, found, pointsOf(resolverFor(model))));
}

export async function wireBench(bench: Bench, drivers: Drivers, model: Model): Promise<Wiring> {
  return wire(bench, await driversOf([bench], drivers, model), pointsOf(resolverFor(model)));
}

export function checkBench(wiring: Wiring, model: Model): Checker {
  const checker = new Checker(model, { rules: [ruleOf(() => wiring)] });
  checker.definition(model.require('bench', wiring.bench.name));
  return checker;
}

/** All that `check` says of a bench. */
export function findingsOf(wiring: Wiring, model: Model): Finding[] {
  return checkBench(wiring, model).findings([]);
}

/** Why no device of a bench can be opened as its file stands. */
export function faultsOf(wiring: Wiring, model: Model): Reason[] {
  const missing = [...wiring.drivers].flatMap(([name, driver]): Reason[] =>
    typeof driver === 'string'
      ? [{ code: 'unavailable', message: `The driver ${quote(name)} is not installed.`, fix: driver }]
      : [],
  );
  const errors = findingsOf(wiring, model).filter(({ severity }) => severity === 'error');
  const found = errors
    .slice(0, MOST_LISTED)
    .map((error): Reason => ({ code: 'findings', message: formatFinding(error) }));
  return [...missing, ...found];
}
