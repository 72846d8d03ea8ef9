/** What is sold, at about what price in pence. */
type Goods = [description: string, price: number][];

export interface Shop {
  name: string;
  street: string;
  heading: string;
  goods: Goods;
  /** Visits in a month. */
  visits: number;
  /** Its receipts are kept, one every so many months. */
  keptEvery?: number;
  /** The category under which the employer pays it back. */
  claimedAs?: string;
}

export interface Contributor {
  first: string;
  last: string;
  folder: string;
  account: string;
  shops: Shop[];
  /** Payee, heading, and the same amount every month. */
  standing: [payee: string, heading: string, amount: number][];
  keepsBudget?: true;
}

export const TOWN = 'Nether Fablewick';
/** The employer pays no more than this for a meal. */
export const MEAL_LIMIT = 1200;

const shop = (
  name: string,
  street: string,
  heading: string,
  visits: number,
  goods: Goods,
  habits: Partial<Shop> = {},
): Shop => ({
  name,
  street,
  heading,
  visits,
  goods,
  ...habits,
});

const FOOD: Goods = [
  ['Bread', 180],
  ['Cheese', 420],
  ['Coffee beans', 690],
  ['Washing powder', 760],
];
const MEAL: Goods = [
  ['Soup', 520],
  ['Fish pie', 890],
  ['Coffee', 310],
];

export const CONTRIBUTORS: readonly Contributor[] = [
  {
    first: 'Ottoline',
    last: 'Varrowgate',
    folder: 'Ottoline Varrowgate',
    account: '73019482',
    keepsBudget: true,
    shops: [
      shop('Plumtwist Grocers', '4 Mockle Lane', 'Groceries', 2, FOOD, { keptEvery: 2 }),
      shop('Oddlebury Market', '19 Tarradiddle Street', 'Groceries', 1, FOOD),
      shop('Snorrel Kitchen', '2 Figment Row', 'Eating out', 1, MEAL, { keptEvery: 1, claimedAs: 'Meals' }),
      shop('Wumbleton Cafe', '31 Mockle Lane', 'Eating out', 1, MEAL, { keptEvery: 1, claimedAs: 'Meals' }),
      shop('Zindlecott Parking', '8 Tarradiddle Street', 'Transport', 1, [['Parking', 640]], {
        keptEvery: 2,
        claimedAs: 'Travel',
      }),
      shop('Brabblemoor Fuel', '77 Figment Row', 'Transport', 1, [['Petrol', 4300]]),
      shop('Quoddle Hardware', '12 Mockle Lane', 'Household', 2, [
        ['Light bulbs', 560],
        ['Paint', 1850],
      ]),
    ],
    standing: [
      ['Grimblethwaite Lettings', 'Rent', 78_500],
      ['Voltwhistle Energy', 'Bills', 9_400],
      ['Pingleby Mobile', 'Bills', 1_850],
    ],
  },
  {
    first: 'Barnaby',
    last: 'Thistlequoit',
    folder: 'Barnaby Thistlequoit',
    account: '58264107',
    shops: [
      shop('Oddlebury Market', '19 Tarradiddle Street', 'Food', 2, FOOD),
      shop('Crumplehay Bakery', '6 Figment Row', 'Food', 1, FOOD),
      shop(
        'Inkwhiffle Stationers',
        '23 Mockle Lane',
        'Work',
        1,
        [
          ['Printer paper', 540],
          ['Envelopes', 275],
          ['Ink', 1690],
        ],
        { keptEvery: 2 },
      ),
      shop('Trundlewick Buses', '1 Tarradiddle Street', 'Travel', 2, [['Day ticket', 480]]),
      shop('Flimsworth Cinema', '40 Figment Row', 'Leisure', 1, [['Ticket', 1050]]),
      shop('Dapplegrim Books', '15 Mockle Lane', 'Leisure', 1, [['Paperback', 899]]),
    ],
    standing: [['Grimblethwaite Lettings', 'Home', 64_000]],
  },
];

/** She gave one receipt, and then took her grant back. */
export const WITHDRAWN = { name: 'Perpetua Mossgarble', shop: 'Yaffleton Florists' };

const grant = (name: string, more = ''): string =>
  `  - { name: ${name}, folder: ${name}, granted: 2026-01-10, uses: [train, evaluate]${more} }`;

export const CONSENT = `version: 1
source: contributed-personal
organisation: Fablewick Paperwork Circle
grantor: { name: Ignatius Pellowmarsh, capacity: coordinator }
granted: 2026-01-15
uses: [train, evaluate]
contributors:
${[...CONTRIBUTORS.map(({ folder }) => grant(folder)), grant(WITHDRAWN.name, ', withdrawn: true')].join('\n')}
`;

export const ORDINARY_WORDS = `grocers market kitchen cafe parking fuel hardware lettings energy mobile bakery stationers
  buses cinema books florists lane street nether paperwork circle figment`;
