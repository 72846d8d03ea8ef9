import { sum } from '../../model/collections.js';

/** The members of one job, and how many usual jobs it is as large as. */
export interface Chunk<Member> {
  members: Member[];
  weight: number;
}

/** For each slot, in usual chunks, so that one long document does not leave the other threads idle. */
const CHUNKS_AHEAD = 8;

/** The result for each member of each chunk, in order. Chunks are made only a little ahead, to bound memory. */
export async function* inOrder<Member, Result>(
  chunks: Iterable<Chunk<Member>>,
  slots: number,
  run: (members: Member[]) => Promise<Result[]>,
): AsyncIterable<Result> {
  const started: { weight: number; results: Promise<Result[]> }[] = [];
  const isFarAhead = (): boolean =>
    started.length > slots && sum(started.map(({ weight }) => weight)) > CHUNKS_AHEAD * slots;
  for (const { members, weight } of chunks) {
    const results = run(members);
    // A failure is thrown when its turn comes, and those after the first are never awaited.
    results.catch(() => {});
    started.push({ weight, results });
    while (isFarAhead()) yield* (await started.shift()?.results) ?? [];
  }
  for (const { results } of started) yield* await results;
}
