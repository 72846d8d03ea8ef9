import { setFlagsFromString } from 'node:v8';

/** Six times the default. Code that stays hot is still optimised, a little later. */
const BYTECODE_BEFORE_OPTIMISING = 400_000;

/**
 * Node 20 has no quick optimising compiler, and spends two fifths of a short build's CPU time on the slow one,
 * anew in each thread. The setting is the whole process's, so the library leaves it alone. Later versions lack it.
 */
export function optimiseLess(): void {
  if (process.versions.v8.startsWith('11.'))
    setFlagsFromString(`--interrupt-budget=${BYTECODE_BEFORE_OPTIMISING}`);
}
