import { buildCli } from './build-cli.js';
import { buildWeb } from './build-web.js';

await Promise.all([buildCli(), buildWeb()]);
