import * as z from 'zod';
import { criteriaKeys } from './criteria.js';
import { LIMITS } from './limits.js';
import { describable, Flag, Identifier, Literal, listOf, mapOf, Scalar, Title } from './scalars.js';

export const STEP_KINDS = ['setup', 'action', 'check'] as const;
export const StepKind = z.enum(STEP_KINDS);
export type StepKind = z.infer<typeof StepKind>;

export const Button = z.strictObject({ name: Title, action: z.enum(['Continue', 'Pass', 'Fail', 'Abort']) });
export type Button = z.infer<typeof Button>;

/** Repeats a read or request until its criteria hold, for at most `within`. */
const polling = { within: Scalar.optional(), every: Scalar.optional() };

const SetPoint = z.strictObject({ type: z.literal('set'), point: Identifier, target: Literal });

const Read = z.strictObject({
  type: z.literal('read'),
  point: Identifier,
  /** Shown where an operator serves the point. */
  text: z.string().optional(),
  ...polling,
  ...criteriaKeys,
});

const Request = z.strictObject({
  type: z.literal('request'),
  point: Identifier,
  parameters: mapOf(Literal).optional(),
  ...polling,
  ...criteriaKeys,
});

const Collect = z.strictObject({ type: z.literal('collect'), point: Identifier, for: Scalar, ...criteriaKeys });

const Ask = z.strictObject({
  type: z.literal('ask'),
  text: z.string().min(1),
  answer: z.enum(['confirm', 'yes_no', 'number', 'text', 'choice']).optional(),
  title: z.string().optional(),
  unit: Title.optional(),
  options: listOf(Scalar).optional(),
  /** What the input control takes. Unlike criteria, these turn an answer back and judge nothing. */
  input: z
    .strictObject({
      required: Flag.optional(),
      min: Scalar.optional(),
      max: Scalar.optional(),
      default: Scalar.optional(),
    })
    .optional(),
  buttons: listOf(Button).optional(),
  default_button: Title.optional(),
  /** After this time the default button is pressed. */
  timeout: Scalar.optional(),
  video: z.string().optional(),
  ...criteriaKeys,
});

const Serial = z.strictObject({ type: z.literal('serial'), text: z.string().optional(), pattern: Scalar.optional() });

const Wait = z.strictObject({ type: z.literal('wait'), for: Scalar });

/** Runs `local/blocks/<file>.blocks`, with a value for each of its inputs. */
const Blocks = z.strictObject({ type: z.literal('blocks'), file: Title, with: mapOf(Literal).optional() });

/** Runs `local/scripts/<file>`, a module that a person wrote. It can reach only the points that are listed. */
const Script = z.strictObject({
  type: z.literal('script'),
  file: Title,
  points: listOf(Identifier).optional(),
  with: mapOf(Scalar).optional(),
  /** How long it may go on without a call to the bench. */
  timeout: Scalar.optional(),
});

export const Does = z.discriminatedUnion('type', [SetPoint, Read, Request, Collect, Ask, Serial, Wait, Blocks, Script]);
export type Does = z.infer<typeof Does>;
export type DoesOf<T extends Does['type']> = Extract<Does, { type: T }>;

export const Sentence = z.string().trim().min(1).max(LIMITS.sentenceLength);

/** A sentence and what it does. It belongs to every test case that uses it. */
export const Step = z.strictObject({
  kind: StepKind,
  sentence: Sentence,
  ...describable,
  does: Does,
  /** A file under `local/pictures/`, shown with the prompt. */
  picture: z.string().optional(),
  /** A person's word that this instruction may be confirmed by nobody in a real run. */
  unattended: Flag.optional(),
});
export type Step = z.infer<typeof Step>;
