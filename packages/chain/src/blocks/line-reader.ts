import { closest, didYouMean, isNumberType, listed, own, quote, unknownField } from '@benchchain/schema';
import type { ResolvedPoint } from '../action.js';
import { allows, type Library, type PointUse } from '../resolve/action.js';
import { fault, LineFault } from './fault.js';
import type { BlockType, Expression, Program, Referent } from './plan.js';
import type { Scope } from './scope.js';
import { Cursor, type Token } from './tokens.js';
import { constant, convertTo } from './typing.js';

const BLOCKS_BY_ACCESS = {
  set: 'set or ramp',
  read: 'read',
  set_and_read: 'set or read',
  request: 'request',
  events: 'listen to, and then collect or time',
};

/** Gives the names on one line their meaning, and notes in the program what they mention. */
export class LineReader extends Cursor {
  /** The events point whose name stands for one occurrence, as it does after `where`. */
  occurrence: ResolvedPoint | undefined;
  /** Brackets that are open. */
  depth = 0;
  readonly #texts = new Map<Expression, Token>();

  constructor(
    source: string,
    readonly line: number,
    readonly scope: Scope,
    readonly program: Program,
    readonly library: Pick<Library, 'point' | 'model'>,
  ) {
    super(source);
  }

  mention(referent: Referent, { start, end }: Token): void {
    this.program.mentions.push({ referent, line: this.line, start, end });
  }

  warn(rule: string, message: string, fix: string): void {
    this.program.findings.push({ rule, severity: 'warning', file: this.program.path, line: this.line, message, fix });
  }

  isPoint(name: string): boolean {
    return this.library.model.get('point', name) !== undefined;
  }

  anyPoint(token: Token = this.name('a data point')): ResolvedPoint {
    this.mention({ point: token.text }, token);
    const point = this.library.point(token.text);
    if ('access' in point) return point;
    const dashed = this.source[token.end] === '-' ? ' A name with "-" in it goes in backticks.' : '';
    return fault('unknown-point', point.message, point.fix + dashed);
  }

  point(use: PointUse, token?: Token): ResolvedPoint {
    const point = this.anyPoint(token);
    if (!allows(point.access, use)) {
      const message = `${quote(point.name)} has access ${point.access}, so this line cannot ${use} it.`;
      fault('wrong-access', message, `Use it with ${BLOCKS_BY_ACCESS[point.access]}.`);
    }
    const { uses } = this.program;
    if (!uses.some((known) => known.point === point && known.use === use)) uses.push({ point, use });
    return point;
  }

  /** A variable, or else a data point, which is then read. */
  named(token: Token): Expression {
    const { scope, occurrence } = this;
    const variable = token.kind === 'word' && scope.use(token.text);
    if (variable) return variable;
    if (token.kind === 'word' && !this.isPoint(token.text)) {
      const message = `There is no variable or data point ${quote(token.text)} here.`;
      const ended = scope.all.find(({ name }) => name === token.text);
      if (ended)
        fault(
          'unknown-name',
          message,
          `The one of line ${ended.line} ended with its body; give it a value before that.`,
        );
      const near = closest(token.text, scope.names);
      if (near) fault('unknown-name', message, `Did you mean ${quote(near)}?`);
    }
    if (occurrence && token.text !== occurrence.name)
      fault('wrong-access', 'No point is read after where.', 'Read it into a variable first.');
    const point = this.point(occurrence ? 'collect' : 'read', token);
    return { op: 'point', point, type: point.type };
  }

  /** Follows `:field` as often as it is written. */
  fields(start: Expression): Expression {
    let of = start;
    while (this.take(':')) {
      const token = this.peek()?.kind === 'word' ? this.next() : this.name('a field');
      const record = of.type.type === 'list' ? of.type.of : of.type;
      if (record.type !== 'record')
        fault('wrong-type', `Only a record has a field ${quote(token.text)}.`, 'Take the field out.');
      this.mention({ record_type: record.name, field: token.text }, token);
      const type = own(record.fields, token.text);
      if (!type) throw new LineFault(unknownField(record, token.text));
      const many = of.type.type === 'list' && type.type !== 'list';
      of = { op: 'field', of, name: token.text, type: many ? { type: 'list', of: type } : type };
    }
    return of;
  }

  textConstant(): Expression {
    const token = this.text();
    const expression = constant(token.text, { type: 'text' });
    this.#texts.set(expression, token);
    return expression;
  }

  /** As `convertTo`, where text in quotes may also be one of the type's named values. */
  fit(expression: Expression, type: BlockType): Expression {
    const token = this.#texts.get(expression);
    if (!token || !isNumberType(type) || !type.values) return convertTo(expression, type);
    const names = Object.keys(type.values);
    this.mention({ values: type.values, value: token.text }, token);
    const fix = didYouMean(token.text, names, `Write one of ${listed(names)}.`);
    const value =
      own(type.values, token.text) ?? fault('unknown-value', `No value is named ${quote(token.text)}.`, fix);
    return constant(value, type);
  }
}
