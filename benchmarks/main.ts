import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { besideCucumber } from './cucumber.js';
import { instrumentRows } from './instruments.js';
import { overMcp } from './mcp.js';
import type { Row } from './measure.js';
import { overManyRuns } from './results.js';
import { inBrowser } from './web.js';
import { atTwoSizes } from './wide.js';

// npm run bench -- [group ...] [--sizes 100,1000] [--rounds 3] [--only WORDS]
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sizes: { type: 'string', default: '100,1000,10000' },
    rounds: { type: 'string', default: '3' },
    only: { type: 'string' },
  },
});
const sizes = values.sizes.split(',').map(Number);

const GROUPS: Record<string, () => Iterable<Row> | AsyncIterable<Row>> = {
  cucumber: () => besideCucumber(sizes, Number(values.rounds)),
  instruments: () => instrumentRows(Number(values.rounds)),
  results: () => overManyRuns(Math.max(...sizes)),
  wide: () => atTwoSizes(values.only),
  web: () => inBrowser(Math.max(...sizes)),
  mcp: () => overMcp(Math.max(...sizes)),
};

console.log(`Node ${process.versions.node} on ${process.platform}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of positionals.length > 0 ? positionals : Object.keys(GROUPS)) {
  const group = GROUPS[name];
  if (!group) throw new Error(`There is no group ${name}. There are ${Object.keys(GROUPS).join(', ')}.`);
  console.log(`\n| ${name} | Benchchain | Against | Ratio | Target |\n|---|---|---|---|---|`);
  for await (const { what, ours, against, ratio, target } of group())
    console.log(`| ${what} | ${ours} | ${against} | ${ratio} | ${target} |`);
}
