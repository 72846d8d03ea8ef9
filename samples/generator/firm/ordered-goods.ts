import { addDays, type IsoDate } from '../../../src/model/dates.js';
import { byDate, FIRST_DAY, workday } from '../business/calendar.js';
import type { Company, Firm, Partner } from '../business/cast.js';
import { priced, type Trade } from '../business/trade.js';
import { nth, Random } from '../random.js';
import type { Layout } from '../render/view.js';
import type { Paper, PaperLine } from '../truth.js';
import { britishFirm } from './directory.js';
import { banner } from './layouts/banner.js';
import { engraved } from './layouts/engraved.js';
import { tradeCounter } from './layouts/trade-counter.js';
import { english, supplier } from './supplier.js';

const ORDERS_EACH = 11;

/** One supplier moves to another bank during the year. */
export const BANK_MOVE: { party: string; date: IsoDate; bank: Firm['bank'] } = {
  party: 'HAS001',
  date: '2025-06-09',
  bank: britishFirm('a second account', 'second', 'No One', english(banner, 'DD/MM/YYYY')).bank,
};

const bannerWithMove: Layout = (view) =>
  banner(
    view.paper.date < BANK_MOVE.date ? view : { ...view, issuer: { ...view.issuer, bank: BANK_MOVE.bank } },
  );

/** Everything that these suppliers sell us is ordered first, so `addOrderedGoods` makes all their papers. */
export const ORDER_SUPPLIERS: Partner[] = [
  supplier(
    britishFirm(
      'Haspenmoor Veneers Ltd',
      'Haspenmoor',
      'Corwin Dellowby',
      english(bannerWithMove, 'DD MMM YYYY'),
    ),
    {
      invoices: 0,
      number: (serial) => `HV${serial + 41_000}`,
      items: [
        ['Walnut veneer leaf', 1_845, '5010', 48],
        ['Maple veneer leaf', 1_320, '5010', 48],
        ['Edge banding roll', 2_675, '5010', 20],
        ['Laminate sheet, matt', 5_230, '5010', 16],
      ],
    },
  ),
  supplier(
    britishFirm(
      'Orrelwick Ironmongers Ltd',
      'Orrelwick',
      'Betrys Fallowmede',
      english(tradeCounter, 'DD/MM/YYYY'),
    ),
    {
      invoices: 0,
      number: (serial) => `OW-${serial + 15_000}`,
      pays: 'in-batches',
      quotes: 'digits',
      items: [
        ['Mortice lock, five lever', 2_140, '5020', 30],
        ['Sash pulley, brass', 1_265, '5020', 60],
        ['Door closer, overhead', 4_780, '5020', 14],
        ['Casement stay, black', 935, '5020', 50],
      ],
    },
  ),
  supplier(
    britishFirm('Drumlowen Sawmills Ltd', 'Drumlowen', 'Anselm Quarrowby', english(engraved, 'D MMMM YYYY')),
    {
      invoices: 0,
      number: (serial) => `DS${serial + 7000}`,
      items: [
        ['Douglas fir beam', 8_725, '5000', 16],
        ['Larch cladding board', 1_560, '5000', 70],
        ['Beech worktop stave', 3_390, '5000', 30],
        ['Sapele door stile', 4_615, '5000', 24],
      ],
    },
  ),
];

/** What happens to an order. The first three end in a credit note. */
const TURNS = ['short', 'overpriced', 'rise refused', 'rise agreed', 'two loads', 'chased', 'plain'] as const;
const DECK = [0, 3, 5, 1, 4, 3, 2, 6, 4, 0, 3, 5, 6, 1, 3, 4, 5].map((turn) => nth(TURNS, turn));

/** An order's story, for the mail about it. */
export interface OrderStory {
  turn: (typeof TURNS)[number];
  order: Paper;
  /** The line that the story is about, as it was invoiced. */
  line: PaperLine;
}

function changed(line: PaperLine, change: Partial<PaperLine>): PaperLine {
  const { quantity, unitPrice } = { ...line, ...change };
  return { ...line, quantity, unitPrice, amount: quantity * unitPrice };
}

function addOrder(company: Company, trade: Trade, partner: Partner, position: number): OrderStory {
  const random = new Random(`order ${partner.name} ${position}`);
  const slot = position * ORDER_SUPPLIERS.length + ORDER_SUPPLIERS.indexOf(partner);
  const turn = nth(DECK, slot);
  const placed = workday(FIRST_DAY, 5 + slot * 10);
  const add = (type: Paper['type'], number: string, days: number, lines: PaperLine[], part = ''): Paper => {
    const paper: Paper = {
      id: `${partner.id}-${type}-${position + 1}${part}`,
      type,
      side: 'purchase',
      party: partner.id,
      number,
      date: workday(placed, days),
      seller: partner.name,
      buyer: company.name,
      currency: company.currency,
      ...priced(lines),
    };
    trade.papers.push(paper);
    return paper;
  };

  const ordered = random
    .some(partner.items, random.int(2, 4))
    .map(([description, unitPrice, account, most]) => {
      const quantity = random.int(Math.ceil(most / 3), most);
      return {
        description,
        quantity,
        unitPrice,
        taxRate: partner.taxRate,
        amount: quantity * unitPrice,
        account,
      };
    });
  const line = random.pick(ordered);
  const withLine = (change: Partial<PaperLine>): PaperLine[] =>
    ordered.map((other) => (other === line ? changed(line, change) : other));
  const dearer = turn === 'overpriced' || turn.startsWith('rise');
  const rise = dearer ? 5 * Math.ceil((line.unitPrice * random.int(4, 11)) / 500) : 0;
  const behind = turn === 'short' || turn === 'two loads' ? random.int(2, Math.floor(line.quantity / 2)) : 0;
  // A short order may have a second load too, so that two delivery notes do not mean that all is well.
  const followed = turn === 'two loads' ? behind : Math.floor(behind / 2) * (slot % 2);

  const order = add('order', `PO-${8101 + slot}`, 0, ordered);
  const note = (): string => `DN${random.digits(5)}`;
  const loads = [add('delivery_note', note(), 6, withLine({ quantity: line.quantity - behind }))];
  if (followed) loads.push(add('delivery_note', note(), 9, [changed(line, { quantity: followed })], 'b'));
  const number = partner.number?.(120 + position * 37 + random.int(0, 30), placed) ?? '';
  const invoice = add('invoice', number, 13, withLine({ unitPrice: line.unitPrice + rise }));
  invoice.due = addDays(invoice.date, partner.termDays);
  trade.links.push(
    { type: 'bills', from: invoice.id, to: order.id },
    ...loads.flatMap(({ id }) => [
      { type: 'delivers', from: id, to: order.id } as const,
      { type: 'bills', from: invoice.id, to: id } as const,
    ]),
  );
  if (TURNS.indexOf(turn) < 3) {
    const excess = changed(line, turn === 'short' ? { quantity: behind - followed } : { unitPrice: rise });
    const credit = add('credit_note', `CR${random.digits(5)}`, 19, [excess]);
    trade.links.push({ type: 'credits', from: credit.id, to: invoice.id });
  }
  return { turn, order, line: changed(line, { unitPrice: line.unitPrice + rise }) };
}

/** Adds orders that arrive in parts, short or at another price, with their invoices and credit notes. */
export function addOrderedGoods(company: Company, trade: Trade): OrderStory[] {
  const stories = ORDER_SUPPLIERS.flatMap((partner) =>
    Array.from({ length: ORDERS_EACH }, (_, position) => addOrder(company, trade, partner, position)),
  );
  trade.papers.sort(byDate);
  return stories;
}
