import { setFlagsFromString } from 'node:v8';

/** V8 has no such settings for one thread, so they hold for the whole process from here on. */
export function keepHeapsSmall(): void {
  // With memory to spare, V8 lets each thread's heap grow to four times what is alive in it.
  setFlagsFromString('--heap-growing-percent=30');
  // Once a function has built a lasting index, V8 would take all that it makes afterwards to last as well.
  setFlagsFromString('--no-allocation-site-pretenuring');
}
