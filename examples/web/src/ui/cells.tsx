import type { ReactNode } from 'react';
import { When } from './format.js';
import { linkTo, runLink } from './links.js';
import { Link } from './location.js';

export function CaseLink({ procedure, name }: { procedure: string; name: string }): ReactNode {
  return (
    <span>
      <Link to={linkTo({ kind: 'case', procedure, name })}>{name}</Link> <span className="muted">in {procedure}</span>
    </span>
  );
}

/** A run, by its unit and its time. */
export function RunLink({ run_id, serial, at }: { run_id?: string; serial?: string | null; at?: string }): ReactNode {
  return (
    run_id && (
      <Link to={runLink(run_id)}>
        {serial}
        {serial && at && ' · '}
        {at ? <When at={at} /> : !serial && run_id}
      </Link>
    )
  );
}
