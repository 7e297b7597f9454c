import { FolderOpen, Pencil, Play, Sparkles, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRead } from '../api/reads.js';
import { useUnsaved } from '../editor/draft.js';
import { useAssistants } from '../pages/assistant/connection.js';
import { useLiveRun } from '../run/live-run.js';
import { Badge } from '../ui/badge.js';
import { IconButton } from '../ui/button.js';
import { linkTo } from '../ui/links.js';
import { Link } from '../ui/location.js';
import { Finder } from './finder.js';
import { ThemeButton } from './theme.js';

declare global {
  interface Window {
    /** Present in the desktop app's window. */
    benchchainDesktop?(command: 'choose'): void;
  }
}

export function Topbar(): ReactNode {
  const about = useRead('about', {}).data;
  const run = useLiveRun();
  const asked = run?.question?.answered_by === 'operator';
  return (
    <header className="topbar">
      <strong className="clip">{about && (about.name ?? 'Workspace')}</strong>
      <span className="muted clip">{about?.station}</span>
      {window.benchchainDesktop && (
        <IconButton icon={FolderOpen} label="Switch workspace" onClick={() => window.benchchainDesktop?.('choose')} />
      )}
      <span className="grow" />
      {run && !run.outcome && run.mode !== 'dry' && (
        <Link to="/operator">
          <Badge tone={asked ? 'warn' : 'info'} icon={Play}>
            {asked ? 'A run waits for you' : `Running: ${run.progress.done} of ${run.progress.total}`}
          </Badge>
        </Link>
      )}
      <Unsaved />
      <AssistantBadge />
      <Finder />
      <ThemeButton />
    </header>
  );
}

function AssistantBadge(): ReactNode {
  const status = useAssistants().data;
  if (!status || (status.connected && status.assistants.length === 0)) return null;
  return (
    <Link to="/assistant">
      {status.connected ? (
        <Badge tone="agent" icon={Sparkles}>
          {status.working ? 'Assistant working' : 'Assistant connected'}
        </Badge>
      ) : (
        <Badge icon={Unplug}>Assistants disconnected</Badge>
      )}
    </Link>
  );
}

/** Leads back to an edit that was left on another page. */
function Unsaved(): ReactNode {
  const edits = [...useUnsaved().values()];
  return (
    edits[0] && (
      <Link to={linkTo(edits[0].subject)}>
        <Badge tone="warn" icon={Pencil}>
          {edits.length} unsaved
        </Badge>
      </Link>
    )
  );
}
