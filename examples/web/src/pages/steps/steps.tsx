import { blocksPath } from '@benchchain/chain';
import { type Step, StepKind } from '@benchchain/schema';
import { MessageSquareText, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { ALL, call } from '../../api/client.js';
import { base64Of } from '../../api/files.js';
import { act, useRead } from '../../api/reads.js';
import { DeleteButton, MoveButton } from '../../editor/actions.js';
import { Collection } from '../../editor/collection.js';
import { DefinitionPage } from '../../editor/definition-page.js';
import { KIND_TONES } from '../../editor/sentence-input.js';
import { Badge } from '../../ui/badge.js';
import { LinkButton } from '../../ui/button.js';
import { PATHS } from '../../ui/links.js';
import { href, useLocation } from '../../ui/location.js';
import { Media } from '../../ui/media.js';
import { Panel } from '../../ui/page.js';
import { ActionButton, announceFailure } from '../../ui/toasts.js';
import { StepForm } from './step-form.js';

export function StepsPage(): ReactNode {
  const { name, sentence = '', kind } = useLocation().params;
  return (
    <Collection
      kind="step"
      title="Steps"
      icon={MessageSquareText}
      about="A step is a sentence and what it does. It belongs to every test case that uses it."
      read={useRead('list_steps', ALL)}
      items={(list) => list.steps}
      columns={[
        { title: 'Kind', width: 80, cell: (step) => <Badge tone={KIND_TONES[step.kind]}>{step.kind}</Badge> },
        {
          title: 'Does',
          cell: ({ does }) => (
            <>
              {does.type} <code className="muted">{'point' in does ? does.point : 'file' in does && does.file}</code>
            </>
          ),
        },
      ]}
    >
      <DefinitionPage
        kind="step"
        name={name}
        form={StepForm}
        blank={{ kind: StepKind.safeParse(kind).data ?? 'check', sentence, does: { type: 'read', point: '' } }}
        below={(step) =>
          (step.does.type === 'ask' || step.does.type === 'read' || step.picture) && <Picture step={step} />
        }
        actions={(own, { does }) => (
          <>
            {does.type === 'blocks' && (
              <LinkButton to={href('/blocks', { name: blocksPath(does.file) })}>Open its blocks</LinkButton>
            )}
            <MoveButton kind="step" move={(folder) => act('move_step', { sentence: own, folder })} />
            <DeleteButton name={own} remove={() => call('delete_step', { sentence: own })} backTo={PATHS.step} />
          </>
        )}
      />
    </Collection>
  );
}

function Picture({ step: { sentence, picture } }: { step: Step }): ReactNode {
  const attach = async (input: HTMLInputElement): Promise<void> => {
    const [file] = input.files ?? [];
    if (file) await act('set_step_picture', { sentence, base64: await base64Of(file) }).catch(announceFailure);
    input.value = '';
  };
  return (
    <Panel
      title="Picture"
      hint="Shown with the prompt. PNG, JPG, GIF or WEBP, up to 5 MB."
      actions={
        picture && (
          <ActionButton icon={Trash2} act={() => act('set_step_picture', { sentence, base64: '' })}>
            Remove
          </ActionButton>
        )
      }
    >
      {picture && <Media path={picture} label="The step's picture" />}
      <input
        type="file"
        aria-label="Choose a picture"
        accept="image/png,image/jpeg,image/gif,image/webp"
        onChange={({ target }) => attach(target)}
      />
    </Panel>
  );
}
