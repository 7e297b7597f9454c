import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { download } from '../api/files.js';
import { ActionButton } from './toasts.js';

export function DownloadButton({
  file,
  children,
}: {
  file(): Promise<{ file_name: string; content: string }>;
  children: ReactNode;
}): ReactNode {
  return (
    <ActionButton icon={Download} act={() => file().then(({ file_name, content }) => download(file_name, content))}>
      {children}
    </ActionButton>
  );
}
