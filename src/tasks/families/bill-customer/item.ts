import { compareText, sum, unique } from '../../../model/collections.js';
import { addDays, daysBetween, type IsoDate } from '../../../model/dates.js';
import { derivedId } from '../../../model/ids.js';
import { formatMoney } from '../../../model/money.js';
import { extend } from '../../../model/quantities.js';
import type { TradeRecord } from '../../../model/records.js';
import type { Call } from '../../../model/task.js';
import { INVOICE_LINES, INVOICES } from '../../../runtime/tools/create-invoice.js';
import type { Paper } from '../../evidence.js';
import type { MiningContext, WorkItem } from '../../family.js';
import { termsOf } from '../../solvers/order-match.js';
import { type Bill, contractTerms, type Notice, solveBill } from '../../solvers/rates.js';
import type { AccountDebt, PartyAccount } from '../../sources/party-accounts.js';
import type { TimeRow } from './timesheets.js';

/** An invoice for a month's hours, with all that the firm had to go by. */
export interface Issued {
  paper: Paper;
  debt: AccountDebt;
  customer: PartyAccount;
  /** YYYY-MM. */
  month: string;
  rows: TimeRow[];
  notices: (Notice & { contract: boolean })[];
  /** The customer's earlier invoices, oldest first. */
  earlier: Paper[];
}

interface Draft {
  hours: Bill['hours'];
  tax: number;
  due: IsoDate;
}

const describe = ({ hours, tax, due }: Draft): string =>
  JSON.stringify([[...hours].sort(([a], [b]) => a - b), tax, due]);

function hoursOn({ lines }: TradeRecord): Bill['hours'] {
  const hours = new Map<number, number>();
  for (const { price, quantity } of lines.flatMap((line) => termsOf(line) ?? []))
    hours.set(price, (hours.get(price) ?? 0) + quantity);
  return hours;
}

/** Tries each column as the kind of work, and then one rate for all. */
function priceRows(rows: readonly TimeRow[], notices: readonly Notice[]): Bill | undefined {
  const by = (column: number): Bill | undefined =>
    solveBill(
      rows.map(({ date, hours, texts }) => ({ date, hours, service: texts.get(column) ?? '' })),
      notices,
    );
  const columns = unique(rows.flatMap(({ texts }) => [...texts.keys()]));
  const [bill, rival] = columns
    .filter((column) => rows.every(({ texts }) => texts.get(column)))
    .flatMap((column) => by(column) ?? []);
  return rival ? undefined : (bill ?? by(-1));
}

/** `start` is the first day that the view does not reach. */
export function invoiceItem(issued: Issued, start: IsoDate, context: MiningContext): WorkItem | undefined {
  const { paper, debt, customer, month } = issued;
  const notices = issued.notices.filter(({ date }) => date < start);
  const contracts = notices.filter(({ contract }) => contract);
  const previous = issued.earlier.findLast(({ knownAt = start }) => knownAt < start)?.record;
  const { days = daysAllowed(previous), taxRate = taxRateOf(previous) } = contractTerms(contracts);
  const draft = (hours: Bill['hours'] | undefined): Draft | undefined => {
    if (!hours || days === undefined || taxRate === undefined) return undefined;
    const net = sum([...hours].map(([price, quantity]) => extend(quantity, price)));
    return { hours, tax: Math.round((net * taxRate) / 100), due: addDays(debt.date, days) };
  };
  const worked = issued.rows.filter(({ knownAt }) => knownAt < start);
  const charged = worked.filter(({ chargeable }) => chargeable);
  const bill = priceRows(charged, notices);
  const answer = draft(bill?.hours);
  const { tax, due, total } = paper.record;
  const sent = { hours: hoursOn(paper.record), tax: tax?.value.minor ?? 0, due: due?.value ?? '' };
  const net = sum([...sent.hours].map(([price, quantity]) => extend(quantity, price)));
  const agrees = (found: Draft): boolean =>
    describe(found) === describe(sent) && net + sent.tax === total?.value.minor;
  if (!context.witnessed(answer, agrees)) return undefined;

  const id = derivedId('item', 'invoice', paper.document);
  const money = (minor: number): string => formatMoney({ ...debt.amount, minor });
  const lineOf = ([price, quantity]: readonly [number, number]): Record<string, string> => ({
    quantity: String(quantity / 1000),
    price: money(price),
  });
  const raising = (
    made: Draft | undefined,
    lines = [...(made?.hours ?? [])].sort(([a], [b]) => a - b).map(lineOf),
  ): Call[] =>
    made
      ? [
          {
            tool: 'create_invoice',
            arguments: { item: id, customer: customer.names[0], lines, tax: money(made.tax), due: made.due },
          },
        ]
      : [];
  const solution = raising(answer);
  const copied = raising(draft(previous && hoursOn(previous)));
  if (JSON.stringify(copied) === JSON.stringify(solution)) {
    context.drop('it only repeats the invoice before it');
    return undefined;
  }
  const nearMisses = {
    'superseded rates': raising(draft(priceRows(charged, contracts.slice(0, 1))?.hours)),
    'hours that are not chargeable': raising(draft(priceRows(worked, notices)?.hours)),
  };
  const halves = [...answer.hours].flatMap(([price, quantity]) =>
    [Math.floor(quantity / 2), Math.ceil(quantity / 2)]
      .filter(Boolean)
      .map((half) => ({ ...lineOf([price, half]), description: 'Hours worked' })),
  );
  return {
    id,
    facts: { customer: customer.names[0], month, invoice_date: debt.date },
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
        expected: [...sent.hours].map(([price, amount]) => ({
          key: { match: 'exact', anyOf: [price] },
          amount,
        })),
      },
    ],
    solution,
    mistakes: Object.fromEntries(
      Object.entries(nearMisses).filter(([, calls]) => JSON.stringify(calls) !== JSON.stringify(solution)),
    ),
    alternatives: { 'lines split and described': raising(answer, halves) },
    heuristics: {
      'copy last month': copied,
      "all hours at the contract's first rates": raising(
        draft(priceRows(worked, contracts.slice(0, 1))?.hours),
      ),
    },
    evidence: [...(bill?.sources ?? []), ...charged.map(({ row }) => row)]
      .sort(compareText)
      .map((source) => ({ source, quotes: [] })),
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
