import type { ReactNode } from 'react';
import { Page, Panel } from '../../ui/page.js';
import { Activity } from './activity.js';
import { Connection, ConnectionSwitch } from './connection.js';
import { AgentQueue, RecentlyDone } from './queue.js';

const ABILITIES = {
  'What it can do': [
    'Read and write procedures, steps, data points, suites and plans',
    'Write a step as blocks, and propose rows of a binding',
    'Check a procedure, and rehearse it in a dry or simulated run',
    'Explain a failed run, and work out coverage and regression',
  ],
  'What it cannot do': [
    'Start a real run, touch hardware or change a result',
    'Review its own changes, approve blocks or commission a bench',
    "Edit a real bench's devices, ceilings or safe state",
    'Write a script step, or reach outside this workspace',
  ],
};

export function AssistantPage(): ReactNode {
  return (
    <Page
      title="Assistant"
      about="An assistant writes and rehearses tests here over MCP. Whatever it changes waits for your review."
      actions={<ConnectionSwitch />}
    >
      <Connection />
      <div className="columns">
        {Object.entries(ABILITIES).map(([title, items]) => (
          <Panel key={title} title={title}>
            <ul className="bullets">
              {items.map((item) => (
                <li key={item}>{item}</li>
              ))}
            </ul>
          </Panel>
        ))}
      </div>
      <AgentQueue />
      <RecentlyDone />
      <Activity />
    </Page>
  );
}
