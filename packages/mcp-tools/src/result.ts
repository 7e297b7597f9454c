import { type Reply, withNotice } from '@benchchain/operations';
import { isRefusal, LIMITS, type Reason, reasonsOf } from '@benchchain/schema';

export type ToolResult = {
  content: [{ type: 'text'; text: string }];
  structuredContent: Record<string, unknown>;
  isError?: true;
};

function textOf({ content }: ToolResult): string {
  return content[0].text;
}

/** The answer itself, without the notices that stand above it. */
export function bareTextOf(result: ToolResult): string {
  const { notices = [] } = result.structuredContent as { notices?: string[] };
  return notices.reduce((rest, notice) => rest.replace(`${notice}\n\n`, ''), textOf(result));
}

export function answerOf({ fields, text }: Reply): ToolResult {
  return { content: [{ type: 'text', text }], structuredContent: fields as Record<string, unknown> };
}

/** Clients show only the text of an error, so the fields do not repeat it. */
export function failureOf(error: unknown): ToolResult {
  const refused = isRefusal(error);
  const reasons = reasonsOf(error);
  const result: ToolResult = {
    isError: true,
    content: [{ type: 'text', text: `${refused ? 'Refused' : 'Failed'}: ${refusalText(reasons)}` }],
    structuredContent: { codes: [...new Set(reasons.map(({ code }) => code))], temporary: refused && error.temporary },
  };
  const { notices = [] } = Object(error) as { notices?: string[] };
  return notices.reduceRight(resultWithNotice, result);
}

export function resultWithNotice(result: ToolResult, notice: string): ToolResult {
  return { ...result, ...answerOf(withNotice({ fields: result.structuredContent, text: textOf(result) }, notice)) };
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
