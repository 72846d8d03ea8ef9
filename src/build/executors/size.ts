import { availableParallelism, totalmem } from 'node:os';

const MEGABYTE = 2 ** 20;
/** A thread takes seconds to load its word lists and warm up, so one is started only for each this many documents. */
const DOCUMENTS_PER_THREAD = 250;
/** A thread that runs OCR or mines a half takes hundreds of megabytes, so the default stops here even on a large machine. */
const MOST_THREADS = 8;
/** What a mining thread and the caller's each take, with room to spare. */
const THREAD_BYTES = 300 * MEGABYTE;
const THREAD_BYTES_PER_DOCUMENT = 12_000;
/** The caller's heap cannot be enlarged, and linking more than this may not fit in it. */
const MOST_INLINE_DOCUMENTS = 50_000;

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

/** How many threads the machine can give to the stages after reading. */
export function roomForThreads(documents: number, machine = thisMachine()): number {
  const affordable = Math.floor(machine.memory / (THREAD_BYTES + THREAD_BYTES_PER_DOCUMENT * documents)) - 1;
  return Math.min(machine.cores, MOST_THREADS, affordable);
}

/** How many new threads are worth starting for the stages after reading. */
export function threadsAfterReading(
  jobs: number | undefined,
  documents: number,
  machine = thisMachine(),
): number {
  const worthwhile = Math.floor(documents / DOCUMENTS_PER_THREAD);
  const threads = Math.min(jobs ?? MOST_THREADS, worthwhile, roomForThreads(documents, machine));
  return threads > 1 ? threads : Number(documents > MOST_INLINE_DOCUMENTS);
}
