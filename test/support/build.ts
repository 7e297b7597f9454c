import { existsSync } from 'node:fs';
import { buildCli } from '../../scripts/build-cli.js';

const PAGES = new URL('../../examples/cli/dist/web/index.html', import.meta.url);

/** The end-to-end tests run the bundled command, as users do. Pages that are there are rebuilt only for tests that open them. */
export default async function build(project) {
  const opened = project.vitest.state
    .getPaths()
    .some((path) => /[\\/]test[\\/](web[\\/]|station[\\/]desktop)/.test(path));
  const pages =
    (opened || !existsSync(PAGES)) && import('../../scripts/build-web.js').then(({ buildWeb }) => buildWeb());
  await Promise.all([buildCli(), pages]);
}
