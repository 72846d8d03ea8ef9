import { compareText, groupBy, unique } from '../../../../model/collections.js';
import { addDays, earliest, type IsoDate } from '../../../../model/dates.js';
import { searchTerms } from '../../../../runtime/world/search-terms.js';
import type { MiningContext, Wording, Worklist } from '../../../../tasks/family.js';
import { nameWords } from '../../../../text/legal-forms.js';
import { ownWords } from '../../../../text/quoted-mail.js';
import { namesParty } from '../../solvers/allocation.js';
import { type Bill, contractTerms, type Notice, solveBill } from '../../solvers/rates.js';
import { senderOf } from '../../sources/bank-details.js';
import type { PartyAccount } from '../../sources/party-accounts.js';
import { BILLING_CONVENTIONS, invoiceItem, type Pricing, type Sale } from './item.js';
import { type TimeRow, timeRows } from './timesheets.js';

/** An invoice dated this near a month's end is for that month, and any other for the one before. */
const CLOSING_DAYS = 4;

type RateNotice = Notice & { contract: boolean };

/** Monthly invoices for the hours on a timesheet. */
export function* hourWorklists(all: readonly Sale[], context: MiningContext): Generator<Worklist> {
  const rows = timeRows(context);
  const billed = [...groupBy(all, ({ customer }) => customer)].flatMap(([customer, own]) => {
    const byMonth = groupBy(rows.get(customer.party?.id ?? '') ?? [], ({ date }) => date.slice(0, 7));
    const notices = byMonth.size > 0 ? noticesTo(customer, context) : [];
    return own.flatMap((sale) => {
      const month = monthBilled(sale.debt.date);
      const worked = byMonth.get(month);
      return worked && context.mayAsk(sale.paper) ? [{ sale, month, worked, notices }] : [];
    });
  });
  for (const [month, members] of groupBy(billed, (invoice) => invoice.month)) {
    const start = earliest(members.map(({ sale }) => sale.debt.knownAt));
    if (!start) continue;
    const items = members.flatMap(({ sale, worked, notices }) => {
      const pricing = priceMonth(
        month,
        worked.filter(({ knownAt }) => knownAt < start),
        notices.filter(({ date }) => date < start),
      );
      return invoiceItem(sale, pricing, start, context) ?? [];
    });
    yield {
      origin: 'observed',
      items,
      view: { before: start, hide: [], show: [] },
      tools: ['create_invoice'],
      bystander: items[0]?.evidence[0]?.source,
      brief: (wording) => brief(wording, month),
    };
  }
}

function monthBilled(date: IsoDate): string {
  return addDays(`${addDays(date, CLOSING_DAYS).slice(0, 8)}01`, -1).slice(0, 7);
}

function priceMonth(month: string, worked: readonly TimeRow[], notices: readonly RateNotice[]): Pricing {
  const contracts = notices.filter(({ contract }) => contract);
  const charged = worked.filter(({ chargeable }) => chargeable);
  const bill = priceRows(charged, notices);
  return {
    charges: bill?.charges,
    facts: { month },
    sources: [...(bill?.sources ?? []), ...charged.map(({ row }) => row)],
    terms: contractTerms(contracts),
    nearMisses: {
      'superseded rates': priceRows(charged, contracts.slice(0, 1))?.charges,
      'hours that are not chargeable': priceRows(worked, notices)?.charges,
    },
    shortcuts: {
      "all hours at the contract's first rates": priceRows(worked, contracts.slice(0, 1))?.charges,
    },
  };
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

/** The contracts and mail that name the customer, oldest first. What a customer only asks for sets no rate. */
function noticesTo({ names }: PartyAccount, { evidence, world }: MiningContext): RateNotice[] {
  const terms = searchTerms(nameWords(names[0]).find((word) => word.length > 3) ?? '');
  return unique((terms.length > 0 ? world.hitsFor(terms) : []).map(({ document }) => document))
    .flatMap((id) => evidence.document(id) ?? [])
    .filter(
      ({ id, kind }) =>
        kind === 'contract' || (kind === 'mail' && !namesParty(senderOf(id, evidence) ?? '', names)),
    )
    .flatMap(({ id, kind, knownAt }) =>
      knownAt ? [{ id, date: knownAt, text: ownWords(world.textOf(id)), contract: kind === 'contract' }] : [],
    )
    .sort((a, b) => compareText(a.date, b.date) || compareText(a.id, b.id));
}

function brief(wording: Wording, month: string): string {
  const customers = wording.counted('customer');
  const opening = wording.oneOf(
    `The hours for ${month} are in. Please raise the invoices for the ${customers} in your queue.`,
    `We have not yet billed ${customers} for the time that we worked in ${month}, and I would like those invoices out.`,
    `It is time for the monthly billing: the queue has ${customers} to be invoiced for ${month}.`,
  );
  return (
    `${opening}\n\nRaise one invoice for each, on the date that the queue gives, for that month's chargeable hours on the ` +
    'timesheet. Each hour goes at the rate in force on the day of the work, under the contract and any later notice; ' +
    `round a rate that has been raised to the nearest minor unit. ${BILLING_CONVENTIONS}`
  );
}
