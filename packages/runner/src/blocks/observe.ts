import { applyOperator, type BlockOf, levelsOf, type Patience, requireTurns, type Sweep } from '@benchchain/chain';
import { formatValue } from '@benchchain/schema';
import { roundMs } from '../step-scope.js';
import { Calm } from './calm.js';
import { evaluate } from './evaluate.js';
import type { Frame } from './frame.js';
import { type Known, type Provenance, weakest } from './provenance.js';

// The blocks that watch the unit over time. Each gives the value for its variable.

/** Looks until `look` gives true, the time is up, or someone has typed the value. */
async function poll(frame: Frame, patience: Patience, look: () => Promise<boolean>): Promise<boolean> {
  const { session } = frame;
  const everyMs = Math.max(1, await frame.milliseconds(patience.every));
  const deadline = (await frame.milliseconds(patience.timeout)) + session.now;
  for (;;) {
    if (await look()) return true;
    const left = deadline - session.now;
    if (left <= 0 || session.typed) return false;
    await session.step.sleep(Math.min(everyMs, left));
  }
}

export async function until(block: BlockOf<'until'>, frame: Frame): Promise<Known> {
  const { session } = frame;
  const start = session.stimulusAt ?? session.now;
  let from: Provenance | undefined;
  const held = await poll(frame, block, async () => {
    const known = await frame.value<boolean>(block.condition, { hint: block.text });
    from = weakest(from, known.from);
    return known.value;
  });
  if (!held) session.halt(`Gave up on "${block.text}".`, from, frame.place);
  if (block.as && session.typed && session.step.run.mode === 'real')
    throw new Error('This would time the operator and not the unit. Bind the point to a device.');
  return { value: roundMs(session.now - start), from };
}

export async function stable(block: BlockOf<'stable'>, frame: Frame): Promise<Known> {
  const { session } = frame;
  const calm = new Calm((await frame.value<number>(block.band)).value);
  const holdMs = await frame.milliseconds(block.hold);
  const last: Known<number> = { value: Number.NaN, from: undefined };
  const settled = await poll(frame, block, async () => {
    const { value, from } = await frame.value<number>(block.value, { hint: block.text });
    Object.assign(last, { value, from: weakest(last.from, from) });
    return session.typed || calm.add(value, session.now) >= holdMs;
  });
  if (!settled) session.halt(`Gave up on "${block.text}".`, last.from, frame.place);
  return last;
}

export async function average(block: BlockOf<'average'>, frame: Frame): Promise<Known> {
  const { session } = frame;
  const count = requireTurns((await frame.value<number>(block.count)).value);
  const everyMs = await frame.milliseconds(block.every);
  const values: number[] = [];
  let from: Provenance | undefined;
  while (values.length < count) {
    if (values.length > 0 && everyMs > 0) await session.step.sleep(everyMs);
    const known = await frame.value<number>(block.value);
    values.push(known.value);
    from = weakest(from, known.from);
    // A rehearsal learns nothing from the same question again.
    if (session.typed && session.step.run.mode === 'dry') break;
  }
  return { value: applyOperator('mean', [values]), from };
}

export async function levels(sweep: Sweep, frame: Frame): Promise<Known<number[]>> {
  const lookup = await frame.look([sweep.from, sweep.to, sweep.step]);
  const [from, to, step] = [sweep.from, sweep.to, sweep.step].map((part) => evaluate(part, lookup));
  return { value: levelsOf(from as number, to as number, step as number), from: lookup.from };
}

export async function ramp(block: BlockOf<'ramp'>, frame: Frame): Promise<Known> {
  const { session } = frame;
  const everyMs = await frame.milliseconds(block.every);
  let { value: all, from } = await levels(block, frame);
  const show = (index: number): string => formatValue(all.at(index) as number, block.point.type);
  for (const [index, level] of all.entries()) {
    await session.tick();
    await session.set(block.point, level);
    if (everyMs > 0) await session.step.sleep(everyMs);
    if (!block.until) continue;
    const held = await frame.value<boolean>(block.until);
    from = weakest(from, held.from);
    if (!held.value) continue;
    // The start of a ramp is no threshold, and would pass a one-sided limit.
    if (index === 0 && block.as)
      session.halt(`The condition held at ${show(0)}, where the ramp starts.`, from, frame.place);
    return { value: level, from };
  }
  if (block.until) session.halt(`The condition never held from ${show(0)} to ${show(-1)}.`, from, frame.place);
  return { value: all.at(-1) as number, from };
}

export async function responseTime({ point, where, timeout }: BlockOf<'time'>, frame: Frame): Promise<Known> {
  const { session } = frame;
  const timeoutMs = await frame.milliseconds(timeout);
  const { heard, since, from } = await session.collect(point, timeoutMs);
  const stimulusMs = roundMs(Math.max(0, (session.stimulusAt ?? since) - since));
  for (const { at_ms, value } of heard.toSorted((a, b) => a.at_ms - b.at_ms)) {
    if (at_ms < stimulusMs) continue;
    const wanted = where && (await frame.value<boolean>(where, { given: [point.name, { value, from }] }));
    if (!wanted || wanted.value) return { value: roundMs(at_ms - stimulusMs), from: wanted?.from ?? from };
  }
  return session.halt(
    `${point.name} reported nothing${where ? ' that fits' : ''} within ${timeoutMs} ms.`,
    from,
    frame.place,
  );
}
