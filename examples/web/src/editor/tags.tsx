import { AI_TAG } from '@benchchain/schema';
import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { ALL } from '../api/client.js';
import type { Fields } from '../api/operations.js';
import { useRead } from '../api/reads.js';
import { Badge } from '../ui/badge.js';

export function useTags(): Fields<'list_tags'>['tags'] {
  return useRead('list_tags', ALL).data?.tags ?? [];
}

export function Tags({ tags = [] }: { tags?: readonly string[] }): ReactNode {
  const known = useTags();
  return (
    <span className="row wrap" style={{ gap: 4 }}>
      {tags.map((tag) => {
        const colour = known.find(({ name }) => name === tag)?.colour;
        return (
          <Badge key={tag} {...(tag === AI_TAG && { tone: 'agent', icon: Sparkles })}>
            {colour && <span className="swatch" style={{ background: colour }} />}
            {tag}
          </Badge>
        );
      })}
    </span>
  );
}

/** The short form of the tag, for a row of a tree. */
export function Unreviewed({ tags }: { tags?: readonly string[] }): ReactNode {
  return tags?.includes(AI_TAG) && <Sparkles role="img" aria-label="awaits review" style={{ color: 'var(--agent)' }} />;
}
