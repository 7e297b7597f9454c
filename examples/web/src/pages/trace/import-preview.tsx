import { listed } from '@benchchain/schema';
import type { ReactNode } from 'react';
import { Findings } from '../../editor/findings.js';
import { Stats } from '../../ui/facts.js';
import { Notice } from '../../ui/notice.js';
import { Folded } from '../../ui/page.js';
import { Table } from '../../ui/table.js';
import type { ImportReport } from './import.js';

export function ImportPreview({ report }: { report: ImportReport }): ReactNode {
  const { created, updated, unchanged, skipped, skipped_total, warnings, imported } = report;
  const affected =
    'cases' in report
      ? { 'No longer in the file, and kept': report.missing }
      : {
          'Reworded, so their results go stale': report.reworded,
          'Removed, as the file no longer has them': report.removed,
        };
  const remarks = [
    ...Object.entries(affected).flatMap(([what, names]) => (names.length > 0 ? `${what}: ${listed(names)}.` : [])),
    ...warnings,
  ];
  return (
    <>
      <Stats
        of={{
          New: created,
          Updated: updated,
          Unchanged: unchanged,
          Skipped: skipped_total,
          'Checks with no step': 'cases' in report ? report.undefined_checks : undefined,
        }}
      />
      {remarks.length > 0 && (
        <Notice tone="warn">
          {remarks.map((remark) => (
            <p key={remark}>{remark}</p>
          ))}
        </Notice>
      )}
      {skipped.length > 0 && (
        <Folded title="Skipped" open flush>
          <Table
            label="Skipped"
            rows={skipped}
            columns={[
              {
                title: 'Where',
                width: 160,
                cell: ({ sheet, line }) => [sheet, line && `line ${line}`].filter(Boolean).join(', '),
              },
              { title: 'Why', cell: ({ reason }) => reason },
            ]}
          />
        </Folded>
      )}
      <Folded title="What would be imported" hint={imported} open={imported <= 12} flush>
        {'cases' in report ? (
          <Table
            label="Test cases"
            rows={report.cases}
            columns={[
              { title: 'Procedure', cell: ({ procedure }) => procedure },
              { title: 'Test case', cell: ({ name }) => name },
              { title: 'Runs', end: true, width: 70, cell: ({ runs }) => runs },
              { title: 'Change', width: 110, cell: ({ change }) => change },
            ]}
          />
        ) : (
          <Table
            label="Requirements"
            rows={report.requirements}
            columns={[
              { title: 'Id', width: 160, cell: ({ id }) => <code>{id}</code> },
              { title: 'Text', cell: ({ text }) => text },
            ]}
          />
        )}
      </Folded>
      {'cases' in report && report.findings_total > 0 && (
        <Folded title="Findings" hint={report.findings_total}>
          <Findings findings={report.findings} />
        </Folded>
      )}
    </>
  );
}
