import { bytesOf, type Draft, slug } from '@benchchain/chain';
import { hashOf, LIMITS, quote, refuse, Sentence, type Step } from '@benchchain/schema';
import { fromUint8Array, isValid, toUint8Array } from 'js-base64';
import * as z from 'zod';
import { defineChange } from '../change/define-change.js';
import { defineOperation } from '../operation.js';
import type { Context } from '../workbench.js';

const FOLDER = 'local/pictures';

/** By the first bytes, as Latin-1. SVG is left out, since it can hold a script. */
const SIGNATURES = {
  png: /^\x89PNG\r\n/,
  jpeg: /^\xff\xd8\xff/,
  gif: /^GIF8[79]a/,
  webp: /^RIFF.{4}WEBP/s,
};

export const pictureKey = {
  picture: z.string().optional().describe('For ask or read: a file path or a base64 data: URL; "" removes it'),
};

function formatOf(bytes: Uint8Array, name: string): string {
  const head = String.fromCharCode(...bytes.subarray(0, 12));
  const [format] = Object.entries(SIGNATURES).find(([, signature]) => signature.test(head)) ?? [];
  return (
    format ??
    refuse('invalid', `${name} is no PNG, JPG, GIF or WEBP picture, judged by its content.`, 'Convert it to one.')
  );
}

function tooLarge(): never {
  return refuse('too-large', 'The picture is larger than the limit of 5 MB.', 'Scale it down.');
}

function decode(base64: string): Uint8Array {
  if (base64.length > LIMITS.pictureBytes * 1.4) tooLarge();
  return isValid(base64) ? toUint8Array(base64) : refuse('invalid', 'The picture is not valid base64.');
}

/** Undefined keeps the step's picture, and no bytes remove it. */
export async function loadPicture(picture: string | undefined, context: Context): Promise<Uint8Array | undefined> {
  if (!picture) return picture === undefined ? undefined : new Uint8Array();
  const header = /^data:[^,]*;base64,/.exec(picture)?.[0];
  const bytes = header
    ? decode(picture.slice(header.length))
    : await context.readUserFile?.(picture, LIMITS.pictureBytes);
  if (!bytes)
    refuse('forbidden', 'A picture cannot be named by its path here.', 'Send its bytes, as data:image/png;base64,…');
  formatOf(bytes, header ? 'The data' : quote(picture));
  return bytes;
}

/** Stores a picture and gives the step that shows it. */
export function withPicture(draft: Draft, step: Step, bytes: Uint8Array | undefined): Step {
  if (!bytes) return step;
  if (bytes.length === 0) return { ...step, picture: undefined };
  if (bytes.length > LIMITS.pictureBytes) tooLarge();
  if (step.does.type !== 'ask' && step.does.type !== 'read')
    refuse('invalid', `A ${step.does.type} step shows no picture.`, 'Give it to an ask or a read step.');
  const picture = `${FOLDER}/${slug(step.sentence)}-${hashOf(bytes).slice(0, 8)}.${formatOf(bytes, 'The data')}`;
  draft.writeFile(picture, bytes);
  return { ...step, picture };
}

/** Deletes a picture that a step showed, unless one still does. */
export function dropPicture(draft: Draft, picture: string | undefined): void {
  if (!picture?.startsWith(`${FOLDER}/`) || draft.model.all('step').some((step) => step.picture === picture)) return;
  draft.writeFile(picture, undefined);
}

/** A picture that is in the workspace already. */
export function storedPicture(files: Pick<Draft, 'readFile'>, path: string): { bytes: Uint8Array; format: string } {
  const content = path.startsWith('local/') ? files.readFile(path) : undefined;
  if (content === undefined)
    refuse('not-found', `There is no picture ${quote(path)} under local/.`, 'Attach one with change_step_action.');
  return { bytes: bytesOf(content), format: formatOf(bytesOf(content), quote(path)) };
}

export const readPicture = defineOperation({
  name: 'read_picture',
  toolset: 'steps',
  description: 'Read a picture that a step shows, by the path in the step.',
  effect: 'read',
  only: ['person'],
  input: z.strictObject({ path: z.string() }),
  async run({ path }, { store }) {
    const { bytes, format } = storedPicture({ readFile: (file) => store.files.read(file) }, path);
    return { media_type: `image/${format}`, size: bytes.length, base64: fromUint8Array(bytes) };
  },
  text: ({ media_type, size }) => `${media_type}, ${size} bytes.`,
});

export const setStepPicture = defineChange({
  name: 'set_step_picture',
  toolset: 'steps',
  description: 'Give a step a picture as base64. An empty one removes it.',
  effect: 'change',
  only: ['person'],
  input: z.strictObject({ sentence: Sentence, base64: z.string() }),
  plan(draft, { sentence, base64 }) {
    const { definition } = draft.model.require('step', sentence);
    draft.update('step', sentence, withPicture(draft, definition, decode(base64)));
    dropPicture(draft, definition.picture);
    return [];
  },
});
