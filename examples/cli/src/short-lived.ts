import { setFlagsFromString } from 'node:v8';

/** For a command that is over in a moment: with less inlining, optimised code arrives while it is still of use. */
export function optimiseEarly(): void {
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=120');
}
