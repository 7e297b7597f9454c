import type { ReactNode } from 'react';
import { useRead } from '../api/reads.js';
import { Link, useLocation } from '../ui/location.js';
import { SECTIONS } from './sections.js';

export function Sidebar(): ReactNode {
  const { path: current } = useLocation();
  const waiting: Record<string, number | undefined> = {
    '/review': useRead('about', {}).data?.unreviewed,
    '/assistant': useRead('open_requests', { limit: 1 }).data?.total,
  };
  return (
    <nav className="sidebar" aria-label="Pages">
      <div className="brand">
        <img src="/icon.svg" alt="" width={22} height={22} />
        Benchchain
      </div>
      {SECTIONS.map(({ title, places }, index) => (
        <div key={index}>
          {title && <h2>{title}</h2>}
          {places.map(({ path, label, icon: Icon }) => (
            <Link
              key={path}
              to={path}
              className="nav-link"
              title={label}
              aria-current={path === current ? 'page' : undefined}
            >
              <Icon />
              <span>
                {label}
                {Boolean(waiting[path]) && <strong className="toned" data-tone="agent">{` · ${waiting[path]}`}</strong>}
              </span>
            </Link>
          ))}
        </div>
      ))}
    </nav>
  );
}
