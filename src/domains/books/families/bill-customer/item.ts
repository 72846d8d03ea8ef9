import { groupBy, sum } from '../../../../model/collections.js';
import { addDays, daysBetween, type IsoDate } from '../../../../model/dates.js';
import type { Derivation } from '../../../../model/derivation.js';
import { derivedId } from '../../../../model/ids.js';
import { decimalsOf } from '../../../../model/money.js';
import { extend } from '../../../../model/quantities.js';
import type { Evidence } from '../../../../tasks/evidence.js';
import {
  amount,
  cell,
  constant,
  Fact,
  type Item,
  plus,
  queued,
  Reference,
  rounded,
  times,
  write,
} from '../../../../tasks/items/index.js';
import { sizeOf } from '../../derive/amounts.js';
import { termsOf } from '../../derive/order-match.js';
import { isPaper, type Paper } from '../../sources/evidence.js';
import type { AccountDebt, PartyAccount } from '../../sources/party-accounts.js';

/** An invoice that the company sent. */
export interface Sale {
  id: string;
  paper: Paper;
  debt: AccountDebt;
  customer: PartyAccount;
}

/** A quantity in thousandths at a price in minor units, and where the desk shows each. */
export interface Charge {
  quantity: number;
  price: number;
  quantityFrom?: Derivation;
  priceFrom?: Derivation;
}

export const chargesOn = ({ record }: Paper): Charge[] => record.lines.flatMap((line) => termsOf(line) ?? []);

const byPrice = (charges: readonly Charge[]) =>
  [...groupBy(charges, ({ price }) => price)].sort(([a], [b]) => a - b);
const netOf = (charges: readonly Charge[]): number =>
  sum(charges.map(({ quantity, price }) => extend(quantity, price)));

/** `due` is what the desk shows to be chargeable before `start`. The tax and the terms follow the last invoice. */
export function invoiceItem(
  { paper, debt, customer }: Sale,
  { due, shortcut, facts }: { due: Charge[]; shortcut: Charge[]; facts: Item['facts'] },
  start: IsoDate,
  evidence: Evidence,
): Item {
  const id = derivedId('item', 'invoice', paper.document);
  const { currency } = debt.amount;
  const before = evidence.record(
    customer.debts.findLast(({ minor, knownAt }) => minor > 0 && knownAt < start)?.id ?? '',
  );
  const last = before && isPaper(before) ? before : undefined;
  const { subtotal, tax, date, due: lastDue } = last?.record ?? {};
  const days = date && lastDue && daysBetween(date.value, lastDue.value);
  // A tenth of a percent undoes the rounding of the last invoice's tax.
  const rate = subtotal?.value.minor
    ? Math.round((sizeOf(tax) * 1000) / subtotal.value.minor) / 1000
    : undefined;

  const derived = new Map(
    byPrice(due).map(([price, own]) => [
      price,
      { price: own[0]?.priceFrom, quantity: plus(...own.map((one) => one.quantityFrom)) },
    ]),
  );
  const places = decimalsOf(currency);
  const net = plus(
    ...[...derived.values()].map(({ price, quantity }) => rounded(times(quantity, price), places)),
  );
  const raising = (
    charges: readonly Charge[],
    taxed = Math.round(netOf(charges) * (rate ?? 0)),
    dueOn = addDays(debt.date, days ?? 0),
  ) =>
    write('create_invoice', {
      customer: new Reference(customer.names, 'name'),
      lines: byPrice(charges).map(([price, own]) => ({
        quantity: new Fact(
          String(sum(own.map(({ quantity }) => quantity)) / 1000),
          derived.get(price)?.quantity,
        ),
        price: amount(Math.round(price), currency, derived.get(price)?.price),
      })),
      tax: amount(
        taxed,
        currency,
        rate === undefined ? undefined : rounded(times(net, constant(rate)), places),
      ),
      due: new Fact(
        dueOn,
        days === undefined ? undefined : { op: 'offset', of: cell(queued(id), 'invoice_date'), days },
      ),
    });
  const sent = chargesOn(paper);
  return {
    id,
    facts: { customer: customer.names[0], ...facts, invoice_date: debt.date },
    currency,
    subjects: [paper.document],
    case: paper.case,
    party: customer.party,
    answer: raising(sent, sizeOf(paper.record.tax), paper.record.due?.value ?? ''),
    because: [
      amount(sizeOf(paper.record.total) - sizeOf(paper.record.tax), currency, net),
      new Fact(lastDue?.value ?? '', last && cell(last.id, 'due')),
    ],
    baselines: {
      'copy the last invoice': last ? raising(chargesOn(last)) : [],
      'the whole order, or all hours at the first rates': raising(shortcut),
    },
    concealed: debt.names,
  };
}
