import { groupBy, sum } from '../../../src/model/collections.js';
import type { IsoDate } from '../../../src/model/dates.js';
import { byDate, dayOf, MONTHS, monthOf, pad, workday } from '../business/calendar.js';
import type { Person } from '../business/cast.js';
import type { Entry } from '../business/ledger.js';
import { nth, Random } from '../random.js';
import { STAFF } from './company.js';

export interface Spend {
  date: IsoDate;
  holder: Person;
  merchant: string;
  description: string;
  amount: number;
  account: string;
}

export const CARD_ACCOUNT = '2150';
const SPENDS_A_MONTH = 25;

// A merchant that stands twice sells things of two categories. Only the description tells them apart.
const HABITS: [merchant: string, account: string, most: number, descriptions: string[]][] = [
  ['Petrovane Fuel', '7300', 11_000, ['Diesel for van', 'Diesel, full tank']],
  ['Petrovane Fuel', '7420', 1_800, ['Sandwiches for site crew', 'Hot drinks for site crew']],
  ['Orbinook Online', '7500', 4_500, ['Printer labels', 'Pens and notebooks']],
  ['Orbinook Online', '7810', 9_000, ['Drill bits', 'Clamps and drill bits']],
  ['Slumberwick Lodge', '7410', 19_000, ['Room, one night', 'Room for fitters']],
  ['Slumberwick Lodge', '7420', 5_500, ['Evening meal', 'Breakfast and evening meal']],
  ['Westerlyne Rail', '7400', 14_000, ['Return ticket to site survey', 'Ticket to trade show']],
  ['Parkalong Parking', '7400', 2_200, ['Parking at site', 'Parking, client visit']],
  ['Beanwhistle Coffee', '7420', 1_600, ['Coffee on the road', 'Lunch on the road']],
  ['Parcelwick Post', '7510', 3_400, ['Stamps', 'Samples sent by post']],
  ['Cirrovault Cloud', '7560', 4_800, ['File storage plan', 'Extra mailbox']],
  ['Hammerdown Tools', '7810', 12_000, ['Sanding discs', 'Jigsaw blades']],
  ['Hammerdown Tools', '7820', 6_000, ['Work gloves', 'Ear defenders and gloves']],
  ['Flyerloft Print', '6200', 16_000, ['Leaflets', 'Site sign boards']],
];

/** What holders add to a description, whatever they bought. */
const REMARKS = ['', '', ' (urgent)', ' - school job', ' - no receipt', ', as agreed', ' - shop refit'];

// Used once each, for something that neither the name nor the description gives away: only the bookkeeper knows.
const STRANGERS = (
  'Tollivant Brindlecombe Yarrowick Ozzleby Fennimoor Gaddlestone Juniveck Wrexlow Ulverdine Maundrick Pellowick ' +
  'Drossany Kestrivale Nimbolt Ashquill Corvantle Lathermoor Embrowick Sarrowick Vintlemere Hobbleyard Izzardine ' +
  'Ruddlecott Thrumley Zennowick Bellisker Grimbleway Oxlantern Plovendale Skerrowby Wimbrelle Dunnaquay Marlivane'
)
  .split(' ')
  .map((name, at) => `${name} ${nth(['Trading', 'Services', 'Group'], at)}`);
const STRANGERS_A_MONTH = 3;
const STRANGERS_ACCOUNTS = ['7400', '7420', '7510', '7560', '6200'];
const VAGUE = [
  'Paid over the phone',
  'Counter sale',
  'Web checkout',
  'Contactless',
  'Payment link',
  'Deposit',
];

export const MERCHANTS = [...HABITS.map(([merchant]) => merchant), ...STRANGERS];

export function simulateCard(): Spend[] {
  const random = new Random('card wording');
  const spends = habitualSpends();
  const strange = MONTHS.slice(1).flatMap((month) =>
    random.some(
      spentIn(spends, month).filter(({ account }) => STRANGERS_ACCOUNTS.includes(account)),
      STRANGERS_A_MONTH,
    ),
  );
  return spends.map((spend) =>
    strange.includes(spend)
      ? { ...spend, merchant: nth(STRANGERS, strange.indexOf(spend)), description: random.pick(VAGUE) }
      : { ...spend, description: spend.description + random.pick(REMARKS) },
  );
}

function habitualSpends(): Spend[] {
  const random = new Random('card');
  const holders = [STAFF.director, STAFF.foreman, STAFF.estimator];
  return MONTHS.flatMap((month) =>
    Array.from({ length: SPENDS_A_MONTH }, () => {
      const [merchant, account, most, descriptions] = random.pick(HABITS);
      return {
        date: workday(dayOf(month, random.int(1, 26))),
        holder: random.pick(holders),
        merchant,
        description: random.pick(descriptions),
        amount: random.int(Math.round(most / 4), most),
        account,
      };
    }),
  ).sort(byDate);
}

export function spentIn(spends: Spend[], month: number): Spend[] {
  return spends.filter(({ date }) => monthOf(date) === month);
}

/** One journal a month moves the card's spending to its accounts. */
export function bookCard(spends: Spend[]): Entry[] {
  return MONTHS.map((month) => {
    const text = 'Card spending for the month';
    const lines = [...groupBy(spentIn(spends, month), ({ account }) => account)].map(([account, group]) => ({
      account,
      amount: sum(group.map(({ amount }) => amount)),
      text,
    }));
    const owed = { account: CARD_ACCOUNT, amount: -sum(lines.map(({ amount }) => amount)), text };
    return {
      journal: 'general',
      date: dayOf(month, 28),
      reference: `CARD${pad(month)}`,
      lines: [...lines, owed],
    };
  });
}
