import { posix } from 'node:path';
import { type FileReader, type Model, textOf } from '@benchchain/chain';
import { AI_TAG, describeType, hashOf, isRefusal, own } from '@benchchain/schema';
import { STOCK_DRIVER_NAMES } from '../stock-drivers.js';
import type { Wiring } from '../wiring/wiring.js';

/** All that a signature vouches for, each under a heading that a person can read. */
export type Facts = Record<string, string>;

export function factsOf({ bench, point, drivers }: Wiring, model: Model, files: FileReader): Facts {
  const { devices = {}, bindings = {}, ceilings = {}, safe_state = [], description } = bench;
  const facts: Facts = {};
  for (const [noun, entries] of Object.entries({ device: devices, row: bindings, ceiling: ceilings })) {
    for (const [name, entry] of Object.entries(entries)) facts[`${noun} ${name}`] = JSON.stringify(entry);
  }
  // Their order is that of `on_open` and `on_close`.
  if (Object.keys(devices).length > 1) facts['device order'] = Object.keys(devices).join(', ');
  if (safe_state.length > 0) facts['safe state'] = JSON.stringify(safe_state);
  if (description) facts.description = description;
  // A review takes the tag off, and changes nothing.
  const tags = bench.tags?.filter((tag) => tag !== AI_TAG) ?? [];
  if (tags.length > 0) facts.tags = tags.join(', ');
  for (const name of [...Object.keys(bindings), ...Object.keys(ceilings), ...safe_state.map((step) => step.point)]) {
    const found = point(name);
    const shape = found && [found.type, found.parameters.fields];
    facts[`point ${name}`] = found
      ? `${found.access}, ${describeType(found.type)} (${hashOf(JSON.stringify(shape)).slice(0, 16)})`
      : 'missing';
  }
  if ([...drivers.keys()].some((name) => !STOCK_DRIVER_NAMES.includes(name))) {
    for (const path of model.settings.drivers ?? []) facts[`driver module ${path}`] = moduleHash(path, files);
  }
  return facts;
}

function moduleHash(path: string, files: FileReader): string {
  try {
    const content = files.read(posix.normalize(path));
    return content ? `SHA-256 ${hashOf(textOf(content))}` : 'missing';
  } catch (error) {
    if (isRefusal(error)) return 'outside the workspace';
    throw error;
  }
}

export function changesBetween(before: Facts, after: Facts): string[] {
  return Object.keys({ ...after, ...before }).flatMap((heading) => {
    const [was, is] = [own(before, heading), own(after, heading)];
    if (was === is) return [];
    return was === undefined
      ? `added ${heading}: ${is}`
      : is === undefined
        ? `removed ${heading}`
        : `changed ${heading}: ${was} -> ${is}`;
  });
}
