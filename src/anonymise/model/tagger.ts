import { type Label, likeliest, type Name, namesOf } from './labels.js';
import { windowsOf, wordsOf } from './windows.js';

/** A token classifier, without its special tokens. */
export interface Classifier {
  labels: (Label | undefined)[];
  mostPieces: number;
  encode(word: string): number[];
  /** For each piece, a logit for each label. */
  classify(pieces: number[]): Promise<number[][]>;
  close(): Promise<void>;
}

/** Attention costs the square of the length, and such models were trained on sentences. */
const WINDOW = 254;
const MARGIN_SHARE = 0.1;

export async function findNames(classifier: Classifier, text: string): Promise<Name[]> {
  const words = wordsOf(text, classifier.encode);
  const size = Math.min(WINDOW, classifier.mostPieces);
  const labels: (Label | undefined)[] = [];
  for (const { from, keepFrom, keepTo, to } of windowsOf(words, size, size * MARGIN_SHARE)) {
    const seen = words.slice(from, to);
    const logits = await classifier.classify(seen.flatMap(({ pieces }) => pieces));
    let first = 0;
    for (const [at, { pieces }] of seen.entries()) {
      if (from + at >= keepFrom && from + at < keepTo)
        labels.push(likeliest(logits[first] ?? [], classifier.labels));
      first += pieces.length;
    }
  }
  return namesOf(text, words, labels);
}
