import { sum } from '../../../../model/collections.js';
import { addDays, daysBetween, type IsoDate } from '../../../../model/dates.js';
import { derivedId } from '../../../../model/ids.js';
import { formatMoney } from '../../../../model/money.js';
import { extend } from '../../../../model/quantities.js';
import type { Call } from '../../../../model/task.js';
import type { MiningContext, WorkItem } from '../../../../tasks/family.js';
import type { TradeRecord } from '../../records.js';
import { termsOf } from '../../solvers/order-match.js';
import type { Charges } from '../../solvers/rates.js';
import { isPaper, type Paper } from '../../sources/evidence.js';
import { type AccountDebt, type PartyAccount, partyAccounts } from '../../sources/party-accounts.js';
import { INVOICE_LINES, INVOICES } from '../../tools/create-invoice.js';

/** An invoice that the company sent. */
export interface Sale {
  id: string;
  paper: Paper;
  debt: AccountDebt;
  customer: PartyAccount;
}

/** What the blind solver would charge, from what was there before the invoice. */
export interface Pricing {
  charges?: Charges;
  facts: Record<string, string>;
  sources: string[];
  /** Where they are left out, the customer's last invoice gives them. */
  terms?: { days?: number; taxRate?: number };
  nearMisses: Record<string, Charges | undefined>;
  shortcuts: Record<string, Charges | undefined>;
}

interface Draft {
  charges: Charges;
  tax: number;
  due: IsoDate;
}

export const BILLING_CONVENTIONS =
  "Tax and the days for payment are as the contract says, or else as on the customer's last invoice. Round the tax " +
  "on the invoice's sum to the nearest minor unit. The wording of the lines is up to you.";

export function sales(context: MiningContext): Sale[] {
  return partyAccounts(context)
    .filter(({ incoming, ledger }) => incoming && !ledger)
    .flatMap((customer) =>
      customer.debts.flatMap((debt) => {
        const paper = context.evidence.record(debt.id);
        if (!paper || !isPaper(paper) || paper.record.type !== 'invoice') return [];
        return [{ id: derivedId('item', 'invoice', paper.document), paper, debt, customer }];
      }),
    );
}

export function chargesOn({ lines }: TradeRecord): Charges {
  const charges: Charges = new Map();
  for (const { price, quantity } of lines.flatMap((line) => termsOf(line) ?? []))
    charges.set(price, (charges.get(price) ?? 0) + quantity);
  return charges;
}

const byPrice = (charges: Charges): [number, number][] => [...charges].sort(([a], [b]) => a - b);
const netOf = (charges: Charges): number =>
  sum([...charges].map(([price, quantity]) => extend(quantity, price)));
const describe = (draft: Draft | undefined): string =>
  JSON.stringify(draft && [byPrice(draft.charges), draft.tax, draft.due]);

/** `start` is the first day that the view does not reach. */
export function invoiceItem(
  sale: Sale,
  pricing: Pricing,
  start: IsoDate,
  context: MiningContext,
): WorkItem | undefined {
  const { id, paper, debt, customer } = sale;
  const before = context.evidence.record(
    customer.debts.findLast(({ minor, knownAt }) => minor > 0 && knownAt < start)?.id ?? '',
  );
  const previous = before && isPaper(before) ? before.record : undefined;
  const { days = daysAllowed(previous), taxRate = taxRateOf(previous) } = pricing.terms ?? {};
  const draft = (charges: Charges | undefined): Draft | undefined =>
    charges && days !== undefined && taxRate !== undefined
      ? { charges, tax: Math.round((netOf(charges) * taxRate) / 100), due: addDays(debt.date, days) }
      : undefined;
  const { tax, due, total } = paper.record;
  const sent: Draft = { charges: chargesOn(paper.record), tax: tax?.value.minor ?? 0, due: due?.value ?? '' };
  const agrees = (found: Draft): boolean =>
    describe(found) === describe(sent) && netOf(sent.charges) + sent.tax === total?.value.minor;
  if (!context.witnessed(draft(pricing.charges), agrees)) return undefined;
  const copied = draft(previous && chargesOn(previous));
  const fine = [...sent.charges.keys()].some((price) => !Number.isInteger(price));
  if (fine || describe(copied) === describe(sent)) {
    context.drop(fine ? 'a price is finer than its currency' : 'it only repeats the invoice before it');
    return undefined;
  }

  const money = (minor: number): string => formatMoney({ ...debt.amount, minor: Math.round(minor) });
  const lineOf = ([price, quantity]: readonly [number, number]): Record<string, string> => ({
    quantity: String(quantity / 1000),
    price: money(price),
  });
  const raising = (made: Draft | undefined, lines = made && byPrice(made.charges).map(lineOf)): Call[] =>
    made
      ? [
          {
            tool: 'create_invoice',
            arguments: { item: id, customer: customer.names[0], lines, tax: money(made.tax), due: made.due },
          },
        ]
      : [];
  const attempts = (named: [string, Charges | undefined][]): Record<string, Call[]> =>
    Object.fromEntries(named.map(([name, charges]) => [name, raising(draft(charges))]));
  const halves = byPrice(sent.charges).flatMap(([price, quantity]) =>
    [Math.floor(quantity / 2), Math.ceil(quantity / 2)]
      .filter(Boolean)
      .map((half) => ({ ...lineOf([price, half]), description: 'As agreed' })),
  );
  return {
    id,
    facts: { customer: customer.names[0], ...pricing.facts, invoice_date: debt.date },
    currency: debt.amount.currency,
    subjects: [paper.document],
    case: paper.case,
    party: customer.party,
    rules: [
      {
        type: 'fields',
        book: INVOICES,
        expected: {
          customer: { match: 'name', anyOf: customer.names },
          tax: { match: 'exact', anyOf: [sent.tax] },
          due: { match: 'exact', anyOf: [sent.due] },
        },
      },
      {
        type: 'sums',
        book: INVOICE_LINES,
        by: 'price',
        expected: [...sent.charges].map(([price, amount]) => ({
          key: { match: 'exact', anyOf: [price] },
          amount,
        })),
      },
    ],
    solution: raising(sent),
    mistakes: attempts(
      Object.entries(pricing.nearMisses).filter(([, charges]) => describe(draft(charges)) !== describe(sent)),
    ),
    alternatives: { 'lines split and described': raising(sent, halves) },
    heuristics: { 'copy the last invoice': raising(copied), ...attempts(Object.entries(pricing.shortcuts)) },
    evidence: pricing.sources.map((source) => ({ source, quotes: [] })),
    concealed: debt.names,
  };
}

function daysAllowed(invoice: TradeRecord | undefined): number | undefined {
  return invoice?.date && invoice.due && daysBetween(invoice.date.value, invoice.due.value);
}

/** To a tenth of a percent, which undoes the rounding of the tax. */
function taxRateOf(invoice: TradeRecord | undefined): number | undefined {
  const net = invoice?.subtotal?.value.minor;
  return net ? Math.round(((invoice.tax?.value.minor ?? 0) * 1000) / net) / 10 : undefined;
}
