import { buildCli } from './build-cli.js';
import { buildWeb } from './build-web.js';

// In this order: bundling the command empties the folder that the pages go into.
await buildCli();
await buildWeb();
