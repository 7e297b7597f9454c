import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { href, Link, useLocation } from './location.js';

interface PageProps {
  title: string;
  /** Beside the title. */
  badges?: ReactNode;
  about?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Page({ title, badges, about, actions, children }: PageProps): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <div className="page" tabIndex={0}>
      <title>{`${title} · Benchchain`}</title>
      <div className="stack">
        <div className="page-head">
          <div className="row wrap grow">
            <h1>{title}</h1>
            {badges}
          </div>
          <div className="row wrap">{actions}</div>
          {about && <div className="about muted">{about}</div>}
        </div>
        {children}
      </div>
    </div>
  );
}

interface PanelProps {
  title: ReactNode;
  hint?: ReactNode;
  actions?: ReactNode;
  /** The content, such as a table, reaches the edges. */
  flush?: boolean;
  children?: ReactNode;
}

export function Panel({ title, hint, actions, flush, children }: PanelProps): ReactNode {
  return (
    <section className="panel">
      <div className="panel-head">
        <h2>{title}</h2>
        <span className="grow muted">{hint}</span>
        {actions}
      </div>
      {flush ? children : <div className="panel-body stack">{children}</div>}
    </section>
  );
}

/** A panel that is folded away. Its content is made only once it is open. */
export function Folded({
  title,
  hint,
  flush,
  open: initially = false,
  children,
}: Omit<PanelProps, 'actions'> & { open?: boolean }): ReactNode {
  const [open, setOpen] = useState(initially);
  return (
    <details className="panel" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="panel-head">
        <ChevronRight />
        <strong>{title}</strong>
        <span className="grow muted">{hint}</span>
      </summary>
      {open && (flush ? children : <div className="panel-body stack">{children}</div>)}
    </details>
  );
}

export interface Tab {
  id: string;
  label: string;
  content: ReactNode;
}

/** Each tab has an address of its own. */
export function Tabs({ tabs }: { tabs: readonly Tab[] }): ReactNode {
  const { path, params } = useLocation();
  const current = tabs.find(({ id }) => id === params.tab) ?? tabs[0];
  return (
    <>
      <nav className="tabs" aria-label="Views">
        {tabs.map(({ id, label }, index) => (
          <Link
            key={id}
            to={href(path, { ...params, tab: index ? id : undefined })}
            aria-current={id === current?.id ? 'page' : undefined}
          >
            {label}
          </Link>
        ))}
      </nav>
      {current?.content}
    </>
  );
}
