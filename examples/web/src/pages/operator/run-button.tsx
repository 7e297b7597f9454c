import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button.js';
import { navigate } from '../../ui/location.js';
import { operatorSetup } from './operator.js';

/** Opens the operator's screen with this chosen. It starts nothing. */
export function RunButton({ kind, name }: { kind: 'procedure' | 'suite' | 'plan'; name: string }): ReactNode {
  const open = (): void => {
    operatorSetup.set({ ...operatorSetup.get(), what: `${kind}:${name}` });
    navigate('/operator');
  };
  return (
    <Button variant="primary" icon={Play} onClick={open}>
      Run…
    </Button>
  );
}
