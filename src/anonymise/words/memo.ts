import { remembering } from '../../model/collections.js';
import { noteReads, readsSoFar, withReads } from '../../model/reads.js';

/** V8 copies a slice that is shorter than this, so such a slice does not keep its document alive. */
const SHORTEST_SLICE = 13;
const SHORTEST_DOCUMENT = 300;

/** A copy that shares nothing. V8 keeps a whole document alive for as long as one slice of it is. */
function detached(text: string): string {
  return JSON.parse(JSON.stringify(text));
}

/** This many answers cover a language's common words. Those for rarer words are worked out again. */
const MANY_WORDS = 30_000;
/** This smaller bound is for answers that are large, or that seldom recur outside their own folder. */
export const FEW_TEXTS = 5000;

interface Remembered<T> {
  value: T;
  /** The reads behind the value. `notedIn` is the last piece of work for which they were noted. */
  names?: string[];
  notedIn: number;
}

/** Remembers a bounded number of answers, so that memory does not grow with the estate. */
export function memoised<T>(compute: (word: string) => T, most = MANY_WORDS): (word: string) => T {
  const answers = new Map<string, Remembered<T>>();
  const learn = (word: string): Remembered<T> => {
    if (answers.size >= most) answers.clear();
    const kept = word.length < SHORTEST_SLICE ? word : detached(word);
    const { value, names } = withReads(() => compute(kept));
    const answer = { value, names: names && [...names], notedIn: 0 };
    answers.set(kept, answer);
    return answer;
  };
  return (word) => {
    const answer = answers.get(word) ?? learn(word);
    if (answer.names && answer.notedIn !== presentWork()) {
      noteReads(answer.names);
      answer.notedIn = presentWork();
    }
    return answer.value;
  };
}

const work: { reads?: ReadonlySet<string>; number: number } = { number: 1 };

/**
 * Identifies the work whose reads are being recorded (see `reads.ts`). With it, the reads behind a remembered answer
 * are noted once for each piece of work, and not at every use.
 */
function presentWork(): number {
  const reads = readsSoFar();
  if (reads !== work.reads) [work.reads, work.number] = [reads, work.number + 1];
  return work.number;
}

/**
 * A cheaper `memoised` for use within one document. Make a new one for each document: it keeps slices of the text
 * alive, and a remembered answer does not note its reads again, so a later job would miss a change in the lexicon.
 */
export function memoisedInDocument<T>(compute: (text: string) => T): (text: string) => T {
  return remembering(compute, MANY_WORDS);
}

/** Remembers the answer for the last long text, since the steps of a stage take up one document in turn. */
export function forLastDocument<T>(compute: (text: string) => T): (text: string) => T {
  let last: { text: string; answer: T } | undefined;
  return (text) => {
    if (text.length < SHORTEST_DOCUMENT) return compute(text);
    if (text !== last?.text) last = { text, answer: compute(text) };
    return last.answer;
  };
}
