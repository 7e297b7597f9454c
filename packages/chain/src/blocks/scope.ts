import { quote } from '@benchchain/schema';
import { fault, LineFault } from './fault.js';
import { type BlockType, type Expression, leavesOf } from './plan.js';

/** Where a value can come from: a data point, the operator, or whatever another variable came from. */
export type Source = 'point' | 'operator' | Variable;

export interface Variable {
  name: string;
  line: number;
  /** Undefined where the line that made it did not build. */
  type: BlockType | undefined;
  sources: Set<Source>;
  used: boolean;
  /** An input, or the variable of a loop. */
  fixed: boolean;
  /** It was given a value with a factor of 100 in it. */
  hundredfold?: boolean;
}

/** The file itself, or the body of a loop or an `if`. */
interface Level {
  variables: Map<string, Variable>;
  /** What decides whether, and how often, this level runs. */
  steering: Source[];
  changes: string[];
  listening: Set<string>;
}

/** The variables in reach at a line. One that is made in a body ends with that body. */
export class Scope {
  readonly all: Variable[] = [];
  readonly #levels: Level[] = [];

  constructor() {
    this.enter([], []);
  }

  get steering(): Source[] {
    return this.#levels.flatMap((level) => level.steering);
  }

  get names(): string[] {
    return this.#levels.flatMap((level) => [...level.variables.keys()]);
  }

  /** `changes` is filled with the variables from outside that are assigned before `leave`. */
  enter(steering: Source[], changes: string[]): void {
    this.#levels.push({ variables: new Map(), steering, changes, listening: new Set() });
  }

  leave(): void {
    this.#levels.pop();
  }

  find(name: string): Variable | undefined {
    return this.#levels.find((level) => level.variables.has(name))?.variables.get(name);
  }

  use(name: string): (Expression & { op: 'variable' }) | undefined {
    const variable = this.find(name);
    if (!variable) return undefined;
    variable.used = true;
    if (!variable.type) throw new LineFault();
    return { op: 'variable', name, type: variable.type, hundredfold: variable.hundredfold };
  }

  /** Makes a variable, or gives a new value to the one that has this name. */
  assign(name: string, line: number, type: BlockType | undefined, sources: Source[], fixed = false): Variable {
    let variable = this.find(name);
    if (variable && (fixed || variable.fixed))
      fault('duplicate-name', `${quote(name)} got its value at line ${variable.line}.`, 'Choose another name.');
    if (!variable) {
      variable = { name, line, type, sources: new Set(), used: false, fixed };
      this.all.push(variable);
      this.#levels.at(-1)?.variables.set(name, variable);
    }
    const home = this.#levels.findIndex((level) => level.variables.has(name));
    for (const { changes } of this.#levels.slice(home + 1)) if (!changes.includes(name)) changes.push(name);
    for (const source of [...sources, ...this.steering]) variable.sources.add(source);
    return variable;
  }

  listen(point: string): void {
    this.#levels.at(-1)?.listening.add(point);
  }

  listensTo(point: string): boolean {
    return this.#levels.some((level) => level.listening.has(point));
  }

  sourcesOf(...expressions: Expression[]): Source[] {
    return leavesOf(expressions).flatMap((leaf): Source | Source[] =>
      leaf.op === 'point' ? 'point' : (leaf.op === 'variable' && this.find(leaf.name)) || [],
    );
  }
}

/** Follows variables to their ends. Call it once the file is read, since a loop carries values to earlier lines. */
export function rootsOf(sources: readonly Source[]): Set<Source> {
  const all = new Set(sources);
  for (const source of all) if (typeof source !== 'string') for (const earlier of source.sources) all.add(earlier);
  return all;
}
