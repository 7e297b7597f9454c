import {
  BLOCK_EXAMPLE,
  BLOCK_FORMS,
  BLOCK_RULES,
  blocksName,
  blocksPath,
  codePaths,
  type Document,
  isBlocksPath,
  type Model,
  resolverFor,
  scriptPath,
  stepsRunning,
} from '@benchchain/chain';
import { codeFindings } from '@benchchain/checks';
import {
  describeType,
  didYouMean,
  type Finding,
  hasError,
  hashOf,
  listed,
  plural,
  quote,
  refuse,
} from '@benchchain/schema';
import * as z from 'zod';
import { defineOperation } from '../operation.js';
import { page, pageText, pagingKeys } from '../paging.js';
import { APPROVALS_FILE, type Approval, approvalState, parseApprovals } from './approvals.js';

const USAGE =
  'Save with build_blocks; then create_step with does {type: blocks, file: NAME, with: {INPUT: "{parameter}"}}. A person approves the file before a real run.';
const FILES_BESIDE_REFERENCE = 5;

/** A block file by its name or path, or a script by its path. */
export function requireCode(model: Model, file: string): Document {
  const document = model.document(blocksPath(file)) ?? model.document(scriptPath(file));
  if (document) return document;
  const fix = didYouMean(blocksName(file), codePaths(model).map(blocksName), 'list_blocks names the files.');
  return refuse('not-found', `There is no block file or script ${quote(file)}.`, fix);
}

/** What is wrong in a block file or a script, be it in reading it or in its lines. */
export function fileFindings(model: Model, path: string): Finding[] {
  return [...(model.document(path)?.findings ?? []), ...codeFindings(model, path)];
}

function summary(model: Model, { path, text }: Document, approvals: Record<string, Approval>) {
  const program = resolverFor(model).program(path);
  return {
    file: blocksName(path),
    description: program?.description.slice(0, 120) || undefined,
    inputs: program?.inputs.map(({ name, type }) => `${name}: ${describeType(type)}`) ?? [],
    builds: program && !hasError(program.findings),
    approval: approvalState(approvals, path, text),
  };
}

function summaryText({ file, description, inputs, builds, approval }: ReturnType<typeof summary>): string {
  return `- ${file}(${inputs.join('; ')}), ${builds === false ? 'does not build' : approval}${description ? `: ${description}` : ''}`;
}

interface Listing {
  reference?: string;
  files: ReturnType<typeof summary>[];
  steps?: string[];
  source?: string;
  hash?: string;
  total: number;
  next_cursor?: string;
}

export const listBlocks = defineOperation({
  name: 'list_blocks',
  toolset: 'blocks',
  description:
    'The blocks language, for a step that computes, loops, ramps or times, and the block files there are. With file: its source.',
  effect: 'read',
  input: z.strictObject({ file: z.string().optional(), ...pagingKeys }),
  async run({ file, cursor, limit }, { store }): Promise<Listing> {
    const model = await store.model();
    const approvals = parseApprovals(store.files.read(APPROVALS_FILE));
    const show = (document: Document): ReturnType<typeof summary> => summary(model, document, approvals);
    if (file !== undefined) {
      const document = requireCode(model, file);
      const lines = document.text.split(/(?<=\n)/);
      const [source, info] = page(lines, { cursor, limit });
      const steps = stepsRunning(model, document.path).map(({ sentence }) => sentence);
      return {
        files: [show(document)],
        steps: steps.slice(0, 10),
        source: source.join(''),
        hash: hashOf(document.text),
        ...info,
      };
    }
    const documents = model.documents('code').filter(({ path }) => isBlocksPath(path));
    const [files, info] = page(
      documents,
      { cursor, limit: limit ?? (cursor ? undefined : FILES_BESIDE_REFERENCE) },
      show,
    );
    const forms = BLOCK_FORMS.map(({ form, does }) => `${form}  # ${does}`);
    const reference = [...forms, '', ...BLOCK_RULES, USAGE, '', 'Example:', BLOCK_EXAMPLE].join('\n');
    return { reference: cursor ? undefined : reference, files, ...info };
  },
  text(list) {
    const files = list.files.map(summaryText);
    if (list.source !== undefined)
      return pageText(
        files.join(''),
        [`Steps: ${listed(list.steps ?? []) || 'none'}`, `Hash: ${list.hash}`, '', list.source],
        list,
      );
    return pageText(`${list.reference ?? ''}\n${plural(list.total, 'block file')}.`.trimStart(), files, list);
  },
});
