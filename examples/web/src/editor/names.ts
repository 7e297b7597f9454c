import { ALL } from '../api/client.js';
import { useRead } from '../api/reads.js';

const LISTS = { procedure: 'list_procedures', part: 'list_parts', suite: 'list_suites', plan: 'list_plans' } as const;

/** The names to choose from in a form. */
export function useNames(kind: keyof typeof LISTS): string[] {
  const list = useRead(LISTS[kind], ALL).data;
  if (!list) return [];
  const items =
    'procedures' in list ? list.procedures : 'parts' in list ? list.parts : 'suites' in list ? list.suites : list.plans;
  return items.map(({ name }) => name);
}
