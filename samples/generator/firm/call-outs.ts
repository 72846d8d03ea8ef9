import { groupBy, sum } from '../../../src/model/collections.js';
import { addDays, type IsoDate } from '../../../src/model/dates.js';
import { byDate, dayOf, monthOf, workday } from '../business/calendar.js';
import type { Company, Partner } from '../business/cast.js';
import { priced, type Trade } from '../business/trade.js';
import { Random } from '../random.js';
import type { PaperLine } from '../truth.js';
import { britishFirm } from './directory.js';
import { banner } from './layouts/banner.js';
import { english } from './supplier.js';

const SERVICES = ['Joinery repairs', 'Door servicing', 'Emergency attendance'] as const;
const FIRST_MONTH = 3;
const LAST_MONTH = 11;

/** From a day on, every rate rises by a percentage, or one service has a new rate. */
export type RateChange = { from: IsoDate } & ({ percent: number } | { service: string; rate: number });

/** A customer who is billed each month for the hours worked. */
export interface CallOutCustomer extends Partner {
  changes: RateChange[];
}

function customer(
  [name, short, contact]: [string, string, string],
  rates: number[],
  termDays: number,
  changes: RateChange[],
): CallOutCustomer {
  return {
    ...britishFirm(name, short, contact, english(banner, 'DD/MM/YYYY')),
    side: 'sale',
    invoices: 0,
    items: SERVICES.map((service, position) => [service, rates[position] ?? 0, '4020', 1]),
    basket: 'single',
    taxRate: 20,
    termDays,
    pays: 'singly',
    quotes: 'number',
    changes,
  };
}

export const CALL_OUT_CUSTOMERS: CallOutCustomer[] = [
  customer(['Brindlewick Theatre Trust', 'Brindlewick', 'Ysolde Marrable'], [4_800, 4_200, 7_500], 30, [
    { from: dayOf(5, 1), percent: 4 },
    { from: dayOf(10, 15), service: SERVICES[1], rate: 4_650 },
  ]),
  customer(['Fenmarrow Lettings Ltd', 'Fenmarrow', 'Osric Tindlemoor'], [5_200, 4_400, 8_000], 14, [
    { from: dayOf(4, 14), service: SERVICES[0], rate: 5_500 },
    { from: dayOf(9, 1), percent: 3 },
  ]),
  customer(['Gallowmere Hotels Ltd', 'Gallowmere', 'Perpetua Skellowby'], [4_600, 4_000, 7_200], 21, [
    { from: dayOf(6, 16), percent: 5 },
  ]),
  customer(['Thrandle Estates Ltd', 'Thrandle', 'Ludovic Ashgrindle'], [5_000, 4_500, 8_400], 30, [
    { from: dayOf(5, 1), service: SERVICES[0], rate: 4_750 },
    { from: dayOf(8, 18), service: SERVICES[0], rate: 5_150 },
  ]),
  customer(['Yarrowdene Academy Trust', 'Yarrowdene', 'Hesper Collywick'], [4_400, 3_800, 6_800], 28, [
    { from: dayOf(7, 1), percent: 2.5 },
  ]),
];

/** A row of the timesheet. */
export interface Visit {
  date: IsoDate;
  customer: CallOutCustomer;
  service: string;
  hours: number;
  /** Putting our own work right is not. */
  chargeable: boolean;
}

function visitsIn(month: number, customer: CallOutCustomer): Visit[] {
  const random = new Random(`visits ${customer.name} ${month}`);
  return Array.from({ length: random.int(4, 7) }, (_, position) => ({
    date: workday(dayOf(month, random.int(1, 26))),
    customer,
    service: random.pick([SERVICES[0], ...SERVICES]),
    hours: random.int(2, 8),
    chargeable: position < 3 || random.chance(0.75),
  }));
}

function rateOf({ customer, service, date }: Visit): number {
  let rate = customer.items.find(([description]) => description === service)?.[1] ?? 0;
  for (const change of customer.changes.filter(({ from }) => from <= date)) {
    if ('percent' in change) rate = Math.round((rate * (100 + change.percent)) / 100);
    else if (change.service === service) rate = change.rate;
  }
  return rate;
}

function linesFor(visits: Visit[]): PaperLine[] {
  return SERVICES.flatMap((description) => {
    const charged = visits.filter(({ service, chargeable }) => chargeable && service === description);
    return [...groupBy(charged, rateOf)].map(([unitPrice, same]) => {
      const quantity = sum(same.map(({ hours }) => hours));
      return { description, quantity, unitPrice, taxRate: 20, amount: quantity * unitPrice, account: '4020' };
    });
  });
}

/** Adds each month's invoices for hours worked, and gives the timesheet behind them. */
export function addCallOuts(company: Company, trade: Trade): Visit[] {
  const all: Visit[] = [];
  let serial = 2200;
  for (let month = FIRST_MONTH; month <= LAST_MONTH; month++) {
    const date = workday(dayOf(month + 1, 2));
    for (const partner of CALL_OUT_CUSTOMERS) {
      const visits = visitsIn(month, partner).sort(byDate);
      all.push(...visits);
      trade.papers.push({
        id: `${partner.id}-invoice-${monthOf(date)}`,
        type: 'invoice',
        side: 'sale',
        party: partner.id,
        number: `SV-${++serial}`,
        date,
        due: addDays(date, partner.termDays),
        seller: company.name,
        buyer: partner.name,
        currency: company.currency,
        ...priced(linesFor(visits)),
      });
    }
  }
  trade.papers.sort(byDate);
  return all.sort(byDate);
}
