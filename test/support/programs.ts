import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ROOT } from './workspaces.js';

/** Skips the test with its reason, or fails it where BENCHCHAIN_REQUIRE_PROGRAMS says that nothing may be absent. */
export function skipForLack(context, reason) {
  if (process.env.BENCHCHAIN_REQUIRE_PROGRAMS) throw new Error(reason);
  context.skip(reason);
}

/** The path of a system program that a test needs. */
export function needProgram(context, name, folders = []) {
  const candidates = [...folders, ...process.env.PATH.split(delimiter), '/usr/sbin'].map((folder) =>
    join(folder, name),
  );
  return candidates.find((path) => existsSync(path)) ?? skipForLack(context, `${name} is not installed`);
}

/** The path of a public sample file. They are not part of the project, so a test without them skips. */
export function needSample(context, path) {
  const file = join(process.env.BENCHCHAIN_SAMPLES ?? join(ROOT, '../shared/samples'), path);
  if (!existsSync(file)) context.skip(`the sample ${path} is not there; set BENCHCHAIN_SAMPLES`);
  return file;
}
