import { plural } from '@benchchain/schema';
import { Plus, ScanBarcode, Sparkles, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRead } from '../api/reads.js';
import { Findings } from '../editor/findings.js';
import { LinkButton } from '../ui/button.js';
import { Stats } from '../ui/facts.js';
import { Loaded } from '../ui/loaded.js';
import { href, Link } from '../ui/location.js';
import { Empty, Notice } from '../ui/notice.js';
import { Page } from '../ui/page.js';
import { HistoryList } from './review/history.js';
import { RunList } from './runs/run-list.js';

export function OverviewPage(): ReactNode {
  const waiting = useRead('open_requests', { limit: 1 }).data?.total;
  return (
    <Page
      title="Overview"
      actions={
        <LinkButton to="/operator" variant="primary" icon={ScanBarcode}>
          Run a unit
        </LinkButton>
      }
    >
      <Loaded read={useRead('about', {})}>
        {({ counts, unreviewed, files_not_loading, files_not_loading_total }) => (
          <>
            {files_not_loading_total > 0 && (
              <Notice tone="bad">
                {plural(files_not_loading_total, 'file does', 'files do')} not load. What is in there is missing from
                these pages until it is mended in an editor.
              </Notice>
            )}
            <Findings findings={files_not_loading} places />
            <Stats
              of={{
                'To review': <Link to="/review">{unreviewed}</Link>,
                'Open requests': <Link to="/assistant">{waiting ?? '–'}</Link>,
                'Test cases': <Link to="/procedures">{counts.test_cases}</Link>,
                Steps: <Link to="/steps">{counts.steps}</Link>,
                'Data points': <Link to="/points">{counts.data_points}</Link>,
                Benches: <Link to="/benches">{counts.benches}</Link>,
              }}
            />
            {counts.procedures === 0 ? (
              <FirstSteps />
            ) : (
              <>
                <h2>Latest runs</h2>
                <RunList first={8} />
                <h2>Latest changes</h2>
                <HistoryList first={6} />
              </>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function FirstSteps(): ReactNode {
  return (
    <div className="panel">
      <Empty
        title="This workspace has no tests yet"
        actions={
          <>
            <LinkButton to="/assistant" icon={Sparkles}>
              Connect an assistant
            </LinkButton>
            <LinkButton to="/onboarding" icon={Upload}>
              Import your tests
            </LinkButton>
            <LinkButton to={href('/procedures', { new: 'procedure' })} icon={Plus}>
              Write a procedure
            </LinkButton>
          </>
        }
      >
        A test case is made of sentences. Each sentence is a step that sets or reads a data point, and until a bench
        binds that point, the operator serves it.
      </Empty>
    </div>
  );
}
