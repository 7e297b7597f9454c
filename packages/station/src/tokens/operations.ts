import { defineOperation } from '@benchchain/operations';
import { Flag, plural, quote, ROLES, Title, wholeNumber } from '@benchchain/schema';
import * as z from 'zod';
import { type TokenInfo, Tokens } from './tokens.js';

const shared = { toolset: 'tokens', only: ['person'], role: 'author' } as const;

function describeToken({ name, role, pipeline, status, expires_at }: TokenInfo): string {
  const day = expires_at.slice(0, 10);
  const validity = { active: `expires on ${day}`, expired: `expired on ${day}`, copied: 'issued for another folder' };
  return `${name}: ${role}, for ${pipeline ? 'a pipeline' : 'an assistant'}, ${validity[status]}`;
}

/** For a person only, so that no token can manage tokens. `home` is as for `Tokens`, and is asked for at each call. */
export function tokenOperations(home: () => string) {
  return {
    create_token: defineOperation({
      ...shared,
      name: 'create_token',
      description: 'Issue a token for an assistant or a pipeline. It is shown this once.',
      effect: 'write',
      input: z.strictObject({
        name: Title,
        role: z.enum(ROLES),
        pipeline: Flag.default(false).describe('It may start real runs over REST'),
        days: wholeNumber(1, 3650).default(90).describe('Until it expires'),
      }),
      run: async (grant, context) => new Tokens(context, home()).issue({ ...grant, issued_by: context.actor.name }),
      text: (issued) => `${describeToken(issued)}. Copy it now: it is not shown again.\n${issued.token}`,
    }),
    list_tokens: defineOperation({
      ...shared,
      name: 'list_tokens',
      description: 'The tokens that were issued, without their secrets.',
      effect: 'read',
      input: z.strictObject({}),
      run: async (_, context) => ({ tokens: new Tokens(context, home()).list() }),
      text: ({ tokens }) => [`${plural(tokens.length, 'token')}.`, ...tokens.map(describeToken)].join('\n'),
    }),
    revoke_token: defineOperation({
      ...shared,
      name: 'revoke_token',
      description: 'Revoke a token. Its next call is refused.',
      effect: 'change',
      input: z.strictObject({ name: Title }),
      async run({ name }, context) {
        new Tokens(context, home()).revoke(name);
        return { revoked: name };
      },
      text: ({ revoked }) => `The token ${quote(revoked)} is revoked.`,
    }),
  };
}
