import { folded, signOf, wordingOf } from '../../../verifiers/derivations/conditions.js';
import { groupBy, obtained } from '../../model/collections.js';
import { daysBetween } from '../../model/dates.js';
import type { Derivation, TypedRow } from '../../model/derivation.js';
import { type Candidate, LEAST_SUPPORT, type Support } from './guards.js';
import { type Columns, type Join, type Match, named } from './matching.js';
import {
  conditionsOf,
  type Finder,
  type Form,
  type Likeness,
  LikenessIndex,
  WAYS,
} from './row-likenesses.js';
import { SimilarRows } from './similar-rows.js';

/** A row as far as it is known when one of its columns is sought. */
export interface Case {
  row: TypedRow;
  /** The columns of `row` that may be read. */
  known: ReadonlySet<string>;
  match?: Match;
  /** Its rank by size among rows that differ from it in nothing else that is known, as an entry's lines may. */
  rank?: string;
}

/** The latest rows with a likeness, and what they suggest for the next. */
interface Habit {
  /** The rows' positions among those learnt. Once there are `REMEMBERED`, each new one takes the oldest one's place. */
  latest: number[];
  /** How many rows have had the likeness. */
  seen: number;
  /** The label that the habit suggests, by its number in `#labelNumbers`. */
  value: number;
  /** How many of the rows have that value. */
  agreeing: number;
  /** How many rows in a row have had the latest value, also beyond those that are remembered. */
  streak: number;
}

/** The known columns of a row, by type, which are all that a search may read. */
interface Reading {
  known: Case['known'];
  texts: string[];
  numbers: string[];
  /** By the column that holds a row's amount. */
  finders: Map<string | undefined, Finder>;
}

const REMEMBERED = 7;
const CITED = 3;
/** So many rows in a run settle a label by themselves. Fewer do only if the party's other rows agree. */
const LONG_RUN = 5;
/** So many rows in a run show a rule of the book that holds for any party, such as a journal's own account. */
const RULE = 15;
/** Such a rule comes before what one column of a party's own rows suggests. */
const RULE_COMPLEXITY = 3.75;
/** An amount that has recurred so often, with no exception, is a series. */
const SERIES = 3;
/** A series of one amount that has paused for so many days may have ended. */
const LAPSED = 200;
/** Rows of about one size say nothing of a row that is so many times larger or smaller. */
const OTHER_SIZE = 5;
const PARTY_ROWS = 24;
const PARTY_SHARE = 0.75;
/** A column names parties, and not kinds of line, if it has this share of the richest column's words. */
const PARTY_VOCABULARY = 0.2;

/** The list of habits grows by so many places at a time. */
const SPARE_HABITS = 1000;
/** The number of an empty cell's label. */
const NO_LABEL = 0;

/** "As in these earlier rows", for one column. Rows are learnt in order, each after it has tested the forms. */
export class Precedents {
  readonly #index = LikenessIndex.shared();
  /** By the likeness's id. */
  readonly #habits: (Habit | undefined)[] = [];
  /** By the form's id, and then by the habit's strength. */
  readonly #support: Support[][] = [];
  readonly #learnt: Case[] = [];
  /** For each row that was learnt, the number of its label. */
  readonly #labels: number[] = [];
  readonly #labelNumbers = new Map([['', NO_LABEL]]);
  readonly #numbers: string[];
  readonly #readings = new Map<string, Omit<Reading, 'known'>>();
  readonly #matchFinders = new Map<Join, Record<'+' | '-', Finder>>();

  /** Searches that learn the same rows, and no more, can share `similar`. */
  constructor(
    readonly column: string,
    readonly columns: Columns,
    earlier: readonly Case[],
    readonly similar = new Map<string, SimilarRows<Case>>(),
  ) {
    this.#numbers = named(columns, 'number');
    let reading: Reading | undefined;
    for (const found of earlier) {
      if (reading?.known !== found.known) reading = this.#reading(found.known);
      this.learn(found, reading);
    }
  }

  learn(earlier: Case, reading = this.#reading(earlier.known)): void {
    const numbers = this.#labelNumbers;
    const label = folded(earlier.row.cells[this.column] ?? '');
    const value = obtained(numbers, label, () => numbers.size);
    this.#learnt.push(earlier);
    const position = this.#labels.push(value) - 1;
    const likenesses = this.#likenesses(earlier, reading);
    if (this.#habits.length < this.#index.size) this.#habits.length = this.#index.size + SPARE_HABITS;
    for (const { id, form } of likenesses) {
      const habit = this.#habits[id];
      if (habit) this.#follow(habit, form, position, value);
      else this.#habits[id] = { latest: [position], seen: 1, value, agreeing: 1, streak: 1 };
    }
  }

  /** Tests a habit on its next row, and adds that row to it. */
  #follow(habit: Habit, form: Form, position: number, value: number): void {
    const labels = this.#labels;
    const { latest, seen } = habit;
    if (habit.value !== NO_LABEL) {
      const support = this.#supportOf(form, habit);
      if (habit.value === value) support.right++;
      else support.wrong++;
    }
    const repeats = labels[latest[(seen - 1) % REMEMBERED] ?? 0] === value;
    habit.streak = repeats ? habit.streak + 1 : 1;
    if (seen >= REMEMBERED && labels[latest[seen % REMEMBERED] ?? 0] === habit.value) habit.agreeing--;
    latest[habit.seen++ % REMEMBERED] = position;
    if (value === habit.value) {
      habit.agreeing++;
      return;
    }
    let agreeing = 0;
    for (const other of latest) if (labels[other] === value) agreeing++;
    // One odd row does not end a habit, but two in a row are a new rule.
    if (repeats || agreeing >= habit.agreeing) {
      habit.value = value;
      habit.agreeing = agreeing;
    }
  }

  /** The labels that earlier rows suggest for this one. They are valid only until the next row is learnt. */
  candidates(sought: Case): Candidate[] {
    const candidates: Candidate[] = [];
    const reading = this.#reading(sought.known);
    for (const likeness of this.#likenesses(sought, reading)) {
      const habit = this.#habits[likeness.id];
      if (!habit || habit.value === NO_LABEL) continue;
      const { form } = likeness;
      let last = 0;
      for (const position of habit.latest)
        if (this.#labels[position] === habit.value) last = Math.max(last, position);
      const isRule = form.way === 'wording' && habit.streak >= RULE;
      candidates.push({
        value: this.#learnt[last]?.row.cells[this.column] ?? '',
        support: this.#supportOf(form, habit),
        complexity: isRule ? RULE_COMPLEXITY : WAYS[form.way].complexity,
        needs: WAYS[form.way].needs,
        derivation: () => this.#derivation(likeness, habit),
        convinces: () => this.#convinces(form, habit, sought, reading),
      });
    }
    return candidates;
  }

  #derivation(likeness: Likeness, habit: Habit): Derivation {
    const cited = this.#latestOf(habit).filter(Boolean).slice(-CITED);
    const rows = cited.flatMap((found) => found?.row.id ?? []);
    const matched = likeness.form.inMatch
      ? { matched: cited.flatMap((found) => found?.match?.row.id ?? []) }
      : {};
    return { op: 'precedent', rows, column: this.column, where: conditionsOf(likeness), ...matched };
  }

  /** A habit's rows, oldest first, with a gap for each that has another label. */
  #latestOf({ latest, value }: Habit): (Case | undefined)[] {
    return latest
      .toSorted((a, b) => a - b)
      .map((position) => (this.#labels[position] === value ? this.#learnt[position] : undefined));
  }

  /** A form can be right on most of a book and still be a coincidence for one row, which its party's rows then show. */
  #convinces(form: Form, habit: Habit, sought: Case, reading: Reading): boolean {
    const { value, agreeing, streak } = habit;
    // One earlier row is no steady precedent, however well single rows have foretold the rest of the book.
    if (agreeing < LEAST_SUPPORT) return false;
    const { way } = form;
    const latest = this.#latestOf(habit);
    const isByAmount = way === 'amount' || way === 'wordingAndAmount';
    const alike = latest.filter((one) => one !== undefined).map(({ row }) => row);
    if (
      isByAmount
        ? hasLapsed(alike, sought.row)
        : streak < RULE && isOfOtherSize(alike, sought.row, reading.numbers)
    )
      return false;
    const isUnbroken = agreeing === latest.length;
    const party = this.#partyColumn(form, sought, reading);
    if (!party?.namesAnyone(sought)) return !isByAmount || (isUnbroken && agreeing >= SERIES);

    const isAlike = party.alikeTo(sought);
    const isOwn = latest.map((one) => one !== undefined && isAlike(one));
    const own = isOwn.filter(Boolean).length;
    if (isByAmount) return own >= SERIES || (isUnbroken && own >= LEAST_SUPPORT);
    if (streak >= RULE) return true;
    const isByWords = way === 'word' || way === 'opening';
    if (!isByWords && own >= LONG_RUN && isOwn.slice(-LONG_RUN).every(Boolean)) return true;
    if (own < LEAST_SUPPORT && (isByWords || agreeing < LONG_RUN)) return false;
    const place = this.#placeOf(sought);
    const labels = party
      .latestLike(
        sought,
        PARTY_ROWS,
        (other) => this.column in other.row.cells && this.#placeOf(other) === place,
      )
      .map(({ row }) => this.#labelNumbers.get(folded(row.cells[this.column] ?? '')));
    return labels.filter((label) => label === value).length >= PARTY_SHARE * labels.length;
  }

  /** The column that says whom a row is about: the likeness's own if it is varied enough, or else the most varied. */
  #partyColumn(
    { tests, inMatch }: Form,
    { row, match }: Case,
    { texts }: Reading,
  ): SimilarRows<Case> | undefined {
    const worded = (inMatch ? named(match?.join.pool.columns ?? [], 'text') : texts)
      .filter((name) => wordingOf((inMatch ? match?.row : row)?.cells[name] ?? ''))
      .map((name) => {
        const textOf = (found: Case): string => (inMatch ? found.match : found)?.row.cells[name] ?? '';
        const similar = obtained(
          this.similar,
          `${inMatch} ${name}`,
          () => new SimilarRows(this.#learnt, textOf),
        );
        return { name, similar };
      })
      .sort((a, b) => b.similar.vocabulary - a.similar.vocabulary);
    const least = PARTY_VOCABULARY * (worded[0]?.similar.vocabulary ?? 0);
    const own = worded.find(
      ({ name, similar }) => tests.some(({ column }) => column === name) && similar.vocabulary >= least,
    );
    return (own ?? worded[0])?.similar;
  }

  /** The lines of one entry have one party and different labels, so a line is compared only with those in its place. */
  #placeOf({ row, match, rank }: Case): string {
    const amount = amountColumn(row, this.#numbers) ?? '';
    return [amount, signOf(row.cells[amount] ?? ''), match?.join.other, rank].join();
  }

  /** One row that agrees says less than five, and five that all agree say more than five out of seven. */
  #supportOf({ id }: Form, { latest, agreeing, streak }: Habit): Support {
    const doublings = 31 - Math.clz32(streak >= RULE ? RULE : agreeing);
    const strength = 3 * doublings + Math.min(latest.length - agreeing, 2);
    this.#support[id] ??= [];
    const byStrength = this.#support[id];
    byStrength[strength] ??= { right: 0, wrong: 0 };
    return byStrength[strength];
  }

  /** A set of known columns grows as a search goes on, so it is read anew for each use. */
  #reading(known: Case['known']): Reading {
    const reading = obtained(this.#readings, [...known].join('\t'), () => {
      const own = this.columns.filter(({ name }) => known.has(name));
      return { texts: named(own, 'text'), numbers: named(own, 'number'), finders: new Map() };
    });
    return { known, ...reading };
  }

  #likenesses({ row, match, rank }: Case, { texts, numbers, finders }: Reading): readonly Likeness[] {
    const own = obtained(finders, amountColumn(row, numbers), (amount) =>
      this.#index.finder({ scope: '', texts, amount }),
    )(row, rank);
    if (!match) return own;
    // The lines that one matching row gives rise to differ by the amount that each takes, and by its sign.
    const bySign = obtained(this.#matchFinders, match.join, ({ id, other, pool, dates }) => {
      const finderFor = (sign: string): Finder =>
        this.#index.finder({ scope: id + sign, texts: named(pool.columns, 'text'), amount: dates && other });
      return { '+': finderFor('+'), '-': finderFor('-') };
    });
    return own.concat(bySign[signOf(row.cells[match.join.own] ?? '')](match.row));
  }
}

/** A book with debit and credit columns fills only one of them in each row. */
function amountColumn({ cells }: TypedRow, numbers: readonly string[]): string | undefined {
  return numbers.find((name) => (cells[name] ?? '0') !== '0');
}

function isOfOtherSize(alike: readonly TypedRow[], row: TypedRow, numbers: readonly string[]): boolean {
  const amount = amountColumn(row, numbers);
  if (!amount) return false;
  const sizeOf = ({ cells }: TypedRow): number => Math.abs(Number(cells[amount] ?? 0));
  const [least, most] = [Math.min(...alike.map(sizeOf)), Math.max(...alike.map(sizeOf))];
  return most <= 1.1 * least && (sizeOf(row) * OTHER_SIZE < least || sizeOf(row) > most * OTHER_SIZE);
}

function hasLapsed(series: readonly TypedRow[], { day }: TypedRow): boolean {
  const last = series.at(-1)?.day;
  return day !== undefined && last !== undefined && daysBetween(last, day) > LAPSED;
}

/** Gives each case its rank, where it has fellows with the same known words, day and side. */
export function rankBySize(cases: readonly Case[], columns: Columns): void {
  const others = columns.filter(({ type }) => type !== 'number');
  const numbers = named(columns, 'number');
  const sized = cases
    .map((found) => {
      const column = amountColumn(found.row, numbers);
      return { found, column, amount: (column && found.row.cells[column]) ?? '' };
    })
    .filter(({ amount }) => amount);
  const fellowsOf = ({ found: { row }, column, amount }: (typeof sized)[number]): string => {
    let fellows = `${column}\t${signOf(amount)}\t${row.day ?? ''}`;
    for (const { name } of others) fellows += `\t${row.cells[name] ?? ''}`;
    return fellows;
  };
  for (const group of groupBy(sized, fellowsOf).values()) {
    if (group.length === 1) continue;
    group.sort((a, b) => Math.abs(Number(b.amount)) - Math.abs(Number(a.amount)));
    for (const [position, { found }] of group.entries()) found.rank = `${position}/${group.length}`;
  }
}
