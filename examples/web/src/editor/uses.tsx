import { Link2Off } from 'lucide-react';
import type { ReactNode } from 'react';
import { ALL } from '../api/client.js';
import { useRead } from '../api/reads.js';
import { capitalised } from '../ui/format.js';
import { linkTo, nounOf } from '../ui/links.js';
import { Loaded } from '../ui/loaded.js';
import { Link } from '../ui/location.js';
import { Empty } from '../ui/notice.js';
import { Table } from '../ui/table.js';

const ARGUMENTS = {
  step: 'step',
  point: 'data_point',
  type: 'record_type',
  part: 'part',
  procedure: 'procedure',
  case: 'test_case',
} as const;
type Usable = keyof typeof ARGUMENTS;

export function isUsable(kind: string): kind is Usable {
  return kind in ARGUMENTS;
}

export function Uses({ kind, name, procedure }: { kind: Usable; name: string; procedure?: string }): ReactNode {
  return (
    <Loaded read={useRead('what_uses', { procedure, [ARGUMENTS[kind]]: name, ...ALL })}>
      {({ users }) => (
        <div className="panel">
          <Table
            label="What uses this"
            rows={users}
            empty={<Empty icon={Link2Off} title="Nothing uses this" />}
            columns={[
              { title: 'Kind', width: 130, cell: (user) => capitalised(nounOf(user.kind)) },
              { title: 'Name', cell: (user) => <Link to={linkTo(user)}>{user.name}</Link> },
              { title: 'In', cell: (user) => user.procedure },
              {
                title: 'How',
                width: 110,
                cell: ({ direct }) => <span className="muted">{direct ? 'Directly' : 'Indirectly'}</span>,
              },
            ]}
          />
        </div>
      )}
    </Loaded>
  );
}
