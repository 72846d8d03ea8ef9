import { setFlagsFromString } from 'node:v8';
import { SMALL_HEAP_FLAGS } from '../build/executors/size.js';

// These settings hold for the whole process, so only the CLI makes them, and never the library.

/** Six times the default. Code that stays hot is still optimised, a little later. */
const BYTECODE_BEFORE_OPTIMISING = 400_000;

/**
 * Node 20 has no quick optimising compiler, and spends two fifths of a short build's CPU time on the slow one,
 * anew in each thread. Later versions lack the setting.
 */
export function optimiseLess(): void {
  if (process.versions.v8.startsWith('11.'))
    setFlagsFromString(`--interrupt-budget=${BYTECODE_BEFORE_OPTIMISING}`);
}

export function keepHeapsSmall(): void {
  for (const flag of SMALL_HEAP_FLAGS) setFlagsFromString(flag);
}
