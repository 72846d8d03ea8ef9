import { folded, remembered, signOf, wordingOf } from '../../../verifiers/derivations/conditions.js';
import { groupBy } from '../../model/collections.js';
import { daysBetween } from '../../model/dates.js';
import type { Condition, TypedRow } from '../../model/derivation.js';
import { type Candidate, LEAST_SUPPORT, type Support } from './guards.js';
import { type Columns, type Match, named } from './matching.js';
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

/** The ways in which rows can be alike, the closest first, with the share of earlier rows that each must get right. */
const WAYS = {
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

/** Something that rows can share. Its `form` is what is tested on the earlier rows. */
interface Likeness {
  way: keyof typeof WAYS;
  form: string;
  key: string;
  where: Condition[];
  inMatch: boolean;
}

/** The latest rows with a likeness, oldest first, and what they suggest for the next. */
interface Habit {
  latest: { value: string; earlier: Case }[];
  value: string;
  /** How many of the rows have that value. */
  agreeing: number;
  /** How many rows in a row have had the latest value, also beyond those that are remembered. */
  streak: number;
}

const REMEMBERED = 7;
const CITED = 3;
const MOST_WORDS = 12;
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

const distinctWords = remembered((text) =>
  [...new Set(wordingOf(text).split(' '))].filter((word) => word.length > 2).slice(0, MOST_WORDS),
);

/** "As in these earlier rows", for one column. Rows are learnt in order, each after it has tested the forms. */
export class Precedents {
  readonly #habits = new Map<string, Habit>();
  readonly #support = new Map<string, Support[]>();
  readonly #learnt: Case[] = [];
  readonly #similar = new Map<string, SimilarRows<Case>>();

  constructor(
    readonly column: string,
    readonly columns: Columns,
    earlier: readonly Case[],
  ) {
    for (const found of earlier) this.learn(found);
  }

  learn(earlier: Case): void {
    this.#learnt.push(earlier);
    const value = folded(earlier.row.cells[this.column] ?? '');
    const labelled = { value, earlier };
    for (const likeness of this.#likenesses(earlier)) {
      const habit = this.#habits.get(likeness.key);
      if (!habit) {
        this.#habits.set(likeness.key, { latest: [labelled], value, agreeing: 1, streak: 1 });
        continue;
      }
      if (habit.value) this.#supportOf(likeness, habit)[habit.value === value ? 'right' : 'wrong']++;
      const { latest } = habit;
      const repeats = latest.at(-1)?.value === value;
      habit.streak = repeats ? habit.streak + 1 : 1;
      if (latest.push(labelled) > REMEMBERED && latest.shift()?.value === habit.value) habit.agreeing--;
      if (value === habit.value) {
        habit.agreeing++;
        continue;
      }
      const agreeing = latest.reduce((sum, row) => sum + Number(row.value === value), 0);
      // One odd row does not end a habit, but two in a row are a new rule.
      if (repeats || agreeing >= habit.agreeing) {
        habit.value = value;
        habit.agreeing = agreeing;
      }
    }
  }

  candidates(sought: Case): Candidate[] {
    return this.#likenesses(sought).flatMap((likeness): Candidate[] => {
      const habit = this.#habits.get(likeness.key);
      if (!habit?.value) return [];
      const { way, where, inMatch } = likeness;
      const cited = habit.latest
        .flatMap(({ value, earlier }) => (value === habit.value ? earlier : []))
        .slice(-CITED);
      const rows = cited.map(({ row }) => row.id);
      const matched = inMatch ? { matched: cited.flatMap(({ match }) => match?.row.id ?? []) } : {};
      const derivation = () => ({ op: 'precedent' as const, rows, column: this.column, where, ...matched });
      const value = cited.at(-1)?.row.cells[this.column] ?? '';
      const candidate = { value, support: this.#supportOf(likeness, habit), ...WAYS[way], derivation };
      if (way === 'wording' && habit.streak >= RULE) candidate.complexity = RULE_COMPLEXITY;
      return [{ ...candidate, convinces: () => this.#convinces(likeness, habit, sought) }];
    });
  }

  /** A form can be right on most of a book and still be a coincidence for one row, which its party's rows then show. */
  #convinces(likeness: Likeness, { latest, value, agreeing, streak }: Habit, sought: Case): boolean {
    // One earlier row is no steady precedent, however well single rows have foretold the rest of the book.
    if (agreeing < LEAST_SUPPORT) return false;
    const { way } = likeness;
    const isByAmount = way === 'amount' || way === 'wordingAndAmount';
    const alike = latest.flatMap((one) => (one.value === value ? one.earlier.row : []));
    if (isByAmount ? hasLapsed(alike, sought.row) : streak < RULE && this.#isOfOtherSize(alike, sought))
      return false;
    const isUnbroken = agreeing === latest.length;
    const party = this.#partyColumn(likeness, sought);
    if (!party?.namesAnyone(sought)) return !isByAmount || (isUnbroken && agreeing >= SERIES);

    const isOwn = latest.map((one) => one.value === value && party.isAlike(sought, one.earlier));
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
      .map(({ row }) => folded(row.cells[this.column] ?? ''));
    return labels.filter((label) => label === value).length >= PARTY_SHARE * labels.length;
  }

  #knownColumns(known: Case['known']): Columns {
    return this.columns.filter(({ name }) => known.has(name));
  }

  #isOfOtherSize(alike: readonly TypedRow[], { row, known }: Case): boolean {
    const amount = amountColumn(row, this.#knownColumns(known));
    if (!amount) return false;
    const sizeOf = ({ cells }: TypedRow): number => Math.abs(Number(cells[amount] ?? 0));
    const [least, most] = [Math.min(...alike.map(sizeOf)), Math.max(...alike.map(sizeOf))];
    return most <= 1.1 * least && (sizeOf(row) * OTHER_SIZE < least || sizeOf(row) > most * OTHER_SIZE);
  }

  /** The column that says whom a row is about: the likeness's own if it is varied enough, or else the most varied. */
  #partyColumn({ where, inMatch }: Likeness, { row, known, match }: Case): SimilarRows<Case> | undefined {
    const columns = inMatch ? (match?.join.pool.columns ?? []) : this.#knownColumns(known);
    const worded = named(columns, 'text')
      .filter((name) => wordingOf((inMatch ? match?.row : row)?.cells[name] ?? ''))
      .map((name) => {
        const key = `${inMatch} ${name}`;
        const similar =
          this.#similar.get(key) ??
          new SimilarRows(this.#learnt, (found) => (inMatch ? found.match : found)?.row.cells[name] ?? '');
        this.#similar.set(key, similar);
        return { name, similar };
      })
      .sort((a, b) => b.similar.vocabulary - a.similar.vocabulary);
    const least = PARTY_VOCABULARY * (worded[0]?.similar.vocabulary ?? 0);
    const own = worded.find(
      ({ name, similar }) => where.some(({ column }) => column === name) && similar.vocabulary >= least,
    );
    return (own ?? worded[0])?.similar;
  }

  /** The lines of one entry have one party and different labels, so a line is compared only with those in its place. */
  #placeOf({ row, match, rank }: Case): string {
    const amount = amountColumn(row, this.columns) ?? '';
    return [amount, signOf(row.cells[amount] ?? ''), match?.join.other, rank].join();
  }

  /** One row that agrees says less than five, and five that all agree say more than five out of seven. */
  #supportOf({ form }: Likeness, { latest, agreeing, streak }: Habit): Support {
    const byStrength = this.#support.get(form) ?? [];
    if (byStrength.length === 0) this.#support.set(form, byStrength);
    const strength =
      3 * Math.floor(Math.log2(streak >= RULE ? RULE : agreeing)) + Math.min(latest.length - agreeing, 2);
    byStrength[strength] ??= { right: 0, wrong: 0 };
    return byStrength[strength];
  }

  #likenesses({ row, known, match, rank }: Case): Likeness[] {
    const own = this.#knownColumns(known);
    const found = likenessesOf(row, own, amountColumn(row, own), '', rank);
    if (!match) return found;
    // The lines that one matching row gives rise to differ by the amount that each takes, and by its sign.
    const { id, own: joined, other, pool, dates } = match.join;
    const scope = `${id}${signOf(row.cells[joined] ?? '')}`;
    return [...found, ...likenessesOf(match.row, pool.columns, dates && other, scope)];
  }
}

/** A book with debit and credit columns fills only one of them in each row. */
function amountColumn({ cells }: TypedRow, columns: Columns): string | undefined {
  return named(columns, 'number').find((name) => (cells[name] ?? '0') !== '0');
}

function hasLapsed(series: readonly TypedRow[], { day }: TypedRow): boolean {
  const last = series.at(-1)?.day;
  return day !== undefined && last !== undefined && daysBetween(last, day) > LAPSED;
}

// Successive jobs learn from nearly the same rows.
const known = new WeakMap<TypedRow, Map<string, Likeness[]>>();
/** Most likenesses recur on many rows, and a copy for each row would be most of a search's memory. */
const sharedLikenesses = new Map<string, Likeness>();
const MOST_SHARED = 50_000;

function likenessesOf(
  row: TypedRow,
  columns: Columns,
  amount: string | undefined,
  scope: string,
  rank = '',
): Likeness[] {
  const texts = named(columns, 'text');
  const asked = `${scope} ${amount} ${rank} ${texts}`;
  const ofRow = known.get(row) ?? new Map<string, Likeness[]>();
  let found = ofRow.get(asked);
  if (!found) {
    found = findLikenesses(row, texts, amount, scope, rank);
    known.set(row, ofRow.set(asked, found));
  }
  return found;
}

function findLikenesses(
  { cells }: TypedRow,
  texts: string[],
  amountName: string | undefined,
  scope: string,
  rank: string,
): Likeness[] {
  const found: Likeness[] = [];
  const amount = amountName && cells[amountName];
  const sign: Condition[] = amount ? [{ column: amountName, is: 'sign', value: signOf(amount) }] : [];
  const equal: Condition[] = amount ? [{ column: amountName, is: 'equals', value: amount }] : [];
  const add = (way: Likeness['way'], where: Condition[]): void => {
    const form = [scope, way, ...where.map(({ column }) => column)].join('\t');
    const key = [form, way === 'rank' ? rank : '', ...where.map(({ is, value }) => is + value)].join('\t');
    if (sharedLikenesses.size >= MOST_SHARED) sharedLikenesses.clear();
    let likeness = sharedLikenesses.get(key);
    if (!likeness) {
      likeness = { way, form, key, where, inMatch: scope !== '' };
      sharedLikenesses.set(key, likeness);
    }
    found.push(likeness);
  };
  const seen = new Set<string>();
  const wordings: Condition[] = [];
  for (const column of texts) {
    const text = cells[column];
    if (!text || seen.has(text)) continue;
    seen.add(text);
    if (/\d/.test(text)) add('text', [{ column, is: 'equals', value: text }, ...sign]);
    const wording = wordingOf(text);
    if (!wording) continue;
    const worded: Condition = { column, is: 'wording', value: wording };
    wordings.push(worded);
    if (rank) add('rank', [worded, ...sign]);
    if (amount) add('wordingAndAmount', [worded, ...equal]);
    add('wording', [worded, ...sign]);
    const words = distinctWords(text);
    if (words.length > 2)
      add('opening', [{ column, is: 'words', value: words.slice(0, 2).join(' ') }, ...sign]);
    for (const value of words) add('word', [{ column, is: 'words', value }, ...sign]);
  }
  if (wordings.length > 1) {
    add('allWording', [...wordings, ...sign]);
    if (rank) add('rank', [...wordings, ...sign]);
  }
  if (amount) add('amount', equal);
  add('sign', sign);
  return found;
}

/** Gives each case its rank, where it has fellows with the same known words, day and side. */
export function rankBySize(cases: readonly Case[], columns: Columns): void {
  const others = columns.filter(({ type }) => type !== 'number');
  const sized = cases.flatMap((found) => {
    const { cells } = found.row;
    const column = amountColumn(found.row, columns);
    const amount = column && cells[column];
    const fellows = [
      column,
      signOf(amount ?? ''),
      found.row.day,
      ...others.map(({ name }) => cells[name]),
    ].join('\t');
    return amount ? [{ found, fellows, size: Math.abs(Number(amount)) }] : [];
  });
  for (const group of groupBy(sized, ({ fellows }) => fellows).values())
    for (const [position, { found }] of group.sort((a, b) => b.size - a.size).entries())
      found.rank = group.length > 1 ? `${position}/${group.length}` : undefined;
}
