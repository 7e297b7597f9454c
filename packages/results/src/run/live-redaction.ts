import { type Interceptor, latestRun, type Reply, readSnapshot, type Store } from '@benchchain/operations';
import { hasSensitive, REDACTED, Sensitivity } from '@benchchain/runner';
import { isRecord, isRefusal, Refusal } from '@benchchain/schema';
import { type Marks, marksOf, withMarks } from './marks.js';
import { namesOf } from './names.js';

/** The operations that tell of the step in progress. */
const TOOLSETS = new Set(['dry-runs', 'prompts', 'operator']);
const OPERATIONS = new Set(['get_result']);
/** Where their answers hold a line, and what its prompt says. */
const LINE_KEYS = ['step', 'stepName'];
const PROMPT_KEYS = ['text', 'message', 'title', 'with_operator'];

const known = new WeakMap<Store, { key: string; sensitivity: Sensitivity | undefined }>();

function sensitivityOf(store: Store, id: string, marks: Marks): Sensitivity | undefined {
  const key = id + marks.stamp;
  if (known.get(store)?.key !== key) {
    const marked =
      store.runs.read(id, 'snapshot.json') && withMarks(readSnapshot(store.runs, id), marks, namesOf(store), '9');
    known.set(store, { key, sensitivity: marked && hasSensitive(marked) ? new Sensitivity(marked) : undefined });
  }
  return known.get(store)?.sensitivity;
}

/** Notes each sensitive line in `data`, and the prompt beside it, with what to show instead. */
function collect(data: unknown, sensitivity: Sensitivity, instead: Map<string, string>): void {
  if (!isRecord(data) && !Array.isArray(data)) return;
  for (const inner of Object.values(data)) collect(inner, sensitivity, instead);
  if (!isRecord(data)) return;
  const line = LINE_KEYS.map((key) => data[key]).find((text) => typeof text === 'string');
  const shown = line && sensitivity.lineInProgress(line);
  if (!line || !shown) return;
  instead.set(line, shown);
  for (const text of PROMPT_KEYS.map((key) => data[key]))
    if (typeof text === 'string') instead.set(text, `${REDACTED} (${shown})`);
}

/** Keeps sensitive values out of what is said of a run in progress. The person who has to act on a prompt sees all of it. */
export const redactLiveAnswers: Interceptor = async ({ operation, context: { actor, store } }, next) => {
  if (actor.kind === 'person' || !(TOOLSETS.has(operation.toolset) || OPERATIONS.has(operation.name))) return next();
  const hider = async (fields: object): Promise<((text: string) => string) | undefined> => {
    const live = latestRun(store);
    const sensitivity = live && sensitivityOf(store, live.id, marksOf(await store.model()));
    if (!sensitivity) return undefined;
    const instead = new Map<string, string>();
    collect([fields, live], sensitivity, instead);
    const longestFirst = [...instead].sort(([a], [b]) => b.length - a.length);
    return (text) =>
      sensitivity.secrets.strike(longestFirst.reduce((rest, [ran, shown]) => rest.split(ran).join(shown), text));
  };
  let reply: Reply;
  try {
    reply = await next();
  } catch (error) {
    const hide = isRefusal(error) && (await hider({}));
    if (!hide || !isRefusal(error)) throw error;
    throw new Refusal(error.reasons.map((reason) => ({ ...reason, message: hide(reason.message) })));
  }
  const hide = await hider(reply.fields);
  if (!hide) return reply;
  // Ids are answered with, so a secret that happens to be part of one must not change it.
  const shown = (key: string, value: unknown): unknown =>
    typeof value === 'string' && !/id$/i.test(key) ? hide(value) : value;
  return { fields: JSON.parse(JSON.stringify(reply.fields, shown)), text: hide(reply.text) };
};
