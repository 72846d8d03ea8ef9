import { availableParallelism } from 'node:os';

/** A thread takes seconds to load its word lists and warm up, which only so many documents repay. */
const DOCUMENTS_PER_THREAD = 250;
/** Each mining thread holds one half's evidence, and there are few large families to share out. */
const MOST_THREADS = 8;

/** How many threads the estate-wide stages get. With one, they run on the caller's own. */
export function crewSize(jobs: number | undefined, documents: number): number {
  const worthwhile = Math.max(1, Math.floor(documents / DOCUMENTS_PER_THREAD));
  return Math.min(jobs ?? MOST_THREADS, availableParallelism(), MOST_THREADS, worthwhile);
}
