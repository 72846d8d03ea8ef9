import { wordingOf } from '../../../verifiers/derivations/conditions.js';
import { remembering, sum, unique } from '../../model/collections.js';

/** Two texts are about one party if they share this much of the first one's words, weighted by their rarity. */
const LEAST_SHARED = 1 / 3;
/** A word in 1 of 20 rows weighs as much as a rarer one, so that a new suffix does not make a merchant a stranger. */
const MOST_WEIGHT = Math.log(20);

const wordsOf = remembering((text) => unique(wordingOf(text).split(' ')).filter(Boolean));

/**
 * Finds the rows that a person would take for the same party's by one column, although their wording differs a little.
 * A word that most rows have, such as a bank's "card payment", counts for little.
 */
export class SimilarRows<Row> {
  /** How many rows have each word. */
  readonly #counts = new Map<string, number>();
  /** The words of each row that has been counted. */
  readonly #words: string[][] = [];

  /** `rows` may grow. */
  constructor(
    readonly rows: readonly Row[],
    readonly textOf: (row: Row) => string,
  ) {}

  /** How many different words the column has. */
  get vocabulary(): number {
    return this.#index().size;
  }

  /** Whether a row has a word that under half of the rows have, and so says more than what kind of line it is. */
  namesAnyone(row: Row): boolean {
    return wordsOf(this.textOf(row)).some((word) => 2 * this.#count(word) < this.rows.length);
  }

  /** Tells whether another row is surely of this one's party. A word that is new to the book counts against that. */
  alikeTo(row: Row): (other: Row) => boolean {
    const shares = this.#shares(wordsOf(this.textOf(row)));
    return (other) => shares(wordsOf(this.textOf(other)));
  }

  /** The latest rows that pass `test` and may be of this one's party, whatever its new words say. */
  latestLike(row: Row, most: number, test: (other: Row) => boolean): Row[] {
    const shares = this.#shares(wordsOf(this.textOf(row)).filter((word) => this.#count(word) > 0));
    const found: Row[] = [];
    this.#index();
    for (let at = this.rows.length - 1; at >= 0 && found.length < most; at--) {
      const other = this.rows[at];
      if (other && shares(this.#words[at] ?? []) && test(other)) found.push(other);
    }
    return found;
  }

  #shares(words: readonly string[]): (others: readonly string[]) => boolean {
    const weights = new Map(
      words.map((word) => [
        word,
        Math.min(Math.log((this.rows.length + 1) / this.#count(word)), MOST_WEIGHT),
      ]),
    );
    const least = LEAST_SHARED * sum(weights.values());
    return (others) => others.reduce((all, word) => all + (weights.get(word) ?? 0), 0) > least;
  }

  #count(word: string): number {
    return this.#index().get(word) ?? 0;
  }

  #index(): Map<string, number> {
    if (this.#words.length === this.rows.length) return this.#counts;
    for (const row of this.rows.slice(this.#words.length)) {
      const words = wordsOf(this.textOf(row));
      this.#words.push(words);
      for (const word of words) this.#counts.set(word, (this.#counts.get(word) ?? 0) + 1);
    }
    return this.#counts;
  }
}
