import { buildCli } from '../../scripts/build-cli.js';

// The end-to-end tests run the bundled command, as users do.
export default buildCli;
