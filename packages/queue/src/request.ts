import { ALL_KINDS, Identifier, Title } from '@benchchain/schema';
import * as z from 'zod';

const LONGEST_TEXT = 2_000;

export const RequestText = z.string().trim().min(1).max(LONGEST_TEXT);

/** A definition or a test case that a request is about. */
export const RequestSubject = z.strictObject({
  kind: z.enum([...ALL_KINDS, 'case']),
  name: RequestText,
  procedure: Title.optional(),
});
export type RequestSubject = z.infer<typeof RequestSubject>;

export const NewRequest = z.strictObject({
  /** Open-ended: a kind that nobody has declared shows under its own name. */
  kind: Identifier.default('task'),
  /** The line that the assistant gets. */
  task: RequestText,
  note: RequestText.optional(),
  /** Where it came from. `link` is a path within the host's pages. */
  origin: z
    .strictObject({
      label: RequestText,
      link: RequestText.regex(/^[/#](?![/\\])\S*$/, 'must be a path such as /coverage').optional(),
    })
    .optional(),
  /** It no longer fits once this has changed or is gone. */
  about: RequestSubject.optional(),
  /** It no longer fits once this exists. */
  creates: RequestSubject.optional(),
  /** It no longer fits once the test case that it is about has this line. */
  adds_line: RequestText.optional(),
  /** Whatever its kind needs. */
  data: z.record(z.string(), z.unknown()).optional(),
});
export type NewRequest = z.input<typeof NewRequest>;

export interface Ending {
  by: string;
  at: string;
  /** The assistant's answer, or the reason for withdrawing. */
  text: string;
}

export interface QueuedRequest extends z.output<typeof NewRequest> {
  /** Such as `q7`. Unlike its number, it never changes. */
  id: string;
  by: string;
  at: string;
  state: 'open' | 'done' | 'withdrawn';
  /** A fingerprint of `about` as it was when the request was made. */
  seen?: string;
  ended?: Ending;
}

export interface OpenRequest extends QueuedRequest {
  /** Its place among those that wait, oldest first, from 1. */
  number: number;
}
