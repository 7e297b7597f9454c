import type { MatrixLink } from '@benchchain/trace';
import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { ALL } from '../../api/client.js';
import { act, useRead } from '../../api/reads.js';
import { StandingBadge } from '../../run/standing.js';
import { LinkButton } from '../../ui/button.js';
import { CaseLink, RunLink } from '../../ui/cells.js';
import { Facts } from '../../ui/facts.js';
import { Loaded } from '../../ui/loaded.js';
import { Empty, Notice } from '../../ui/notice.js';
import { Page, Panel } from '../../ui/page.js';
import { Table } from '../../ui/table.js';
import { ActionButton } from '../../ui/toasts.js';
import { Proposals } from './proposals.js';
import { ScheduleButton } from './schedule.js';

function remarkOn({ gone, changed = [] }: MatrixLink): string {
  return gone ? 'No longer there' : changed.length > 0 ? `The ${changed.join(' and the ')} changed since` : '';
}

export function RequirementPage({ id }: { id: string }): ReactNode {
  const read = useRead('coverage_matrix', { ids: [id], ...ALL });
  const row = read.data?.requirements[0];
  const stated = row?.checkpoints.flatMap(({ text }) => text ?? []) ?? [];
  return (
    <Page
      title={[id, row?.title].filter(Boolean).join(' · ')}
      badges={row && <StandingBadge standing={row.status} />}
      actions={
        <>
          <LinkButton to="/requirements" variant="quiet" icon={ArrowLeft}>
            All requirements
          </LinkButton>
          <ScheduleButton kind="coverage" requirements={[id]}>
            <p>An assistant splits {id} into checkpoints and finds the checks that cover them.</p>
          </ScheduleButton>
        </>
      }
    >
      <Loaded read={read}>
        {() =>
          !row ? (
            <Empty title="There is no such requirement" />
          ) : (
            <>
              <p className="prose">{row.text}</p>
              <Facts of={{ Source: row.source, Section: row.section, 'Checkpoints confirmed by': row.confirmed_by }} />
              {row.outdated && <Notice tone="warn">Its checkpoints were made for an earlier wording.</Notice>}
              {stated.length > 0 && !row.confirmed_by && !row.outdated && (
                <Notice
                  tone="agent"
                  actions={
                    <ActionButton act={() => act('confirm_decomposition', { requirement: id, checkpoints: stated })}>
                      Confirm
                    </ActionButton>
                  }
                >
                  Are these checkpoints the whole requirement? It cannot count as passed until a person says so.
                </Notice>
              )}
              {row.checkpoints.map(({ text, status, links }) => (
                <Panel key={text ?? ''} title={text ?? 'As a whole'} hint={<StandingBadge standing={status} />} flush>
                  <Table
                    label={`Test cases for ${text ?? id}`}
                    rows={links}
                    empty={<p className="panel-body muted">No test case covers this.</p>}
                    columns={[
                      { title: 'Standing', width: 130, cell: (link) => <StandingBadge standing={link.status} /> },
                      { title: 'Test case', width: '34%', cell: (link) => <CaseLink {...link} /> },
                      {
                        title: 'Check',
                        width: '28%',
                        cell: ({ check }) => check ?? <span className="muted">The whole case</span>,
                      },
                      {
                        title: 'Latest real run',
                        cell: (link) => (
                          <>
                            <RunLink {...link.result} /> <span className="muted">{remarkOn(link)}</span>
                          </>
                        ),
                      },
                    ]}
                  />
                </Panel>
              ))}
              <Proposals requirement={id} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
