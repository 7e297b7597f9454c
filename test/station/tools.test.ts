import { hasRole, ROLES } from '@benchchain/schema';
import { expect, test } from 'vitest';
import { converter } from '../support/workspaces.js';
import { connectOverHttp, serve } from './support.js';
import { TOUR } from './tour.js';

const namesOf = async ({ client }) => (await client.listTools()).tools.map(({ name }) => name).sort();
const namesFor = (role) => [...new Set(TOUR.filter(([least]) => hasRole(role, least)).map(([, name]) => name))].sort();

test.each(ROLES)(
  'over HTTP the role %s is listed, and gets answers from, exactly the tools that it may call',
  async (role) => {
    const { mcp, person, holder } = await serve(converter());
    const assistant = await connectOverHttp(mcp, (await holder('under test', role)).secret);
    // It does what the role may not, so that the next tool has something to work on.
    const author = await connectOverHttp(mcp, (await holder('stand-in', 'author')).secret);
    expect(await namesOf(assistant)).toEqual(namesFor(role));

    const seen = {};
    for (const [least, name, given = {}] of TOUR) {
      const args = typeof given === 'function' ? await given(seen, person) : given;
      const allowed = hasRole(role, least);
      if (!allowed)
        expect(await assistant.refused(name, args)).toContain(`needs the role ${least}, and yours is ${role}`);
      seen[name] = await (allowed ? assistant : author).ok(name, args);
      expect(Object.keys(seen[name]), name).not.toEqual([]);
    }
  },
);
