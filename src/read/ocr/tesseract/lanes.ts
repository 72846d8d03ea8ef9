import { LANES } from './kernels.js';

/** A line's time in a lane, in steps. */
export interface Turn {
  line: number;
  lane: number;
  start: number;
  end: number;
}

/** For each step, the lines that are running. */
export type Batch = Turn[][];

/** No line starts later than this in a batch, whose signals are all held in memory. */
const LATEST_START = 2000;

/** Shares out lines of these lengths so that few lanes stand idle: the longest first, each to the emptiest lane. */
export function batchesOf(lengths: number[]): Batch[] {
  const batches: Batch[] = [];
  const ends = new Array<number>(LANES).fill(Infinity);
  for (const [line, length] of [...lengths.entries()].sort(([, a], [, b]) => b - a)) {
    if (Math.min(...ends) > LATEST_START) {
      batches.push([]);
      ends.fill(0);
    }
    const batch = batches.at(-1) as Batch;
    const start = Math.min(...ends);
    const turn = { line, lane: ends.indexOf(start), start, end: start + length };
    ends[turn.lane] = turn.end;
    for (let step = start; step < turn.end; step++) batch[step] = [...(batch[step] ?? []), turn];
  }
  return batches;
}
