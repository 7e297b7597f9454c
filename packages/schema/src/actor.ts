export const ROLES = ['viewer', 'tester', 'author'] as const;
export type Role = (typeof ROLES)[number];

export type Channel = 'mcp' | 'terminal' | 'rest' | 'web' | 'chat' | 'sdk';

/** Who is calling. The host sets this from the channel; it is never taken from a call's arguments. */
export interface Actor {
  kind: 'person' | 'assistant' | 'pipeline';
  name: string;
  role: Role;
  channel: Channel;
}

export function hasRole(role: Role, needed: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(needed);
}
