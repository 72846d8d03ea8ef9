import { setFlagsFromString } from 'node:v8';
import { COMPILER_FLAGS, DOUBLING_HEAP_FLAG, SMALL_HEAP_FLAGS } from '../build/executors/v8-flags.js';

// These settings hold for the whole process, so only the CLI makes them, and never the library.

export function optimiseLess(): void {
  for (const flag of COMPILER_FLAGS) setFlagsFromString(flag);
}

/** In KB. A heap that has begun to double at this size still leaves a process with one job under a gigabyte. */
const SMALL_PROCESS = 450 * 1024;
/** In KB: what each further thread takes with its code and word lists alone. */
const EMPTY_THREAD = 200 * 1024;
const CHECK_EVERY_MS = 100;

/** Heaps may double between collections only until the process has once been large. */
export function keepHeapsSmall(jobs = 1): void {
  for (const flag of [...SMALL_HEAP_FLAGS, DOUBLING_HEAP_FLAG]) setFlagsFromString(flag);
  const watch = setInterval(() => {
    if (process.resourceUsage().maxRSS < SMALL_PROCESS + (jobs - 1) * EMPTY_THREAD) return;
    clearInterval(watch);
    for (const flag of SMALL_HEAP_FLAGS) setFlagsFromString(flag);
  }, CHECK_EVERY_MS).unref();
}
