import type { ReactNode } from 'react';
import { Field, Select } from '../../forms/inputs.js';
import { useLocation } from '../../ui/location.js';
import { Page } from '../../ui/page.js';
import { AgentRunPage, AgentRuns } from './agent-runs.js';
import { ImportButton } from './import.js';
import { ScheduleButton } from './schedule.js';
import { Sources, useSourceNames } from './sources.js';

export function OnboardingPage(): ReactNode {
  const { run } = useLocation().params;
  const sources = useSourceNames('tests');
  if (run) return <AgentRunPage id={run} />;
  return (
    <Page
      title="Onboarding"
      about="Bring in the tests that you already have: from a file, or by an assistant from anywhere."
      actions={
        <>
          <ScheduleButton kind="onboarding">
            <Field
              label="Source of the test cases"
              hint={sources.length === 0 && 'There is none yet. Name a source on this page first.'}
            >
              <Select name="source" required options={sources} />
            </Field>
          </ScheduleButton>
          <ImportButton operation="import_tests" />
        </>
      }
    >
      <Sources holds="tests" />
      <AgentRuns kind="onboarding" />
    </Page>
  );
}
