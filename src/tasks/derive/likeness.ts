import { tally, unique } from '../../model/collections.js';

/** A text's word stems, each weighted by its rarity, so that the squares add up to 1. */
export type Weights = ReadonlyMap<string, number>;

const stemOf = (word: string): string => word.replace(/(?<=.{3})(ing|ed|e?s|e)$/, '');

/** Takes each text as its folded words. Rarity is judged among these texts. */
export function weighted(texts: readonly (readonly string[])[]): Weights[] {
  const stemmed = texts.map((words) => unique(words.filter((word) => word.length > 2).map(stemOf)));
  const uses = tally(stemmed.flat());
  return stemmed.map((stems) => {
    const rarities = stems.map((stem) => Math.log(texts.length / (uses.get(stem) ?? 1)));
    const length = Math.sqrt(rarities.reduce((total, rarity) => total + rarity ** 2, 0)) || 1;
    return new Map(stems.map((stem, at) => [stem, (rarities[at] ?? 0) / length]));
  });
}

/** The cosine of two texts: 0 if they share no word, and 1 if they have the same words. */
export function likeness(a: Weights, b: Weights): number {
  let total = 0;
  for (const [stem, weight] of a) total += weight * (b.get(stem) ?? 0);
  return total;
}
