import { signOf, wordingOf } from '../../../verifiers/derivations/conditions.js';
import { obtained, remembering } from '../../model/collections.js';
import type { Condition, TypedRow } from '../../model/derivation.js';

/** The ways in which rows can be alike, the closest first, with the share of earlier rows that each must get right. */
export const WAYS = {
  rank: { complexity: 3, needs: 0.75 },
  wordingAndAmount: { complexity: 3.25, needs: 0.75 },
  allWording: { complexity: 3.5, needs: 0.75 },
  text: { complexity: 4, needs: 0.75 },
  wording: { complexity: 5, needs: 0.75 },
  opening: { complexity: 6, needs: 0.85 },
  word: { complexity: 7, needs: 0.85 },
  amount: { complexity: 8, needs: 0.85 },
  sign: { complexity: 9, needs: 0.97 },
};
type Way = keyof typeof WAYS;

/** A way of being alike in certain columns, for the rows of one sign. It is what is tested on the earlier rows. */
export interface Form {
  /** The same for both signs, which are tested together. */
  id: number;
  way: Way;
  inMatch: boolean;
  /** What is asked of each column. A likeness has a value for each test. */
  tests: Omit<Condition, 'value'>[];
  sign: Condition[];
  byValues: Map<string, Likeness>;
}

/** Something that rows can share. Its `id` counts from 0, so that a search can keep what it learns in an array. */
export interface Likeness {
  id: number;
  form: Form;
  /** Joined by tabs. */
  values: string;
}

export function conditionsOf({ form, values }: Likeness): Condition[] {
  const each = form.way === 'text' ? [values] : values.split('\t');
  return [...form.tests.map(({ column, is }, at) => ({ column, is, value: each[at] ?? '' })), ...form.sign];
}

/** The columns by which rows are compared. */
interface Compared {
  /** Empty for the book's own rows. For their matching rows, it names the join. */
  scope: string;
  texts: readonly string[];
  amount?: string;
}

/** Finds a row's likenesses, given its rank by size if it has one. */
export type Finder = (row: TypedRow, rank?: string) => readonly Likeness[];

const MOST_WORDS = 12;
/** An index that holds more likenesses and rows than this is given to no further search. */
const MOST_HELD = 150_000;

const distinctWords = remembering((wording) =>
  [...new Set(wording.split(' '))].filter((word) => word.length > 2).slice(0, MOST_WORDS),
);

/** Numbers the likenesses of rows. Successive searches learn from nearly the same rows, so they share an index. */
export class LikenessIndex {
  static #latest = new LikenessIndex();
  readonly #finders = new Map<string, Finder>();
  readonly #forms = new Map<string, Form>();
  readonly #formIds = new Map<string, number>();
  #likenesses = 0;
  #rows = 0;

  static shared(): LikenessIndex {
    const latest = LikenessIndex.#latest;
    if (latest.#likenesses + latest.#rows > MOST_HELD) LikenessIndex.#latest = new LikenessIndex();
    return LikenessIndex.#latest;
  }

  /** How many likenesses have been numbered. */
  get size(): number {
    return this.#likenesses;
  }

  finder(compared: Compared): Finder {
    return obtained(this.#finders, JSON.stringify(compared), () => {
      const bySign = {
        '+': this.#find(compared, '+'),
        '-': this.#find(compared, '-'),
        '': this.#find(compared),
      };
      const known = new Map<TypedRow, { rank?: string; found: readonly Likeness[] }>();
      return (row, rank) => {
        const last = known.get(row);
        if (last && last.rank === rank) return last.found;
        const amount = compared.amount && row.cells[compared.amount];
        const found = bySign[amount ? signOf(amount) : ''](row, rank);
        known.set(row, { rank, found });
        this.#rows++;
        return found;
      };
    });
  }

  /** For the rows whose amount has this sign, or else those without an amount. */
  #find({ scope, texts, amount: amountColumn = '' }: Compared, sign?: '+' | '-'): Finder {
    const signed: Condition[] = sign ? [{ column: amountColumn, is: 'sign', value: sign }] : [];
    const equal = { column: amountColumn, is: 'equals' } as const;
    const formOf = (way: Way, ...tests: Form['tests']): Form =>
      this.#form(scope, way, tests, tests.includes(equal) ? [] : signed);
    const columns = texts.map((column) => {
      const [wording, words] = [{ column, is: 'wording' } as const, { column, is: 'words' } as const];
      return {
        column,
        text: formOf('text', { column, is: 'equals' }),
        rank: formOf('rank', wording),
        wordingAndAmount: formOf('wordingAndAmount', wording, equal),
        wording: formOf('wording', wording),
        opening: formOf('opening', words),
        word: formOf('word', words),
      };
    });
    const [byAmount, bySign] = [formOf('amount', equal), formOf('sign')];
    const combined = new Map<string, Record<'allWording' | 'rank', Form>>();

    return ({ cells }, rank) => {
      const found: Likeness[] = [];
      const add = (form: Form, values: string): void => {
        found.push(form.byValues.get(values) ?? this.#numbered(form, values));
      };
      const amount = sign && cells[amountColumn];
      const seen: string[] = [];
      const worded: string[] = [];
      const wordings: string[] = [];
      for (const forms of columns) {
        const text = cells[forms.column];
        if (!text || seen.includes(text)) continue;
        seen.push(text);
        if (/\d/.test(text)) add(forms.text, text);
        const wording = wordingOf(text);
        if (!wording) continue;
        worded.push(forms.column);
        wordings.push(wording);
        if (rank) add(forms.rank, `${wording}\t${rank}`);
        if (amount) add(forms.wordingAndAmount, `${wording}\t${amount}`);
        add(forms.wording, wording);
        const words = distinctWords(wording);
        if (words.length > 2) add(forms.opening, `${words[0]} ${words[1]}`);
        for (const word of words) add(forms.word, word);
      }
      if (worded.length > 1) {
        const forms = obtained(combined, worded.join('\t'), () => {
          const tests = worded.map((column) => ({ column, is: 'wording' as const }));
          return { allWording: formOf('allWording', ...tests), rank: formOf('rank', ...tests) };
        });
        const all = wordings.join('\t');
        add(forms.allWording, all);
        if (rank) add(forms.rank, `${all}\t${rank}`);
      }
      if (amount) add(byAmount, amount);
      add(bySign, '');
      // A list that was pushed to keeps spare room, so a copy takes less memory.
      return found.slice();
    };
  }

  #form(scope: string, way: Way, tests: Form['tests'], sign: Condition[]): Form {
    const name = [scope, way, ...[...tests, ...sign].map(({ column }) => column)].join('\t');
    const id = obtained(this.#formIds, name, () => this.#formIds.size);
    const made = (): Form => ({ id, way, inMatch: scope !== '', tests, sign, byValues: new Map() });
    return obtained(this.#forms, `${id} ${sign[0]?.value}`, made);
  }

  #numbered(form: Form, values: string): Likeness {
    const likeness = { id: this.#likenesses++, form, values };
    form.byValues.set(values, likeness);
    return likeness;
  }
}
