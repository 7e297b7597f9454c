import { Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { ALL } from '../../api/client.js';
import type { Fields } from '../../api/operations.js';
import { useRead } from '../../api/reads.js';
import { Badge, type Tone } from '../../ui/badge.js';
import { linkTo } from '../../ui/links.js';
import { Loaded } from '../../ui/loaded.js';
import { Link } from '../../ui/location.js';
import { Empty } from '../../ui/notice.js';
import { Table } from '../../ui/table.js';

type Concern = Fields<'component_maintenance'>['findings'][number]['concern'];

/** The operation's actions name tools and commands, so here each leads to its page instead. */
const CONCERNS: Record<Concern, [tone: Tone, advice?: string, to?: string]> = {
  breaking: ['bad', 'Find the cause in Triage', '/runs?tab=triage'],
  faulty: ['bad'],
  failing: ['bad', 'Find the cause in Triage', '/runs?tab=triage'],
  unapproved: ['warn', 'Read and approve its code', '/blocks'],
  drifting: ['warn', 'Check the calibration and the contacts with a known good unit.'],
  requested: ['info', 'See the request in the queue', '/assistant'],
  unreviewed: ['info', 'Review it', '/review'],
  unused: ['plain', 'Use it, or delete it.'],
};

export function Maintenance(): ReactNode {
  return (
    <Loaded read={useRead('component_maintenance', ALL)}>
      {({ findings }) => (
        <div className="panel">
          <Table
            label="Steps that need attention, most urgent first"
            rows={findings}
            empty={
              <Empty icon={Wrench} title="No step needs attention">
                Steps that fail, drift towards a limit, or are unapproved, unreviewed or unused show here.
              </Empty>
            }
            columns={[
              {
                title: 'Concern',
                width: 112,
                cell: ({ concern }) => <Badge tone={CONCERNS[concern][0]}>{concern}</Badge>,
              },
              {
                title: 'Step',
                width: '28%',
                cell: ({ step }) => <Link to={linkTo({ kind: 'step', name: step })}>{step}</Link>,
              },
              { title: 'Why', cell: ({ detail }) => detail },
              {
                title: 'What to do',
                width: '30%',
                cell: ({ concern, action }) => {
                  const [, advice = action, to] = CONCERNS[concern];
                  return to ? <Link to={to}>{advice}</Link> : advice;
                },
              },
            ]}
          />
        </div>
      )}
    </Loaded>
  );
}
