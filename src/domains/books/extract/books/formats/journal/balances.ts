import { groupBy } from '../../../../../../model/collections.js';
import type { TextField } from '../../../../../../model/records.js';
import { assertedBy, inDateOrder, type Move } from './booking.js';
import { lineageOf } from './directives.js';
import { findIn } from './lines.js';
import { currencyOf, type Quantity, totalOf } from './quantities.js';
import type { Values } from './values.js';

/** A balance that the book states after a posting. */
export interface Stated {
  quantity: Quantity;
  written: TextField;
}

/** The postings on an account from one stated balance to the next. */
export interface Stretch {
  moves: Move[];
  last: Move;
  stated: Stated;
  /** What the balance is, less what the postings lead to. */
  gap: bigint;
  /** It starts from nothing, which is wrong if the account's earlier postings are in another file. */
  opens: boolean;
}

const COMMENTED_BALANCE =
  /^(?:(?:\p{L}+ )?(?:bal(?:ance)?|solde|saldo|kontostand)\b[.:= ]*|= ?)?"?((?:\p{L}{3} )?[^\p{L}"]*\d[^\p{L}"]*(?:\p{L}{3})?)"?$/diu;

const countTied = (stretches: Stretch[]): number => stretches.filter(({ gap }) => gap === 0n).length;

function follow(moves: Move[], stated: Map<Move, Stated>, direction: bigint): Stretch[] {
  const stretches: Stretch[] = [];
  let since: Move[] = [];
  for (const move of moves) {
    since.push(move);
    const balance = stated.get(move);
    if (!balance) continue;
    const from = stretches.at(-1)?.stated.quantity.units;
    const reached = (from ?? 0n) + direction * totalOf(since.map(({ quantity }) => quantity));
    const gap = balance.quantity.units - reached;
    stretches.push({ moves: since, last: move, stated: balance, gap, opens: from === undefined });
    since = [];
  }
  return stretches;
}

/** In the order of the file or of the dates, whichever ties more often. */
function followBest(moves: Move[], stated: Map<Move, Stated>, directions: bigint[]): Stretch[] {
  const byDate = inDateOrder(moves, ({ date, entry }) => [date.value, entry]);
  return directions
    .flatMap((direction) => [byDate, moves].map((order) => follow(order, stated, direction)))
    .reduce((best, next) => (countTied(next) > countTied(best) ? next : best));
}

const keyOf = (account: string, { quantity }: Move): string => `${account}\n${quantity.commodity}`;

function asserted(moves: Move[], byAccount: Map<string, Move[]>, values: Values): Stretch[] {
  const assertions = groupBy(moves, (move) => {
    const { account, asserts } = move.leg;
    return asserts && keyOf(asserts.inclusive ? `${account.value}:*` : account.value, move);
  });
  const below = groupBy(
    moves.flatMap((move) => lineageOf(move.leg.account.value).map((name) => ({ name, move }))),
    ({ name, move }) => [keyOf(`${name}:*`, move)].find((key) => assertions.has(key)),
  );
  return [...assertions].flatMap(([key, asserting]) => {
    const stated = new Map<Move, Stated>();
    for (const move of asserting) {
      const [quantity, written] = [assertedBy(move.leg, move.entry, values), move.leg.asserts?.written];
      if (quantity && written && [move.quantity.commodity, ''].includes(quantity.commodity))
        stated.set(move, { quantity: { ...quantity, commodity: move.quantity.commodity }, written });
    }
    return followBest(below.get(key)?.map(({ move }) => move) ?? byAccount.get(key) ?? [], stated, [1n]);
  });
}

/** A figure in a comment is the balance of the account whose postings lead from each such figure to the next. */
function commented(byAccount: Map<string, Move[]>, values: Values): Stretch[] {
  const candidates = [...byAccount.values()].map((moves) => {
    const stated = new Map<Move, Stated>();
    for (const [position, move] of moves.entries()) {
      const { entry, leg } = move;
      const isLast = moves[position + 1]?.entry !== entry;
      const written = [leg.comments, ...(isLast ? [entry.comments, entry.legs.at(-1)?.comments ?? []] : [])]
        .map((comments) =>
          findIn(
            comments.filter(({ value }) => value.length < 60),
            COMMENTED_BALANCE,
          ),
        )
        .find(Boolean);
      const quantity = written && values.quantity(written.value, entry);
      const { commodity } = move.quantity;
      if (quantity && currencyOf(commodity) && [commodity, ''].includes(quantity.commodity))
        stated.set(move, { quantity: { ...quantity, commodity }, written });
    }
    // A card's statement gives what is owed, which runs against the postings.
    const isDebt = /card|visa|amex|liabilit|passif|loan/i.test(moves[0]?.leg.account.value ?? '');
    return stated.size > 1 ? followBest(moves, stated, isDebt ? [1n, -1n] : [1n]) : [];
  });
  const taken = new Set<string>();
  const placeOf = ({ stated, last }: Stretch): string =>
    `${stated.written.at?.start} ${last.entry.head.text}`;
  return candidates
    .map((stretches) => ({ stretches, tied: countTied(stretches) }))
    .sort((a, b) => b.tied - a.tied)
    .flatMap(({ stretches }) => {
      const free = stretches.filter((stretch) => !taken.has(placeOf(stretch)));
      if (countTied(free) < Math.max(2, free.length / 2)) return [];
      for (const stretch of free) if (stretch.gap === 0n) taken.add(placeOf(stretch));
      return free;
    });
}

/** Every stretch that ends in an assertion, or in a balance that a comment states. `moves` are in file order. */
export function followBalances(moves: Move[], values: Values): Stretch[] {
  const byAccount = groupBy(moves, (move) => keyOf(move.leg.account.value, move));
  return [...asserted(moves, byAccount, values), ...commented(byAccount, values)];
}
