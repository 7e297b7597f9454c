import { checkWorkspace } from '@benchchain/checks';
import { ToolKit } from '@benchchain/mcp-tools';
import { createServer } from '@benchchain/mcp-tools/server';
import { callOperation, coreOperations, memoryStore, startRun } from '@benchchain/operations';
import { lineKind, lineText } from '@benchchain/schema';
import { traceGates, traceOperations, traceRequestKinds, traceRules } from '@benchchain/trace';
import { strToU8, zipSync } from 'fflate';
import { clientOf } from '../mcp/support.js';
import { inMemory, PERSON } from '../support/memory.js';

export const EMPTY = { 'benchchain.yaml': 'format: 1\n' };
const operations = [...coreOperations, ...traceOperations];

/** A workbench in memory with this package's operations, whose clock moves on with every look at it. */
export function traced(files = EMPTY) {
  const store = memoryStore(files);
  const rules = traceRules(store.files);
  let now = Date.parse('2027-03-01T08:00:00Z');
  const clock = { now: () => (now += 10), sleep: async () => {} };
  const bench = inMemory(files, {
    operations,
    store,
    rules,
    clock,
    gates: traceGates,
    requestKinds: traceRequestKinds,
  });
  const cases = async () => (await store.model()).all('procedure').flatMap((procedure) => procedure.cases ?? []);
  return {
    ...bench,
    importTests: (name, content, options) =>
      bench.person('import_tests', { ...given(name, content), limit: 1000, ...options }),
    importRequirements: (name, content, options) =>
      bench.person('import_requirements', { ...given(name, content), limit: 1000, ...options }),
    requirements: async () => (await bench.person('read_sources', { limit: 1000 })).requirements,
    findings: async () => checkWorkspace(await store.model(), { rules }),
    errors: async () => checkWorkspace(await store.model(), { rules }).filter(({ severity }) => severity === 'error'),
    cases,
    /** Edits a file as an editor or git would, which leaves nothing in the history. */
    editByHand: (path, from, to) =>
      store.transact((_, commit) =>
        commit({ writes: [{ path, after: store.contents.get(path).replace(from, to) }], state: [] }),
      ),
    /** Each case's lines as "kind: text", by its name. */
    async lines() {
      const shown = ({ before = [], steps, after = [] }) =>
        [...before, ...steps, ...after].map((line) => `${lineKind(line)}: ${lineText(line)}`);
      return Object.fromEntries((await cases()).map((item) => [item.name, shown(item)]));
    },
    connect: () => clientOf(createServer(new ToolKit({ workbench: bench.workbench, operations }))),
    runByHand: (request, answer) => runByHand({ ...bench.workbench, actor: PERSON }, request, answer),
  };
}

export function given(file_name, content) {
  return typeof content === 'string'
    ? { file_name, text: content }
    : { file_name, base64: Buffer.from(content).toString('base64') };
}

/** A real run with no bench. `answer` gives the value for each question that takes one. */
async function runByHand(context, request, answer) {
  const call = async (name, args) =>
    (
      await callOperation(
        operations.find((item) => item.name === name),
        args,
        context,
      )
    ).fields;
  const run = await startRun(context, { acknowledge_unreviewed: true, ...request });
  const asked = [];
  for (;;) {
    const { question, outcome } = (await call('watch_run', { wait_seconds: 5 })).run;
    if (outcome) return { ...(await run.finished), asked };
    if (!question) continue;
    asked.push(question);
    const value = question.kind === 'serial' ? 'BK000001' : (answer(question) ?? 'confirm');
    await call('respond', { question_id: question.id, value });
  }
}

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');
const FORMATS = ['General', '0%', '0.00', '000', '0.0 "V"', '#,##0', 'yyyy-mm-dd'];

/** A workbook from `{ name: rows }`. A cell is text, a number, `[number, format]` or `{ xml }`. */
export function workbook(sheets, { merges = [], tail = '' } = {}) {
  const cell = (value, reference) => {
    if (value === '') return '';
    if (typeof value === 'string') return `<c r="${reference}" t="inlineStr"><is><t>${escaped(value)}</t></is></c>`;
    const [number, format = 'General'] = [value].flat();
    return `<c r="${reference}" s="${FORMATS.indexOf(format)}">${value.xml ?? `<v>${number}</v>`}</c>`;
  };
  const sheet = (rows) => {
    const body = rows.map(
      (cells, row) =>
        `<row r="${row + 1}">${cells.map((value, column) => cell(value, String.fromCharCode(65 + column) + (row + 1))).join('')}</row>`,
    );
    const merged = merges.map((range) => `<mergeCell ref="${range}"/>`).join('');
    return `<worksheet><dimension ref="A1:Z1048576"/><sheetData>${body.join('')}${tail}</sheetData><mergeCells>${merged}</mergeCells></worksheet>`;
  };
  const names = Object.keys(sheets);
  const each = (items, write) => items.map(write).join('');
  return zipped({
    'xl/workbook.xml': `<workbook xmlns:r="r"><sheets>${each(names, (name, index) => `<sheet name="${name}" r:id="s${index}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each(names, (_, index) => `<Relationship Id="s${index}" Target="worksheets/sheet${index}.xml"/>`)}</Relationships>`,
    'xl/styles.xml': `<styleSheet><numFmts>${each(FORMATS, (code, index) => `<numFmt numFmtId="${200 + index}" formatCode="${escaped(code)}"/>`)}</numFmts><cellXfs>${each(FORMATS, (_, index) => `<xf numFmtId="${200 + index}"/>`)}</cellXfs></styleSheet>`,
    ...Object.fromEntries(names.map((name, index) => [`xl/worksheets/sheet${index}.xml`, sheet(sheets[name])])),
  });
}

export function zipped(files) {
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])), { level: 1 });
}

export function csv(...rows) {
  return rows
    .map((cells) => cells.map((cell) => (/[",\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join(','))
    .join('\n');
}
