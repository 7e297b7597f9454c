import { allBlocks, type Block, type Expression, leavesOf, type Program } from '@benchchain/chain';

function decidersOf(block: Block): Expression[] {
  if (block.type === 'for') return Object.values(block.values);
  if (block.type === 'repeat') return [block.count];
  if (block.type === 'if') return [block.condition];
  return block.type === 'let' ? [block.value] : [];
}

/** The branches of each `if` whose condition an input goes into. */
export function branchesOnInputs({ inputs, body }: Program): (readonly Block[])[] {
  const names = new Set(inputs.map(({ name }) => name));
  return allBlocks(body).flatMap((block) => {
    if (!leavesOf(decidersOf(block)).some((leaf) => leaf.op === 'variable' && names.has(leaf.name))) return [];
    if ('as' in block && block.as) names.add(block.as);
    if ('changes' in block) for (const name of block.changes) names.add(name);
    return block.type === 'if' ? [block.body, block.otherwise] : [];
  });
}
