import { type Context, callOperation, type Operation } from '@benchchain/operations';
import { isRefusal, LIMITS, messageOf, type Reason } from '@benchchain/schema';
import { publishedSchema, reviveArguments } from './json-schema.js';

export type ToolResult = {
  content: [{ type: 'text'; text: string }];
  structuredContent: Record<string, unknown>;
  isError?: true;
};

const schemas = new WeakMap<Operation, ReturnType<typeof publishedSchema>>();

export function inputSchemaOf(operation: Operation): ReturnType<typeof publishedSchema> {
  const schema = schemas.get(operation) ?? publishedSchema(operation.input);
  schemas.set(operation, schema);
  return schema;
}

/** Calls an operation as a tool. It never throws: a refusal or a fault is an error result with everything in its text. */
export async function callTool(operation: Operation, args: unknown, context: Context): Promise<ToolResult> {
  try {
    const { fields, text } = await callOperation(operation, reviveArguments(args, inputSchemaOf(operation)), context);
    return { content: [{ type: 'text', text }], structuredContent: fields as Record<string, unknown> };
  } catch (error) {
    const reasons: readonly Reason[] = isRefusal(error)
      ? error.reasons
      : [{ code: 'unavailable', message: messageOf(error) }];
    const temporary = isRefusal(error) && error.temporary;
    const text = `${isRefusal(error) ? 'Refused' : 'Failed'}: ${refusalText(reasons)}`;
    // Clients show only the text of an error, so the fields do not repeat it.
    return {
      isError: true,
      content: [{ type: 'text', text }],
      structuredContent: { codes: [...new Set(reasons.map(({ code }) => code))], temporary },
    };
  }
}

/** Says each fix once, so that many offenders with one remedy all fit in the answer. */
function refusalText(reasons: readonly Reason[]): string {
  const said = new Set<string | undefined>([undefined]);
  const lines = reasons.map(({ message, fix }) => (said.size === said.add(fix).size ? message : `${message} ${fix}`));
  let bytes = 0;
  const shown = lines.filter((line, index) => {
    bytes += Buffer.byteLength(line) + 2;
    return index === 0 || bytes < LIMITS.answerBytes * 4;
  });
  return [
    ...shown,
    ...(shown.length < lines.length ? [`… and ${lines.length - shown.length} more reasons.`] : []),
  ].join('\n');
}
