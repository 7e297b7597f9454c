import { type ActionOf, type Block, type BlockOf, type Body, requireTurns } from '@benchchain/chain';
import { formatValue, type Value, type ValueType } from '@benchchain/schema';
import type { Verdict } from '../measure.js';
import type { StepScope } from '../step-scope.js';
import { boundsOf, evaluate } from './evaluate.js';
import { Frame } from './frame.js';
import { average, levels, ramp, responseTime, stable, until } from './observe.js';
import { type Known, type Provenance, weakest } from './provenance.js';
import { type Judging, Session } from './session.js';

export function runBlocks(
  { program, inputs }: ActionOf<'blocks'>,
  step: StepScope,
  judging: Judging,
): Promise<Verdict> {
  const frame = new Frame(new Session(step, judging), program.path);
  for (const [name, value] of Object.entries(inputs)) frame.assign(name, { value, from: undefined });
  const work = async (): Promise<void> => {
    await runBody(program.body, frame);
    frame.block = undefined;
  };
  return frame.session.conclude(work, () => frame.place);
}

async function runBody(body: readonly Block[], frame: Frame): Promise<void> {
  for (const block of body) {
    frame.block = block;
    await frame.session.tick();
    frame.session.step.run.onBlock?.(block, frame.variables);
    const result = await carryOut(block, frame);
    if (result && 'as' in block) frame.assign(block.as, result);
  }
}

/** Gives the value for the block's variable, if it makes one. */
async function carryOut(block: Block, frame: Frame): Promise<Known | undefined> {
  const { session } = frame;
  switch (block.type) {
    case 'let':
      return frame.value(block.value);
    case 'request': {
      const lookup = await frame.look(Object.values(block.parameters));
      const given = Object.entries(block.parameters).map(([name, value]) => [name, evaluate(value, lookup)]);
      return session.request(block.point, Object.fromEntries(given));
    }
    case 'ask': {
      const shown = block.pieces.map((piece) =>
        typeof piece === 'string' ? piece : show(frame.variables.get(piece.name)?.value as Value, piece.type),
      );
      return session.ask({ text: shown.join(''), input: block.input });
    }
    case 'collect': {
      const { heard, from } = await session.collect(block.point, await frame.milliseconds(block.time));
      return { value: heard.map(({ value }) => value), from };
    }
    case 'until':
      return until(block, frame);
    case 'stable':
      return stable(block, frame);
    case 'average':
      return average(block, frame);
    case 'ramp':
      return ramp(block, frame);
    case 'time':
      return responseTime(block, frame);
    case 'record': {
      const known = frame.assign(block.as, await frame.value(block.value));
      session.recordComputed({ name: block.as, type: block.value.type, bounds: undefined }, known, frame.place);
      break;
    }
    case 'set':
      await session.set(block.point, (await frame.value(block.value)).value);
      break;
    case 'wait':
      await session.step.sleep(await frame.milliseconds(block.time));
      break;
    case 'listen':
      await session.listen(block.point);
      break;
    case 'check':
      await check(block, frame);
      break;
    case 'if': {
      const { value, from } = await frame.value(block.condition);
      await steered(block, from, frame, () => runBody(value ? block.body : block.otherwise, frame));
      break;
    }
    case 'repeat':
    case 'for':
      await loop(block, frame);
  }
  return undefined;
}

function show(value: Value, type: ValueType): string {
  return typeof value === 'string' ? value : formatValue(value, type);
}

/** A variable that a body could have changed rests on the body's condition, also where the body did not run. */
async function steered(
  body: Body,
  from: Provenance | undefined,
  frame: Frame,
  run: () => Promise<void>,
): Promise<void> {
  const outer = frame.steering;
  frame.steering = weakest(outer, from);
  await run();
  for (const name of body.changes) frame.assign(name, frame.variables.get(name) as Known);
  frame.steering = outer;
}

async function turnsOf(block: BlockOf<'repeat' | 'for'>, frame: Frame): Promise<Known<Value[]>> {
  if (block.type === 'repeat') {
    const { value, from } = await frame.value<number>(block.count);
    return { value: Array.from({ length: requireTurns(value) }, (_, index) => index + 1), from };
  }
  if (!Array.isArray(block.values)) return levels(block.values, frame);
  const lookup = await frame.look(block.values);
  return { value: block.values.map((value) => evaluate(value, lookup)), from: lookup.from };
}

async function loop(block: BlockOf<'repeat' | 'for'>, frame: Frame): Promise<void> {
  const turns = await turnsOf(block, frame);
  await steered(block, turns.from, frame, async () => {
    for (const value of turns.value) {
      await frame.session.tick();
      frame.assign(block.as, { value, from: undefined });
      await runBody(block.body, frame);
    }
  });
}

async function check({ name, subject, limits }: BlockOf<'check'>, frame: Frame): Promise<void> {
  const { session, place } = frame;
  const direct = subject.op === 'point';
  const lookup = await frame.look(direct ? Object.values(limits) : [subject, ...Object.values(limits)]);
  const measurand = { name, type: subject.type, bounds: boundsOf(limits, lookup) };
  const from = weakest(lookup.from, frame.steering);
  if (!direct) return session.recordComputed(measurand, { value: evaluate(subject, lookup), from }, place);
  session.requireEvidence(`What decides the check of ${name}`, from);
  session.note(session.step.record(measurand, await session.step.serve({ type: 'read', point: subject.point })), place);
}
