import type { Block, Expression } from '@benchchain/chain';
import { type Bounds, isNumberType, type RunEvent, type Value, type ValueType } from '@benchchain/schema';
import { boundsOf, evaluate, type Lookup } from '../blocks/evaluate.js';
import type { Known } from '../blocks/provenance.js';
import type { Demand } from '../point-server.js';
import { attempt, pointsIn, readingsFor } from './conditions.js';
import { fitted } from './plain.js';
import { samplesFor } from './samples.js';
import { type Domain, isWithin } from './scalars.js';
import type { Answer, Player } from './trial.js';

/** One thing that the unit could do differently: a reading, or how late it responds. */
export interface Knob {
  key: string;
  /** The line and point. A knob that is not set takes the value of the turn before at the same site. */
  site: string;
  type: ValueType;
  domain: Domain;
  value: Value;
}

/** A value that a check judged, or that an `if` decided by. */
export interface Observation {
  block: Block;
  key: string;
  type: ValueType;
  bounds: Bounds;
  value: Value;
  /** The runner's verdict on a check. */
  passed?: boolean;
  /** How many knobs came before it. */
  knobs: number;
}

export type Settings = ReadonlyMap<string, Value>;

/** Plays the unit for one run of a block file, by the settings of its knobs, and notes what was judged. */
export class BlockPlayer implements Player {
  readonly knobs: Knob[] = [];
  readonly observations: Observation[] = [];
  /** The bodies that the step's inputs alone rule out. */
  readonly ruledOut = new Set<readonly Block[]>();
  /** Lines entered and demands served. */
  cost = 0;
  readonly #turns = new Map<Block, number>();
  readonly #latest = new Map<string, Knob>();
  readonly #polls = new Map<string, number>();
  #block!: Block;
  #variable!: Lookup['variable'];

  constructor(readonly settings: Settings) {}

  get #key(): string {
    return `${this.#block.line}#${this.#turns.get(this.#block)}`;
  }

  onBlock(block: Block, variables: ReadonlyMap<string, Known>): void {
    this.cost++;
    this.#block = block;
    this.#turns.set(block, (this.#turns.get(block) ?? 0) + 1);
    this.#polls.clear();
    this.#variable = (name) => variables.get(name)?.value as Value;
    if (block.type !== 'if') return;
    const { condition } = block;
    const points = new Map(
      pointsIn(condition).map((point) => [point.name, this.#knob(point.name, point.type, point.range)]),
    );
    let measured = points.size > 0;
    const variable = (name: string): Value => {
      measured ||= variables.get(name)?.from !== undefined;
      return this.#variable(name);
    };
    const lookup = { variable, point: (name: string) => points.get(name) as Value };
    attempt(() => {
      const held = evaluate(condition, lookup);
      if (!measured) this.ruledOut.add(held ? block.otherwise : block.body);
      else if (condition.op !== 'test') this.#observe(condition.type, { expect: true }, held);
      else
        this.#observe(condition.subject.type, boundsOf(condition.limits, lookup), evaluate(condition.subject, lookup));
    });
  }

  onEvent(event: RunEvent): void {
    if (event.type === 'reading' && event.bounds && event.value !== null && this.#block.type === 'check')
      this.#observe(this.#block.subject.type, event.bounds, event.value, event.passed);
  }

  answer(demand: Demand): Answer {
    this.cost++;
    const block = this.#block;
    if (demand.type === 'ask') return { value: demand.prompt.input && this.#knob('', demand.prompt.input.type) };
    if (demand.type === 'set' || demand.type === 'serial') return {};
    const { name, type, range } = demand.point;
    if (demand.type === 'collect') {
      if (block.type !== 'time')
        return fitted(demand, { value: this.#knob(name, { type: 'list', of: type }, range, () => []) });
      const value = (block.where && this.#reading(block.where, true, name)) ?? samplesFor([], type, range)[0];
      const at_ms = this.#knob('', { type: 'number' }, { min: 0, max: demand.windowMs }, () => demand.windowMs);
      return { value: [{ at_ms, value }] };
    }
    const awaited = block.type === 'until' ? block.condition : block.type === 'ramp' ? block.until : undefined;
    if (awaited && pointsIn(awaited).includes(demand.point)) {
      const polls = this.#polls.get(name) ?? 0;
      this.#polls.set(name, polls + 1);
      const late = this.#knob('', { type: 'integer' }, { min: 0 }, () => (block.type === 'ramp' ? 1 : 0)) as number;
      return { value: this.#reading(awaited, polls >= late, name) ?? this.#knob(name, type, range) };
    }
    if (block.type !== 'check') return { value: this.#knob(name, type, range) };
    const passing = { op: 'test', subject: block.subject, limits: block.limits, type } as const;
    return { value: this.#knob(name, type, range, () => this.#reading(passing, true, name)) };
  }

  #reading(condition: Expression, wanted: boolean, point: string): Value | undefined {
    return readingsFor(condition, wanted, this.#variable)?.get(point);
  }

  #knob(name: string, type: ValueType, domain: Domain = {}, preset?: () => Value | undefined): Value {
    const [key, site] = [`${this.#key} ${name}`, `${this.#block.line} ${name}`];
    const before = this.#latest.get(site);
    if (before?.key === key) return before.value;
    const carried = this.#block.type === 'check' ? undefined : before?.value;
    const value = this.settings.get(key) ?? carried ?? preset?.() ?? this.#anyValue(type, domain);
    this.#latest.set(site, { key, site, type, domain, value });
    this.knobs.push({ key, site, type, domain, value });
    return value;
  }

  /** Numbers differ from site to site, so that a difference of two readings can be divided by. */
  #anyValue(type: ValueType, domain: Domain): Value {
    if (!isNumberType(type) || type.type === 'integer') return samplesFor([], type, domain)[0] ?? 0;
    const number = 1 + this.#latest.size / 8;
    const { min = (domain.max ?? 0) - 10, max = min + 10 } = domain;
    return isWithin(number, domain) ? number : min + (max - min) / (number + 1);
  }

  #observe(type: ValueType, bounds: Bounds, value: Value, passed?: boolean): void {
    this.observations.push({
      block: this.#block,
      key: this.#key,
      type,
      bounds,
      value,
      passed,
      knobs: this.knobs.length,
    });
  }
}
