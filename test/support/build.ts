import { buildCli } from '../../scripts/build-cli.js';

/** The end-to-end tests run the bundled command, as users do. The pages are built only for tests that open them. */
export default async function build(project) {
  await buildCli();
  if (project.vitest.state.getPaths().some((path) => /[\\/]test[\\/](web[\\/]|station[\\/]desktop)/.test(path)))
    await (await import('../../scripts/build-web.js')).buildWeb();
}
