import type { ActionOf, Block, ResolvedLine } from '@benchchain/chain';
import { isSound } from '@benchchain/schema';
import { BlockPlayer, type Observation } from './block-player.js';
import { doubtOf, Evidence } from './evidence.js';
import { admits } from './expected.js';
import { goalsOf, satisfy } from './mending.js';
import { type Attempt, Steering } from './steering.js';
import type { Proof } from './trial.js';

const MOST_PATHS = 16;

/** The first observation of each line: later turns of a loop are judged by the same code. */
function firsts({ player }: Attempt, type: 'check' | 'if'): Observation[] {
  return player.observations.filter(({ block, key }) => block.type === type && key.endsWith('#1'));
}

/** Takes each `if` that a measurement decides the other way too. */
async function pathsFrom(steering: Steering, start: Attempt): Promise<Attempt[]> {
  const paths = [start];
  const turned = new Set<Block>();
  for (const path of paths) {
    for (const target of firsts(path, 'if')) {
      if (turned.has(target.block) || paths.length >= MOST_PATHS) continue;
      turned.add(target.block);
      const goal = goalsOf(target).find(
        (value) => admits(target.bounds, value) !== admits(target.bounds, target.value),
      );
      const other = goal === undefined ? undefined : await steering.toward(path, target, goal);
      if (other) paths.push(await satisfy(steering, other));
    }
  }
  return paths;
}

/** A block file is proven once it was seen to pass as a whole, and each of its checks to pass and to fail. */
export async function proveBlocks(line: ResolvedLine, action: ActionOf<'blocks'>): Promise<Proof> {
  const evidence = new Evidence();
  const steering = new Steering(line, (attempt) => evidence.add(attempt));
  const first = await satisfy(steering, await steering.run(new Map()));
  const isCheck = line.kind === 'check';
  const paths = isCheck || !isSound(first.outcome) ? await pathsFrom(steering, first) : [first];
  const probed = new Set<Block>();
  for (const path of isCheck ? paths : []) {
    for (const target of firsts(path, 'check')) {
      if (probed.has(target.block)) continue;
      probed.add(target.block);
      for (const goal of goalsOf(target)) await steering.toward(path, target, goal);
    }
  }
  const best = paths.find(({ outcome }) => isSound(outcome)) ?? first;
  return {
    player: () => new BlockPlayer(best.player.settings),
    opaque: !isSound(best.outcome) && best.player.knobs.length > 0,
    doubt: isCheck ? doubtOf(action, evidence, best) : undefined,
  };
}
