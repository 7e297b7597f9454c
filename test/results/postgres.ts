import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { needProgram } from '../support/programs.js';
import { scratch } from '../support/workspaces.js';

const DEBIAN = '/usr/lib/postgresql';

/** A PostgreSQL of the test's own, reached through a socket in its folder. */
export function postgres(context) {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : [];
  const programs = dirname(needProgram(context, 'initdb', versions));
  const folder = scratch();
  // The server refuses to run as root.
  const id = (flag) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  const user = process.getuid() === 0 ? { uid: id('-u'), gid: id('-g') } : {};
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const run = (name, ...args) =>
    execFileSync(join(programs, name), ['-D', join(folder, 'data'), ...args], {
      ...user,
      cwd: folder,
      stdio: 'ignore',
    });
  run('initdb', '--no-sync', '--auth=trust', '--username=station', '--encoding=UTF8', '--locale=C');
  let running = false;
  const server = {
    url: `postgres://station:secret-word@localhost/postgres?host=${encodeURIComponent(folder)}`,
    start() {
      run(
        'pg_ctl',
        '--wait',
        '--log',
        join(folder, 'log'),
        '-o',
        `-k ${folder} -c listen_addresses= -c fsync=off`,
        'start',
      );
      running = true;
    },
    /** As in a power cut: nothing is finished first. */
    stop() {
      if (running) run('pg_ctl', '--wait', '--mode=immediate', 'stop');
      running = false;
    },
  };
  onTestFinished(server.stop);
  server.start();
  return server;
}
