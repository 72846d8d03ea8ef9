import { compareText, groupBy, unique } from '../../model/collections.js';
import { addDays, earliest, type IsoDate } from '../../model/dates.js';
import { nameWords } from '../../model/folding.js';
import { searchTerms } from '../../runtime/world/search-terms.js';
import { isPaper } from '../evidence.js';
import type { Family, MiningContext, Wording } from '../family.js';
import { namesParty } from '../solvers/allocation.js';
import { ownWords } from '../solvers/small-print.js';
import { senderOf } from '../sources/bank-details.js';
import { textOf } from '../sources/paper-fields.js';
import { type PartyAccount, partyAccounts } from '../sources/party-accounts.js';
import { type Issued, invoiceItem } from './bill-customer/item.js';
import { type TimeRow, timeRows } from './bill-customer/timesheets.js';

/** An invoice dated this near a month's end is for that month, and any other for the one before. */
const CLOSING_DAYS = 4;

export const billCustomer: Family = {
  id: 'bill-customer',
  title: 'Bill the customer',
  needs:
    'a timesheet by customer, contracts or mail that give the hourly rates, and the monthly invoices that followed',
  *mine(context) {
    const rows = timeRows(context);
    if (rows.size === 0) return;
    const issued = partyAccounts(context)
      .filter(({ incoming, ledger }) => incoming && !ledger)
      .flatMap((customer) => issuedTo(customer, rows.get(customer.party?.id ?? '') ?? [], context))
      .filter(({ paper }) => context.mayAsk(paper));
    for (const [month, members] of groupBy(issued, (invoice) => invoice.month)) {
      const start = earliest(members.map(({ debt }) => debt.knownAt));
      if (!start) continue;
      const items = members.flatMap((invoice) => invoiceItem(invoice, start, context) ?? []);
      yield {
        origin: 'observed',
        items,
        view: { before: start, hide: [], show: [] },
        tools: ['create_invoice'],
        bystander: items[0]?.evidence[0]?.source,
        brief: (wording) => brief(wording, month),
      };
    }
  },
};

function monthBilled(date: IsoDate): string {
  return addDays(`${addDays(date, CLOSING_DAYS).slice(0, 8)}01`, -1).slice(0, 7);
}

function issuedTo(customer: PartyAccount, rows: readonly TimeRow[], context: MiningContext): Issued[] {
  if (rows.length === 0) return [];
  const notices = noticesTo(customer, context);
  const byMonth = groupBy(rows, ({ date }) => date.slice(0, 7));
  const invoices = customer.debts.flatMap((debt) => {
    const paper = context.evidence.record(debt.id);
    return paper && isPaper(paper) && paper.record.type === 'invoice' ? [{ paper, debt }] : [];
  });
  return invoices.flatMap(({ paper, debt }, position) => {
    const month = monthBilled(debt.date);
    const earlier = invoices.slice(0, position).map((invoice) => invoice.paper);
    return byMonth.has(month)
      ? [{ paper, debt, customer, month, rows: byMonth.get(month) ?? [], notices, earlier }]
      : [];
  });
}

/** The contracts and mail that name the customer, oldest first. What a customer only asks for sets no rate. */
function noticesTo({ names }: PartyAccount, { evidence, world }: MiningContext): Issued['notices'] {
  const terms = searchTerms(nameWords(names[0]).find((word) => word.length > 3) ?? '');
  return unique((terms.length > 0 ? world.segmentsWith(terms) : []).map(({ document }) => document))
    .flatMap((id) => evidence.document(id) ?? [])
    .filter(
      ({ id, kind }) =>
        kind === 'contract' || (kind === 'mail' && !namesParty(senderOf(id, evidence) ?? '', names)),
    )
    .flatMap(({ id, kind, knownAt }) =>
      knownAt
        ? [{ id, date: knownAt, text: ownWords(textOf(id, world)), contract: kind === 'contract' }]
        : [],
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
    'timesheet. Each hour goes at the rate in force on the day of the work, under the contract and any later notice. ' +
    "Round a rate that has been raised, and the tax on the invoice's sum, to the nearest minor unit. Tax and the days for " +
    "payment are as the contract says, or else as on the customer's last invoice. The wording of the lines is up to you."
  );
}
