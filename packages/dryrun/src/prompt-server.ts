import type { Demand, PointServer, ServeContext, Served } from '@benchchain/runner';
import type { Actor, Mode } from '@benchchain/schema';
import type { Answer } from './answer.js';
import { type QuestionContent, questionFor } from './question.js';

/** An answer and who gave it. `name` is who they say they answer for, where that is someone else. */
export interface GivenAnswer extends Answer {
  actor: Actor;
  name?: string;
}

export interface PromptServerOptions {
  mode: Mode;
  /** Puts the question to someone. Resolves with undefined once its `timeout_ms` has passed. */
  ask(question: QuestionContent, signal: AbortSignal): Promise<GivenAnswer | undefined>;
  /** Nobody is there: a prompt that needs a value is an error. */
  unattended?: boolean;
  /** Answers every serial step. */
  serial?: Served;
}

const NOBODY = { origin: 'operator', by: 'nobody', defaulted: true } as const;

/** Serves points and prompts by asking someone. */
export function promptServer(options: PromptServerOptions): PointServer {
  let { serial } = options;
  return {
    async listen() {},
    async serve(demand, context) {
      if (demand.type === 'serial' && serial) return serial;
      const question = questionFor(demand, context);
      if (options.unattended) return confirmedByNobody(question, demand, context, options.mode);
      const given = await options.ask(question, context.signal);
      const served = given ? answered(question, given) : timedOut(question);
      // A run is about one unit, so its serial number is asked for once.
      if (demand.type === 'serial') serial = { ...served, answer: undefined };
      return served;
    },
  };
}

/** The channel decides the origin: an assistant cannot answer as the operator. */
export function originOf(actor: Actor): 'assistant' | 'operator' {
  return actor.kind === 'assistant' ? 'assistant' : 'operator';
}

function answered(question: QuestionContent, { button, value, overload, actor, name }: GivenAnswer): Served {
  const by = name && name !== actor.name ? `${name} (through ${actor.name})` : actor.name;
  const answer = { prompt: question.text, button: button.name, action: button.action, channel: actor.channel };
  return { value, overload, origin: originOf(actor), by, answer };
}

function timedOut({ text, accepts, buttons, default_button, timeout_ms }: QuestionContent): Served {
  const button = buttons.find(({ name }) => name === default_button);
  const value = 'default' in accepts ? accepts.default : undefined;
  const needsValue = 'required' in accepts && accepts.required && value === undefined && button?.action !== 'Abort';
  if (!button || needsValue) throw new Error(`Nobody answered "${text}" within ${(timeout_ms ?? 0) / 1000} s.`);
  return { ...NOBODY, value, answer: { prompt: text, button: button.name, action: button.action } };
}

function confirmedByNobody(
  { text, accepts, buttons }: QuestionContent,
  demand: Demand,
  context: ServeContext,
  mode: Mode,
): Served {
  const button = buttons.find(({ action }) => action === 'Continue');
  if (accepts.type !== 'confirm' || !button || buttons.some(({ action }) => action === 'Fail')) {
    const hint = demand.type === 'serial' ? ' Give the serial number when starting the run.' : '';
    throw new Error(`"${text}" needs an answer, and the run is unattended.${hint}`);
  }
  if (mode === 'real' && !context.unattended) {
    throw new Error(`"${text}" needs an operator. A person may mark the step unattended: true if it does not.`);
  }
  return { ...NOBODY, answer: { prompt: text, button: button.name, action: button.action } };
}
