import { type Block, type Expression, leavesOf, requireTime } from '@benchchain/chain';
import type { Value } from '@benchchain/schema';
import { evaluate, type Lookup } from './evaluate.js';
import { type Known, type Provenance, weakest } from './provenance.js';
import type { Session } from './session.js';

/** The state of one run of a block file. */
export class Frame {
  /** The line being carried out. */
  block: Block | undefined;
  /** What the conditions and counts that led to this line rest on. */
  steering: Provenance | undefined;
  readonly variables = new Map<string, Known>();

  constructor(
    readonly session: Session,
    private readonly path: string,
  ) {}

  get place(): string {
    return this.block ? `${this.path}:${this.block.line}` : this.path;
  }

  assign(name: string | undefined, { value, from }: Known): Known {
    const known = { value, from: weakest(from, this.steering) };
    if (name !== undefined) this.variables.set(name, known);
    return known;
  }

  /** Reads each point that the expressions name, once, unless `given` has it. `hint` is for an operator. */
  async look(
    expressions: readonly Expression[],
    { given, hint }: { given?: [string, Known]; hint?: string } = {},
  ): Promise<Lookup & { from: Provenance | undefined }> {
    const points = new Map(given && [given]);
    let from = given?.[1].from;
    for (const leaf of leavesOf(expressions)) {
      if (leaf.op === 'variable') from = weakest(from, this.variables.get(leaf.name)?.from);
      if (leaf.op !== 'point' || points.has(leaf.point.name)) continue;
      const known = await this.session.read(leaf.point, hint && `Read ${leaf.point.name}, for: ${hint}`);
      points.set(leaf.point.name, known);
      from = weakest(from, known.from);
    }
    return {
      variable: (name) => this.variables.get(name)?.value as Value,
      point: (name) => points.get(name)?.value as Value,
      from,
    };
  }

  /** The build has made sure of the type. */
  async value<T extends Value>(expression: Expression, options?: Parameters<Frame['look']>[1]): Promise<Known<T>> {
    const lookup = await this.look([expression], options);
    return { value: evaluate(expression, lookup) as T, from: lookup.from };
  }

  async milliseconds(expression: Expression): Promise<number> {
    return requireTime((await this.value<number>(expression)).value);
  }
}
