import type { Finding } from '@benchchain/schema';
import { CircleAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

export type Remark = Pick<Finding, 'severity' | 'message' | 'fix'> & Partial<Pick<Finding, 'file' | 'line'>>;

export function FindingLine({
  finding: { severity, message, fix },
  children,
}: {
  finding: Remark;
  children?: ReactNode;
}): ReactNode {
  const Icon = severity === 'error' ? CircleAlert : TriangleAlert;
  return (
    <p className="finding" data-tone={severity === 'error' ? 'bad' : 'warn'}>
      <Icon role="img" aria-label={severity} />
      <span>
        {message} <span className="muted">{fix}</span> {children}
      </span>
    </p>
  );
}

export function Findings({ findings, places }: { findings: readonly Remark[]; places?: boolean }): ReactNode {
  return (
    findings.length > 0 && (
      <div className="panel panel-body stack tight">
        {findings.map((finding, index) => (
          <FindingLine key={index} finding={finding}>
            {places && <code className="muted">{[finding.file, finding.line].filter(Boolean).join(':')}</code>}
          </FindingLine>
        ))}
      </div>
    )
  );
}
