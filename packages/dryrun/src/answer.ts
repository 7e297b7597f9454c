import { matchesPattern } from '@benchchain/chain';
import {
  type Button,
  isNumberType,
  listed,
  type Problem,
  quote,
  toValue,
  treeHazard,
  type Value,
  type ValueType,
} from '@benchchain/schema';
import { type Accepts, describeAccepts, type Question } from './question.js';

/** What someone answers: a value, a button, or both. */
export interface Reply {
  value?: unknown;
  button?: string;
}

/** A reply that fits its question. */
export interface Answer {
  button: Button;
  value?: Value;
  /** The instrument that the operator read was out of range. */
  overload?: boolean;
}

export type ReplyCheck =
  { outcome: 'Accepted'; answer: Answer } | { outcome: 'UnknownButton' | 'InputRequired'; problems: string[] };

type Asked = Pick<Question, 'accepts' | 'buttons'>;

/** The one check that a click, a line typed in the terminal and a remote answer all go through. */
export function checkReply(question: Asked, reply: Reply): ReplyCheck {
  const { accepts, buttons } = question;
  const button = pressed(question, reply);
  if (!button) {
    const expected =
      reply.button === undefined && accepts.type === 'confirm'
        ? describeAccepts(question)
        : `one of the buttons ${listed(buttons.map(({ name }) => name))}`;
    return {
      outcome: 'UnknownButton',
      problems: [
        `Expected ${expected}, got ${quote(reply.button ?? (accepts.type === 'confirm' ? reply.value : undefined))}.`,
      ],
    };
  }
  if (accepts.type === 'confirm' || button.action === 'Abort') return { outcome: 'Accepted', answer: { button } };

  const blank =
    reply.value === undefined || reply.value === null || (typeof reply.value === 'string' && !reply.value.trim());
  if (blank && 'required' in accepts && accepts.required === false) return { outcome: 'Accepted', answer: { button } };
  if (blank) return { outcome: 'InputRequired', problems: [`Expected ${describeAccepts(question)}, got nothing.`] };
  if (accepts.type !== 'occurrences' && isNumberType(accepts) && /^(overload|OL)$/.test(String(reply.value))) {
    return { outcome: 'Accepted', answer: { button, overload: true } };
  }
  const problems: string[] = [];
  const value = valueFor(accepts, reply.value, problems, describeAccepts(question));
  return problems.length > 0
    ? { outcome: 'InputRequired', problems }
    : { outcome: 'Accepted', answer: { button, value } };
}

function pressed({ accepts, buttons }: Asked, { button, value }: Reply): Button | undefined {
  const named = (name: unknown): Button | undefined =>
    buttons.find((candidate) => typeof name === 'string' && candidate.name.toLowerCase() === name.trim().toLowerCase());
  if (button !== undefined) return named(button);
  const onward = buttons.find(({ action }) => action === 'Continue');
  return accepts.type !== 'confirm' || value === 'confirm' ? (onward ?? named(value)) : named(value);
}

function valueFor(
  accepts: Exclude<Accepts, { type: 'confirm' }>,
  given: unknown,
  problems: string[],
  expected: string,
): Value | undefined {
  const type: ValueType =
    accepts.type === 'occurrences'
      ? {
          type: 'list',
          of: {
            type: 'record',
            name: 'occurrence',
            fields: { at_ms: { type: 'number', unit: 'ms' }, value: accepts.of },
          },
        }
      : accepts;
  const misfits: Problem[] = [];
  const value = toValue(type, type.type === 'list' || type.type === 'record' ? unwrapJson(given) : given, misfits);
  problems.push(
    ...misfits.map(({ rule, message, fix }) =>
      rule === 'wrong-type' && fix.startsWith('Give a') ? message : `${message} ${fix}`,
    ),
  );
  if (value === undefined) return undefined;
  if (accepts.type === 'occurrences') {
    for (const [index, { at_ms }] of (value as { at_ms: number }[]).entries()) {
      if (at_ms >= 0 && at_ms <= accepts.window_ms) continue;
      problems.push(
        `[${index}].at_ms: expected 0 to ${accepts.window_ms}, got ${at_ms}. Leave out what came outside that time.`,
      );
    }
    return value;
  }
  const { min = -Infinity, max = Infinity, options, pattern } = accepts;
  const chosen = typeof value === 'string' && (options || pattern) ? value.trim() : value;
  const fits =
    typeof chosen === 'string'
      ? (!options || options.includes(chosen)) && (!pattern || matchesPattern(pattern, chosen))
      : typeof chosen !== 'number' || (chosen >= min && chosen <= max);
  if (!fits) problems.push(`Expected ${expected}, got ${quote(given)}.`);
  return chosen;
}

/** Some clients send a record or a list as JSON text. */
function unwrapJson(given: unknown): unknown {
  try {
    const parsed: unknown = typeof given === 'string' ? JSON.parse(given) : given;
    return treeHazard(parsed) ? given : parsed;
  } catch {
    return given;
  }
}
