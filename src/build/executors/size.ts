import { availableParallelism, totalmem } from 'node:os';

const MEGABYTE = 2 ** 20;
/** A thread takes seconds to load its word lists and warm up, which only so many documents repay. */
const DOCUMENTS_PER_THREAD = 250;
/** A thread that runs OCR or mines a half takes hundreds of megabytes, so a large machine is not filled unasked. */
const MOST_THREADS = 8;
/** What a mining thread and the caller's each take, with room to spare. */
const THREAD_BYTES = 300 * MEGABYTE;
const THREAD_BYTES_PER_DOCUMENT = 12_000;
/** The caller's heap cannot be enlarged, and linking more than this may not fit in it. */
const MOST_INLINE_DOCUMENTS = 50_000;

/** V8 has these only for a whole process, so they are for one that Deskwork itself starts. */
export const SMALL_HEAP_FLAGS = [
  // With memory to spare, V8 lets each thread's heap grow to four times what is alive in it.
  '--heap-growing-percent=30',
  // Once a function has built a lasting index, V8 would take all that it makes afterwards to last as well.
  '--no-allocation-site-pretenuring',
];

export interface Machine {
  cores: number;
  /** In bytes. */
  memory: number;
}

export function thisMachine(): Machine {
  return {
    cores: availableParallelism(),
    memory: Math.min(process.constrainedMemory() || totalmem(), totalmem()),
  };
}

export function defaultJobs(): number {
  return Math.min(availableParallelism(), MOST_THREADS);
}

/** With none, the stages after reading run on the caller's own thread. */
export function threadsAfterReading(
  jobs: number | undefined,
  documents: number,
  machine = thisMachine(),
): number {
  const worthwhile = Math.floor(documents / DOCUMENTS_PER_THREAD);
  const affordable = Math.floor(machine.memory / (THREAD_BYTES + THREAD_BYTES_PER_DOCUMENT * documents)) - 1;
  const threads = Math.min(jobs ?? MOST_THREADS, machine.cores, MOST_THREADS, worthwhile, affordable);
  return threads > 1 ? threads : Number(documents > MOST_INLINE_DOCUMENTS);
}
