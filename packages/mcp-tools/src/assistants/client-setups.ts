import { defineOperation, type Operation } from '@benchchain/operations';
import * as z from 'zod';
import type { LocalServer, SetupPlan } from '../setup/plan.js';

export interface ClientSetup extends Pick<SetupPlan, 'client' | 'title' | 'file' | 'format' | 'snippet' | 'notes'> {
  /** The command that writes it. */
  command: string;
}

/** `server` says how a client starts the host's command. */
export function clientSetups(
  server: () => LocalServer,
): Operation<{ url?: string; token?: string }, { clients: ClientSetup[] }, 'client_setups'> {
  return defineOperation({
    name: 'client_setups',
    toolset: 'assistants',
    only: ['person'],
    description: 'How to connect each assistant program: on stdio or, given a URL, over HTTP. Writes nothing.',
    effect: 'read',
    input: z.strictObject({ url: z.string().optional(), token: z.string().optional() }),
    async run({ url, token }) {
      const { CLIENT_NAMES, planSetup } = await import('../setup/index.js');
      const local = server();
      const clients = CLIENT_NAMES.map((name) => {
        const plan = planSetup(name, url ? { url, token, workspace: local.workspace } : local);
        const { client, title, file, format, snippet, notes, secret } = plan;
        const address = url ? ` --url '${new URL(url).href.replaceAll("'", '%27')}'` : '';
        const command = `benchchain setup ${name}${address}${secret ? ` --token ${token ?? 'YOUR_TOKEN'}` : ''}`;
        return { client, title, command, file, format, snippet, notes };
      });
      return { clients };
    },
    text: ({ clients }) => clients.map(({ title, file, snippet }) => `${title}, in ${file}:\n${snippet}`).join('\n\n'),
  });
}
