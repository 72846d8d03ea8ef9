import { sum } from '../../../src/model/collections.js';
import { addRemittances, orderStatement, type StatementLine } from '../business/bank.js';
import { dayOf, MONTHS, quarterOf, workday } from '../business/calendar.js';
import { type Entry, keepLedger } from '../business/ledger.js';
import { type Movement, simulatePayments } from '../business/payments.js';
import { isBooked, signOf, simulateTrade, type Trade } from '../business/trade.js';
import { Random } from '../random.js';
import { formatDate } from '../render/forms.js';
import { addCallOuts, type Visit } from './call-outs.js';
import { bookCard, CARD_ACCOUNT, type Spend, simulateCard, spentIn } from './card.js';
import { withCashBookHabits } from './cash-book.js';
import { COMPANY } from './company.js';
import { addOrderedGoods, type OrderStory } from './ordered-goods.js';
import { withSlips } from './slips.js';

/** All that happened, before any of it is written down. */
export interface Year {
  trade: Trade;
  statement: StatementLine[];
  ledger: Entry[];
  spends: Spend[];
  orders: OrderStory[];
  visits: Visit[];
}

function vatOwed(trade: Trade, quarter: number): number {
  const papers = trade.papers.filter((paper) => isBooked(paper) && quarterOf(paper.date) === quarter);
  return sum(papers.map((paper) => paper.tax * signOf(paper) * (paper.side === 'sale' ? 1 : -1)));
}

/** The month's bank lines that pay no invoice. */
function overheads(month: number, trade: Trade, spends: Spend[]): Movement[] {
  const random = new Random(`overheads ${month}`);
  const on = (
    day: number,
    purpose: Movement['purpose'],
    name: string,
    amount: number,
    account: string,
  ): Movement => ({
    date: workday(dayOf(month, day)),
    purpose,
    name,
    amount,
    account,
    reference: '',
    method: purpose === 'charge' || purpose === 'interest' ? 'bank' : 'transfer',
    allocations: [],
  });
  const lines = [
    on(5, 'charge', 'Account fee', -random.int(1_800, 3_400), '7900'),
    on(19, 'tax', 'HMRC PAYE', -random.int(430_000, 470_000), '7010'),
    ...COMPANY.staff.map(({ first, last }) => ({
      ...on(
        24,
        'pay',
        `${first[0]} ${last}`,
        -new Random(last).int(150_000, 230_000) - random.int(0, 9_000),
        '7000',
      ),
      reference: `Salary ${formatDate(dayOf(month, 1), 'MMM')}`,
    })),
  ];
  const owedOnCard = sum(spentIn(spends, month - 1).map(({ amount }) => amount));
  if (owedOnCard)
    lines.push({ ...on(15, 'card', 'Business card', -owedOnCard, CARD_ACCOUNT), method: 'debit' });
  if (month % 3 === 0) lines.push(on(27, 'interest', 'Credit interest', random.int(9_000, 16_000), '4900'));
  if (month % 3 === 2 && month > 3)
    lines.push(on(7, 'tax', 'HMRC VAT', -vatOwed(trade, (month - 2) / 3), '2202'));
  return lines;
}

export function simulateYear(): Year {
  const trade = simulateTrade(COMPANY);
  const orders = addOrderedGoods(COMPANY, trade);
  const visits = addCallOuts(COMPANY, trade);
  const spends = simulateCard();
  const statement = orderStatement(COMPANY, [
    ...simulatePayments(COMPANY, trade),
    ...MONTHS.flatMap((month) => overheads(month, trade, spends)),
  ]);
  addRemittances(COMPANY, trade, statement);
  return {
    trade,
    orders,
    visits,
    statement,
    spends,
    ledger: withSlips(
      withCashBookHabits(keepLedger(COMPANY, trade, statement, bookCard(spends)), statement, trade),
    ),
  };
}
