import * as bench from './bench-blocks.js';
import * as control from './control-blocks.js';
import type { LineReader } from './line-reader.js';
import type { Instruction } from './plan.js';
import * as values from './value-blocks.js';

/** One way to write a line. Its first word is the block's keyword; `[...]` may be left out. */
export interface BlockForm {
  form: string;
  does: string;
}

type Entry = [build: (reader: LineReader) => Instruction | undefined, ...forms: [form: string, does: string][]];

const ENTRIES: Entry[] = [
  [
    values.input,
    ['input NAME: TYPE', 'A value from the step\'s "with". TYPE: a unit, number, integer, boolean, text, like POINT'],
  ],
  [bench.set, ['set POINT to VALUE', 'Sets a point']],
  [bench.read, ['read POINT as NAME', 'Reads a point into a variable']],
  [bench.request, ['request POINT [with KEY = VALUE, ...] [as NAME]', 'Makes a request']],
  [
    bench.wait,
    ['wait TIME', 'Waits'],
    [
      'wait until CONDITION timeout TIME [every TIME] [as NAME]',
      'Polls, or fails. NAME: time since the last set, request or ask began',
    ],
    [
      'wait until POINT is stable within VALUE for TIME timeout TIME [every TIME] [as NAME]',
      'Polls until max minus min stays that small, or fails. NAME: the last reading',
    ],
  ],
  [bench.average, ['average POINT over COUNT readings [every TIME] as NAME', 'The mean']],
  [bench.listen, ['listen to POINT', 'Starts hearing events. Put it before the stimulus']],
  [bench.collect, ['collect POINT for TIME as NAME', 'The list of events from listen until TIME from now']],
  [
    bench.time,
    [
      'time POINT [where CONDITION] timeout TIME as NAME',
      'Time from the stimulus to the first event, or fails. After where, POINT is one event',
    ],
  ],
  [
    bench.ramp,
    [
      'ramp POINT from VALUE to VALUE step VALUE [every TIME] [until CONDITION [as NAME]]',
      'Steps a point; fails if CONDITION never holds. NAME: the level at which it came to hold',
    ],
  ],
  [control.repeat, ['repeat COUNT times [as NAME]', 'A loop, up to "end". NAME counts from 1']],
  [
    control.forEach,
    ['for NAME in VALUE, VALUE, ...', 'A loop, up to "end"'],
    ['for NAME from VALUE to VALUE step VALUE', 'A sweep, up to "end"'],
  ],
  [control.branch, ['if CONDITION', 'Up to "end", with "else if CONDITION" and "else"']],
  [(reader) => values.assignment(reader, 'let'), ['let NAME = VALUE [in UNIT]', 'Makes or changes a variable']],
  [
    (reader) => values.assignment(reader, 'record'),
    ['record NAME = VALUE [in UNIT]', 'As let, and records it without judging'],
  ],
  [values.check, ['check VALUE COMPARISON', 'Records and judges a measured value. Also: check [not] BOOLEAN']],
  [
    values.ask,
    ['ask "TEXT" [for number [in UNIT]|text|yes_no as NAME]', 'Instructs or asks the operator. TEXT may hold {NAME}'],
  ],
];

/** Every block, as `list_blocks` and the messages of a build show it. */
export const BLOCK_FORMS: readonly BlockForm[] = ENTRIES.flatMap(([, ...forms]) =>
  forms.map(([form, does]) => ({ form, does })),
);

export const BLOCKS_BY_KEYWORD = new Map(
  ENTRIES.map(([build, ...forms]) => {
    const usage = `Write: ${forms.map(([form]) => form).join('; or: ')}`;
    return [forms[0]?.[0].split(' ')[0] as string, { build, usage }];
  }),
);

/** What holds for every block. */
export const BLOCK_RULES: readonly string[] = [
  'One block a line; # starts a comment. A variable made in a body ends with it.',
  'VALUE: 3.3 V, 0x1F, true, "text", "named value", a variable, or a POINT (read once a line); record:field; + - * / ( ). Odd names go in backticks.',
  'Every number but 0 needs its unit. V * A is W; a ratio "in %" needs no * 100.',
  'Functions: abs round sqrt log10 min max mean count(list) bit(x, n) bits(x, low, high).',
  'COMPARISON: < <= > >= = != VALUE; between A and B; within TOLERANCE of NOMINAL; matches "regex"; contains VALUE. On a list the others ask it of every entry, so use min or max for "any". CONDITION: those, with and, or, not.',
  'A check step that reaches no check is an error. An assistant may not ask yes_no, or let an answer decide a check.',
];

export const BLOCK_EXAMPLE = `input load: A
input most: %
set load_current to 0
read output_voltage as idle
set load_current to load
average output_voltage over 8 readings as loaded
let droop = (idle - loaded) / idle in %
check droop <= most
`;
