import { setFlagsFromString } from 'node:v8';
import { COMPILER_FLAGS, SMALL_HEAP_FLAGS } from '../build/executors/v8-flags.js';

// These settings hold for the whole process, so only the CLI makes them, and never the library.

export function optimiseLess(): void {
  for (const flag of COMPILER_FLAGS) setFlagsFromString(flag);
}

export function keepHeapsSmall(): void {
  for (const flag of SMALL_HEAP_FLAGS) setFlagsFromString(flag);
}
