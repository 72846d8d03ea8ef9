import { sum } from '../../../src/model/collections.js';
import type { IsoDate } from '../../../src/model/dates.js';
import { byDate, dayOf, MONTHS } from '../business/calendar.js';
import { Random } from '../random.js';
import { type Contributor, MEAL_LIMIT, type Shop } from './people.js';

export interface Purchase {
  date: IsoDate;
  payee: string;
  heading: string;
  /** Negative for a refund. */
  total: number;
  receipt?: { shop: Shop; lines: [description: string, amount: number][] };
  claim?: { amount: number; category: string };
}

/** A person's year, oldest first. */
export function spendingOf({ folder, shops, standing }: Contributor): Purchase[] {
  return MONTHS.flatMap((month): Purchase[] => {
    const random = new Random(`${folder} ${month}`);
    const bought = shops.flatMap((shop) =>
      Array.from({ length: shop.visits }, (_, visit) => purchase(shop, month, visit, random)),
    );
    const returned = bought.filter(
      ({ receipt, date }) => !receipt && date < dayOf(month, 20) && random.chance(0.12),
    );
    return [
      ...standing.map(([payee, heading, total]) => ({ date: dayOf(month, 28), payee, heading, total })),
      ...bought,
      ...returned.map((one) => ({ ...one, date: dayOf(month, 27), total: -Math.ceil(one.total / 3) })),
    ];
  }).sort(byDate);
}

function purchase(shop: Shop, month: number, visit: number, random: Random): Purchase {
  const { name: payee, heading, goods, keptEvery, claimedAs: category } = shop;
  const lines = random
    .some(goods, random.int(2, 3))
    .map(([description, price]): [string, number] => [description, price + 5 * random.int(-12, 20)]);
  const total = sum(lines.map(([, amount]) => amount));
  const date = dayOf(month, 1 + 13 * visit + random.int(0, shop.visits > 1 ? 12 : 25));
  const isKept = keptEvery !== undefined && visit === 0 && (month <= 3 || month % keptEvery === 0);
  const amount = category === 'Meals' ? Math.min(total, MEAL_LIMIT) : total;
  return {
    date,
    payee,
    heading,
    total,
    ...(isKept && { receipt: { shop, lines } }),
    ...(isKept && category && { claim: { amount, category } }),
  };
}
