import { quote, refuse } from '@benchchain/schema';

const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;
const LONGEST_SLUG = 48;
const LONGEST_SEGMENT = 120;

/** A file name, without its ending, that is safe on every system whatever the name was. */
export function slug(name: string): string {
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? ['unnamed'];
  const joined = words.join('-').slice(0, LONGEST_SLUG).replace(/-$/, '');
  return RESERVED_ON_WINDOWS.test(joined) ? `${joined}-file` : joined;
}

/** Refuses a path that could leave the workspace, or that some system cannot hold. */
export function requireSafePath(path: string): string {
  const segments = path.split('/');
  const unsafe = (segment: string): boolean =>
    segment === '' ||
    segment.length > LONGEST_SEGMENT ||
    /^\.|[. ]$|[\\:*?"<>|\p{Cc}]/u.test(segment) ||
    RESERVED_ON_WINDOWS.test(segment);
  if (segments.length > 16 || segments.some(unsafe)) {
    refuse(
      'invalid',
      `${quote(path)} cannot be a path in a workspace.`,
      'Use plain names divided by "/", such as power/rails.',
    );
  }
  return path;
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}
