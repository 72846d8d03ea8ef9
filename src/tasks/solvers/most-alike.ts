import { obtained, unique } from '../../model/collections.js';

/** Only a word's latest holders are looked at, so that a common word never means a pass over everything. */
const HOLDERS_TRIED = 60;

export interface WordSearch<T> {
  /** The one whose words are most like these, rare words counting for more. The newest wins a tie. */
  mostAlike(words: readonly string[]): T | undefined;
}

/** How a script finds a precedent without understanding it. `earlier` is oldest first. */
export function wordSearch<T>(earlier: readonly T[], wordsOf: (one: T) => readonly string[]): WordSearch<T> {
  const entries = earlier.map((one, at) => ({ one, at, words: new Set(wordsOf(one)) }));
  const byWord = new Map<string, typeof entries>();
  for (const entry of entries) for (const word of entry.words) obtained(byWord, word, () => []).push(entry);
  const holders = (word: string): typeof entries => (byWord.get(word) ?? []).slice(-HOLDERS_TRIED);
  const weight = (word: string): number =>
    Math.log(1 + entries.length / (byWord.get(word)?.length ?? 1)) ** 2;
  const lengths = new Map<number, number>();
  const lengthOf = ({ at, words }: (typeof entries)[number]): number => {
    const length = lengths.get(at) ?? Math.sqrt([...words].reduce((total, word) => total + weight(word), 0));
    lengths.set(at, length);
    return length;
  };
  return {
    mostAlike(words) {
      const shared = new Map<(typeof entries)[number], number>();
      for (const word of unique(words))
        for (const entry of holders(word)) shared.set(entry, (shared.get(entry) ?? 0) + weight(word));
      const scored = [...shared].map(([entry, total]) => ({ entry, score: total / lengthOf(entry) }));
      return scored.sort((a, b) => b.score - a.score || b.entry.at - a.entry.at)[0]?.entry.one;
    },
  };
}
