import { KeyRound, MapPinOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { secret } from '../api/client.js';
import { connected } from '../api/live.js';
import { DryRunWindow } from '../run/dry-run-window.js';
import { LinkButton } from '../ui/button.js';
import { useLocation } from '../ui/location.js';
import { Empty, Notice } from '../ui/notice.js';
import { useSignal } from '../ui/signal.js';
import { Toasts } from '../ui/toasts.js';
import { Boundary } from './boundary.js';
import { PLACES } from './sections.js';
import { Sidebar } from './sidebar.js';
import { Topbar } from './topbar.js';

export function App(): ReactNode {
  const { path } = useLocation();
  const admitted = useSignal(secret) !== '';
  const online = useSignal(connected);
  const Page = PLACES.find((place) => place.path === path)?.page ?? NotFound;
  if (!admitted) return <Locked />;
  return (
    <div className="shell">
      <a className="skip unseen" href="#main">
        Skip to the page
      </a>
      <Sidebar />
      <Topbar />
      <main id="main" tabIndex={-1}>
        {!online && (
          <Notice tone="bad">
            The connection to Benchchain is lost, so this page may be out of date. Trying again…
          </Notice>
        )}
        <Boundary key={path}>
          <Page />
        </Boundary>
      </main>
      <DryRunWindow />
      <Toasts />
    </div>
  );
}

function Locked(): ReactNode {
  return (
    <main className="gate">
      <Empty icon={KeyRound} title="Open the address that benchchain serve printed">
        It ends in <code>#secret=…</code> and is new each time the server starts. Once one tab has it, this one carries
        on where it was.
      </Empty>
    </main>
  );
}

function NotFound(): ReactNode {
  return (
    <Empty
      icon={MapPinOff}
      title="There is no page at this address"
      actions={<LinkButton to="/">Go to the overview</LinkButton>}
    />
  );
}
