import { groupBy, unique } from '../../../../model/collections.js';
import type { Derivation } from '../../../../model/derivation.js';
import type { WorldColumn } from '../../../../model/world.js';
import type { Amount, Entry, Label } from './entries.js';

/** What other records say that a value is. */
export interface Witness {
  derivation: Derivation;
  distance: number;
  /** The entries and rows that must stay as they are for it to speak. */
  uses: string[];
  /** The baseline script that follows it. */
  script?: string;
  /** It gives the total of several entries, and does not say which of them is wrong. */
  isShared?: boolean;
  /** It gives the size, and not the side. */
  isUnsigned?: boolean;
}

/** The entries that an entry is always like. */
export interface Habit {
  name: string;
  others: Entry[];
}

/** What the untouched book's own records confirm, and where they are odd. Each detector adds to it. */
export class Survey {
  readonly amounts = new Map<Amount, Witness>();
  readonly days = new Map<Entry, Witness>();
  /** The entry stands exactly once in other records. */
  readonly once = new Map<Entry, Witness>();
  /** Another file lists it, and would show that it was missing. */
  readonly listed = new Map<Entry, Witness>();
  readonly labels = new Map<Label, Habit>();
  /** For an entry of net, tax and gross: its rate, if that is one of the book's usual ones. */
  readonly rates = new Map<Entry, { rate: number; habit?: Habit }>();
  usualRates: number[] = [];
  /** Which records rule, as the brief must say. */
  readonly rules = new Set<'balances' | 'payments' | 'files'>();
  readonly unbooked: { day: string; cents: number }[] = [];
  /** Nothing in the book settles these, so a few are free to change. What their habits confirm can still take a slip. */
  readonly unsettled = new Set<Entry>();
  readonly #open = new Map<Entry, WorldColumn[] | 'whole'>();

  constructor(readonly entries: readonly Entry[]) {}

  /** The nearest evidence is the one that an agent will find. */
  confirm<Key>(witnesses: Map<Key, Witness>, key: Key, witness: Witness): void {
    const known = witnesses.get(key);
    const rank = ({ distance, isShared }: Witness): number => distance + (isShared ? 10 : 0);
    if (!known || rank(witness) < rank(known)) witnesses.set(key, witness);
  }

  /** Marks an entry, or some of its columns, as what a careful person might change though we planted nothing. */
  open(entry: Entry, columns?: readonly WorldColumn[]): void {
    const known = this.#open.get(entry) ?? [];
    this.#open.set(entry, known === 'whole' || !columns ? 'whole' : unique([...known, ...columns]));
  }

  isOdd(entry: Entry): boolean {
    return this.#open.get(entry) === 'whole';
  }

  openRows(entries: readonly Entry[]): { rows: string[]; columns?: number[] }[] {
    const columnsOf = (entry: Entry): number[] | undefined => {
      const open = this.#open.get(entry);
      const isSettled = entry.amounts.every((amount) => this.amounts.has(amount));
      const free = Array.isArray(open)
        ? open.filter(({ type }) => type !== 'number' || !isSettled)
        : undefined;
      return free?.map(({ column }) => column).sort();
    };
    const alike = groupBy(entries, (entry) =>
      this.#open.has(entry) && columnsOf(entry)?.length !== 0 ? String(columnsOf(entry)) : undefined,
    );
    return [...alike.values()].map((own) => ({
      rows: own.flatMap(({ segments }) => segments.map(({ id }) => id)),
      columns: own[0] && columnsOf(own[0]),
    }));
  }
}

export const negated = (of: Derivation, isNegated = true): Derivation =>
  isNegated ? { op: 'negate', of } : of;

/** An amount as it stands on the desk, with the sign that it has in its entry. */
export function asWritten({ rows }: Entry, { line, column, sign }: Amount): Derivation {
  return negated({ op: 'cell', row: rows[line]?.id ?? '', column: column.name }, sign < 0);
}

export function dayOf({ rows, layout }: Entry): Derivation {
  return { op: 'cell', row: rows[0]?.id ?? '', column: layout.days[0]?.name ?? '' };
}
