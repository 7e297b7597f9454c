import { createHash } from 'node:crypto';

/** Many times as fast as the portable `hashOf`, which matters for snapshots and for a hash of every check. */
export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

export function shortHash(text: string): string {
  return sha256(text).slice(0, 24);
}
