import { groupBy } from '../../../model/collections.js';
import { addDays, earliest } from '../../../model/dates.js';
import { thousandths } from '../../../model/quantities.js';
import {
  cell,
  factFamily,
  lineOf,
  type MiningContext,
  type Queue,
  windowsOf,
} from '../../../tasks/items/index.js';
import { sameGoods, termsOf } from '../derive/order-match.js';
import { isPaper } from '../sources/evidence.js';
import { type OrderChain, orderChain } from '../sources/order-chains.js';
import { partyAccounts } from '../sources/party-accounts.js';
import { clausesFor, priceHours } from './bill-customer/hours.js';
import { type Charge, chargesOn, invoiceItem, type Sale } from './bill-customer/item.js';
import { timeRows } from './bill-customer/timesheets.js';
import { termsIn } from './three-way-match/item.js';

/** An invoice dated this near a month's end is for that month, and any other for the one before. */
const CLOSING_DAYS = 4;
const BILLING =
  'Raise one invoice for each as we would, on the date that the queue gives. Round each price, and the tax on the ' +
  'whole invoice, to the nearest minor unit. The wording of the lines is up to you.';

export const billCustomer = factFamily({
  id: 'bill-customer',
  title: 'Bill the customer',
  divides: 'party',
  needs:
    "sales invoices with the customers' orders or our quotes, or with a timesheet and the contracts that give its rates",
  *queues(context) {
    const sales = partyAccounts(context)
      .filter(({ incoming, ledger }) => incoming && !ledger)
      .flatMap((customer) =>
        customer.debts.flatMap((debt) => {
          const paper = context.evidence.record(debt.id);
          return paper && isPaper(paper) && paper.record.type === 'invoice'
            ? { id: paper.document, paper, debt, customer }
            : [];
        }),
      );
    yield* hourQueues(sales, context);
    yield* orderQueues(sales, context);
  },
});

/** Monthly invoices for the hours on a timesheet. */
function* hourQueues(sales: readonly Sale[], context: MiningContext): Generator<Queue> {
  const rows = timeRows(context);
  const billed = [...groupBy(sales, ({ customer }) => customer)].flatMap(([customer, own]) => {
    const byMonth = groupBy(rows.get(customer.party?.id ?? '') ?? [], ({ date }) => date.slice(0, 7));
    const clauses = byMonth.size > 0 ? clausesFor(customer, context) : [];
    return own.flatMap((sale) => {
      const month = addDays(`${addDays(sale.debt.date, CLOSING_DAYS).slice(0, 8)}01`, -1).slice(0, 7);
      const worked = byMonth.get(month);
      return worked && context.mayAsk(sale.paper) ? [{ sale, month, worked, clauses }] : [];
    });
  });
  for (const [month, members] of groupBy(billed, (invoice) => invoice.month)) {
    const start = earliest(members.map(({ sale }) => sale.debt.knownAt)) ?? '';
    const isShown = ({ knownAt }: { knownAt: string }): boolean => knownAt < start;
    yield {
      origin: 'observed',
      items: members.map(({ sale, worked, clauses }) => {
        const due = priceHours(
          worked.filter((row) => isShown(row) && row.chargeable),
          clauses.filter(isShown),
        );
        const shortcut = priceHours(
          worked,
          clauses.filter(({ knownAt }) => knownAt === clauses[0]?.knownAt),
        );
        return invoiceItem(sale, { due, shortcut, facts: { month } }, start, context.evidence);
      }),
      view: { before: start, hide: [], show: [] },
      tools: ['create_invoice'],
      brief: ({ counted }) =>
        `We have not yet billed ${counted('customer')} for the time that we worked in ${month}.\n\n${BILLING}`,
    };
  }
}

/** Invoices for what was delivered on a customer's order or an accepted quote. */
function* orderQueues(sales: readonly Sale[], { evidence, mayAsk }: MiningContext): Generator<Queue> {
  const ordered = sales.flatMap((sale) => {
    const chain = orderChain(sale.paper, sale.debt.date, evidence);
    return chain && mayAsk(sale.paper) ? [{ ...sale, ...chain }] : [];
  });
  for (const { first, members } of windowsOf(ordered, ({ debt }) => debt.knownAt)) {
    const show = members.flatMap(({ order, deliveries }) =>
      [order, ...deliveries].map(({ document }) => document),
    );
    yield {
      origin: 'observed',
      items: members.map((sale) =>
        invoiceItem(
          sale,
          { due: delivered(sale), shortcut: chargesOn(sale.order), facts: { order: sale.order.document } },
          first,
          evidence,
        ),
      ),
      view: { before: first, hide: [], show: show.sort() },
      tools: ['create_invoice'],
      brief: ({ counted }) =>
        `We have ${counted('order')} that nobody has invoiced yet.\n\n${BILLING} An order with no delivery note went out whole.`,
    };
  }
}

function delivered({ order, deliveries }: OrderChain): Charge[] {
  return (deliveries.length > 0 ? deliveries : [order]).flatMap(({ id, record }) =>
    record.lines.map((line, at) => {
      const [priceFrom, rival] = termsIn([order], line, 'unitPrice');
      const ordered = order.record.lines.find((other) => sameGoods(line, other));
      return {
        quantity: thousandths(line.quantity?.value) ?? 0,
        quantityFrom: cell(lineOf(id, at), 'quantity'),
        price: (ordered && termsOf(ordered)?.price) ?? 0,
        priceFrom: rival ? undefined : priceFrom,
      };
    }),
  );
}
