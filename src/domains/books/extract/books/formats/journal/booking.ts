import { compareText, groupBy } from '../../../../../../model/collections.js';
import type { DateField } from '../../../../../../model/records.js';
import { lineageOf } from './directives.js';
import { findIn, type Leg } from './lines.js';
import type { Entry } from './parse.js';
import { currencyOf, ONE, type Quantity, sizeOf, totalOf } from './quantities.js';
import type { Values } from './values.js';

/** What a posting does to its account. */
export interface Move {
  entry: Entry;
  leg: Leg;
  date: DateField;
  quantity: Quantity;
  /** What it counts for in its entry: its cost where it has one. */
  weight: Quantity;
  /** `inferred` is what balances the entry, and `assigned` what leads to a stated balance. */
  source: 'written' | 'inferred' | 'assigned';
}

export type Failure = 'date' | 'amount' | 'assignment';
export type Bookings = Map<Entry, Move[] | Failure>;

const POSTING_DATE = /(?:(?:^|[\s,])date:\s*|\[)((?:\d{4}[-/.])?\d\d?[-/.]\d\d?)(?=[\s,=\]]|$)/d;

/** A beancount balance holds at the start of its day. */
export function inDateOrder<T>(items: T[], dayOf: (item: T) => [string | undefined, Entry]): T[] {
  const keyed = items.map((item) => {
    const [day, { kind }] = dayOf(item);
    return { item, key: `${day}${kind === 'balance' ? 0 : 1}` };
  });
  return keyed.sort((a, b) => compareText(a.key, b.key)).map(({ item }) => item);
}

export function assertedBy({ asserts }: Leg, entry: Entry, values: Values): Quantity | undefined {
  return asserts && values.quantity(asserts.written.value.replace(/~\s*[\d.]+|[@{].*/, ''), entry);
}

function weigh(quantity: Quantity, { cost }: Leg, entry: Entry, values: Values): Quantity | undefined {
  const price = cost && values.quantity(cost.written, entry);
  if (!price) return cost ? undefined : quantity;
  const units = cost.total
    ? sizeOf(price.units) * (quantity.units < 0n ? -1n : 1n)
    : (quantity.units * price.units) / ONE;
  return { units, commodity: price.commodity, computed: true };
}

/** An entry in two commodities with no price exchanges the one for the other. */
function exchange(moves: Move[]): void {
  const sides = [...groupBy(moves, ({ weight }) => weight.commodity)].map(([commodity, own]) => ({
    commodity,
    own,
    total: totalOf(own.map(({ weight }) => weight)),
  }));
  const [first, second, third] = sides.filter(({ total }) => total !== 0n);
  if (!first || !second || third || first.total < 0n === second.total < 0n) return;
  const [from, to] = second.commodity && currencyOf(second.commodity) ? [first, second] : [second, first];
  for (const move of from.own) {
    const units = (-move.weight.units * to.total) / from.total;
    move.weight = { units, commodity: to.commodity, computed: true };
    move.source = 'inferred';
  }
}

/** Each account's balance so far. */
class Balances {
  readonly #held = new Map<string, Map<string, bigint>>();
  /** The accounts whose balance is unknown, because one of their entries could not be read. */
  readonly #unknown = new Set<string>();

  #keysOf = (account: string): string[] => [account, ...lineageOf(account).map((name) => `${name}:*`)];

  add(account: string, { units, commodity }: Quantity): void {
    for (const name of this.#keysOf(account)) {
      const held = this.#held.get(name) ?? new Map<string, bigint>();
      this.#held.set(name, held.set(commodity, (held.get(commodity) ?? 0n) + units));
    }
  }

  lose(account: string): void {
    for (const name of this.#keysOf(account)) this.#unknown.add(name);
  }

  /** What takes the leg's account to a balance. */
  stepTo({ units, commodity }: Quantity, { account, asserts }: Leg): Quantity | undefined {
    const name = asserts?.inclusive ? `${account.value}:*` : account.value;
    const held = this.#held.get(name) ?? new Map<string, bigint>();
    // A bare number, as in `= 0`, is of whatever the account holds.
    const [own = '', another] = commodity ? [commodity] : [...held.keys()].filter((one) => held.get(one));
    if (this.#unknown.has(name) || another !== undefined) return undefined;
    return { units: units - (held.get(own) ?? 0n), commodity: own };
  }
}

function bookEntry(entry: Entry, values: Values, balances: Balances): Move[] | Failure {
  const day = values.date(entry.day, entry.scope.year);
  if (!day) return 'date';
  const moves = new Map<Leg, Move[]>();
  const book = (leg: Leg, quantity: Quantity, weight: Quantity, source: Move['source']): void => {
    const own = findIn(leg.comments, POSTING_DATE);
    const date = (own && values.date(own, day.value.slice(0, 4))) ?? day;
    moves.set(leg, [...(moves.get(leg) ?? []), { entry, leg, date, quantity, weight, source }]);
    balances.add(leg.account.value, quantity);
  };
  for (const leg of entry.legs.filter(({ amount, asserts }) => amount ?? asserts)) {
    const stated = leg.amount ? values.quantity(leg.amount.value, entry) : assertedBy(leg, entry, values);
    if (!stated) return 'amount';
    const isAssigned = !leg.amount && entry.kind !== 'balance';
    const quantity = isAssigned
      ? balances.stepTo(stated, leg)
      : leg.amount
        ? stated
        : { ...stated, units: 0n };
    const weight = quantity && weigh(quantity, leg, entry, values);
    if (!quantity || !weight) return quantity ? 'amount' : 'assignment';
    book(leg, quantity, weight, isAssigned ? 'assigned' : 'written');
  }
  // Real postings balance among themselves, and so do those in square brackets.
  for (const legs of groupBy(entry.legs, ({ virtual }) =>
    virtual === '(' ? undefined : `${virtual}`,
  ).values()) {
    const known = legs.flatMap((leg) => moves.get(leg) ?? []);
    const [elided, another] = legs.filter((leg) => !moves.has(leg));
    if (another || (elided && known.length === 0)) return 'amount';
    if (!elided) exchange(known);
    const rests = [...groupBy(known, ({ weight }) => weight.commodity)].map(([commodity, same]) => ({
      units: -totalOf(same.map(({ weight }) => weight)),
      commodity,
      computed: true,
    }));
    const open = rests.filter(({ units }) => units !== 0n);
    if (elided)
      for (const rest of open.length > 0 ? open : rests.slice(0, 1)) book(elided, rest, rest, 'inferred');
  }
  return entry.legs.flatMap((leg) => moves.get(leg) ?? []);
}

function bookInOrder(entries: Entry[], values: Values): Bookings {
  const [bookings, balances, pads]: [Bookings, Balances, Map<string, Entry>] = [
    new Map(),
    new Balances(),
    new Map(),
  ];
  for (const entry of entries) {
    const [first] = entry.legs;
    const pad = first && entry.kind === 'balance' ? pads.get(first.account.value) : undefined;
    if (first && pad) {
      // A pad is an assignment of the next balance that is stated for its account.
      const legs = pad.legs.map((leg, position) => (position ? leg : { ...leg, asserts: first.asserts }));
      const moves = bookEntry({ ...pad, legs }, values, balances);
      const padded = (move: Move, position: number): Move => ({
        ...move,
        entry: pad,
        leg: pad.legs[position] ?? move.leg,
      });
      bookings.set(pad, typeof moves === 'string' ? moves : moves.map(padded));
      pads.delete(first.account.value);
    }
    if (first && entry.kind === 'pad') pads.set(first.account.value, entry);
    const moves = entry.kind === 'pad' ? [] : bookEntry(entry, values, balances);
    if (typeof moves === 'string') for (const { account } of entry.legs) balances.lose(account.value);
    bookings.set(entry, moves);
  }
  return bookings;
}

/**
 * Works out every amount. Ledger takes balance assignments in the order of the file and hledger in the order
 * of dates, so one that depends on the order is not booked.
 */
export function bookEntries(entries: Entry[], values: Values): Bookings {
  const byDate = inDateOrder(entries, (entry) => [values.date(entry.day, entry.scope.year)?.value, entry]);
  const bookings = bookInOrder(byDate, values);
  const assigning = entries.filter(
    ({ kind, legs }) => kind === 'transaction' && legs.some(({ amount, asserts }) => asserts && !amount),
  );
  const byFile = assigning.length > 0 ? bookInOrder(entries, values) : bookings;
  const outcome = (moves: Move[] | Failure = []): string =>
    typeof moves === 'string' ? moves : moves.map(({ quantity }) => quantity.units).join();
  for (const entry of assigning)
    if (outcome(bookings.get(entry)) !== outcome(byFile.get(entry))) bookings.set(entry, 'assignment');
  return bookings;
}
