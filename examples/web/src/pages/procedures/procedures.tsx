import { groupBy } from '@benchchain/schema';
import { ListTree } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { ALL } from '../../api/client.js';
import { useRead } from '../../api/reads.js';
import { Collection } from '../../editor/collection.js';
import { DefinitionPage } from '../../editor/definition-page.js';
import { Unreviewed } from '../../editor/tags.js';
import { linkTo } from '../../ui/links.js';
import { useLocation } from '../../ui/location.js';
import { ChatTab } from '../chat/chat-tab.js';
import { CaseActions, ProcedureActions } from './actions.js';
import { Cases, Proof } from './cases.js';
import { CaseForm, ProcedureForm } from './forms.js';

export function ProceduresPage(): ReactNode {
  const { name: procedure, case: testCase, new: creating } = useLocation().params;
  const cases = useRead('list_test_cases', ALL).data?.cases;
  const inside = useMemo(() => {
    const rows = (cases ?? []).map(({ procedure: holder, name, tags, covers }) => ({
      holder,
      key: `${holder}\n${name}`,
      label: name,
      keywords: [tags, covers].join(' '),
      to: linkTo({ kind: 'case', name, procedure: holder }),
      aside: <Unreviewed tags={tags} />,
    }));
    return groupBy(rows, ({ holder }) => holder);
  }, [cases]);
  return (
    <Collection
      kind="procedure"
      title="Procedures"
      icon={ListTree}
      about="A procedure holds the test cases that run together on one unit."
      read={useRead('list_procedures', ALL)}
      items={(list) => list.procedures}
      inside={inside}
      selected={testCase && `${procedure}\n${testCase}`}
      columns={[
        { title: 'Test cases', width: 110, cell: (item) => item.cases },
        { title: 'File', cell: ({ file }) => <code className="muted">{file}</code> },
      ]}
    >
      {procedure && (testCase || creating) ? (
        <DefinitionPage
          kind="case"
          name={testCase}
          procedure={procedure}
          form={CaseForm}
          blank={{ name: '', steps: [] }}
          actions={(_, stored) => <CaseActions procedure={procedure} testCase={stored} />}
          tabs={(form, name) => [
            form,
            { id: 'chat', label: 'Chat', content: <ChatTab procedure={procedure} name={name} /> },
          ]}
        />
      ) : (
        <DefinitionPage
          kind="procedure"
          name={procedure}
          form={ProcedureForm}
          blank={{ name: '' }}
          actions={(name) => <ProcedureActions procedure={name} />}
          tabs={(form, name) => [
            { id: 'cases', label: 'Test cases', content: <Cases procedure={name} /> },
            { ...form, label: 'Preparation and clean-up' },
            { id: 'proof', label: 'Proof of checks', content: <Proof procedure={name} /> },
          ]}
        />
      )}
    </Collection>
  );
}
