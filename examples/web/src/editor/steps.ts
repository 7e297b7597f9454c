import { Matcher } from '@benchchain/chain';
import type { Step } from '@benchchain/schema';
import { ALL } from '../api/client.js';
import { useRead } from '../api/reads.js';

export interface StepLibrary {
  steps: readonly Step[];
  matcher: Matcher;
}

const NONE: readonly Step[] = [];
const libraries = new WeakMap<readonly Step[], StepLibrary>();

export function useSteps(): StepLibrary {
  const steps = useRead('list_steps', ALL).data?.steps ?? NONE;
  const library = libraries.get(steps) ?? { steps, matcher: new Matcher(steps) };
  libraries.set(steps, library);
  return library;
}
