import type { Company, Dealings, Item, Partner, Person } from '../../../samples/generator/business/cast.js';
import { COMPANY } from '../../../samples/generator/firm/company.js';
import { britishFirm, person } from '../../../samples/generator/firm/directory.js';
import { banner } from '../../../samples/generator/firm/layouts/banner.js';
import { engraved } from '../../../samples/generator/firm/layouts/engraved.js';
import { linePrinter } from '../../../samples/generator/firm/layouts/line-printer.js';
import { sidebar } from '../../../samples/generator/firm/layouts/sidebar.js';
import { english } from '../../../samples/generator/firm/supplier.js';
import { nth, type Random } from '../../../samples/generator/random.js';

const DOCUMENTS_PER_PARTNER = 30;
const DOCUMENTS_PER_EMPLOYEE = 150;

const words = (list: string): string[] => list.split(/\s+/);
const HEADS =
  words(`Brim Cald Drav Esk Farn Gorv Hask Irm Jask Kelv Lorm Mord Nask Orv Pelm Quarn Rusk Selv Thran
  Ulm Vant Wexl Yarb Zelm Blent Crull Dwin Flax Grend Hulv Klim Plov Skarn Trull Vosk Wrin`);
const MIDDLES = words('a e i o ing en er el ow am is un ol ar et im ur ad ev ock');
const TAILS = words(`thorpe wick mere combe stead bury holt dene shaw worth garth leigh ford croft bourne
  hurst wold brook fell stow gate thwaite`);
const GIVEN =
  words(`Alice Amir Beatrice Callum Carys Daniel Edith Farah Gareth Hannah Imran Isla Jonas Kirsty Leon
  Maeve Nadia Oliver Priya Rhys Sofia Tomas Una Victor Wendy Yusuf Zara Helen Martin Sunita Colin Fiona`);
const TRADES = words('Supplies Services Interiors Construction Haulage Systems Homes Estates Products Group');

const PURCHASES: Item[][] = [
  [
    ['Oak boards, kiln dried', 8_640, '5000', 40],
    ['Softwood battens, bundle', 2_315, '5000', 60],
  ],
  [
    ['Birch plywood 18 mm', 6_125, '5010', 50],
    ['Delivery', 3_500, '5100', 2],
  ],
  [
    ['Brass hinges, pair', 1_180, '5020', 90],
    ['Mortice lock', 2_745, '5020', 30],
  ],
  [
    ['Clear lacquer, 5 litres', 5_890, '5030', 20],
    ['Primer, 5 litres', 3_960, '5030', 20],
  ],
  [['Fitting labour, per day', 24_000, '6000', 12]],
  [
    ['Copier paper, box', 2_250, '7500', 16],
    ['Toner cartridge', 6_780, '7500', 6],
  ],
  [
    ['Machine service, per hour', 7_200, '7800', 14],
    ['Saw blade', 4_835, '7810', 9],
  ],
  [['Skip exchange', 21_500, '7840', 5]],
];
const SALES: Item[][] = [
  [
    ['Internal door, made to measure', 48_500, '4000', 9],
    ['Fitting on site, per day', 36_000, '4010', 9],
  ],
  [
    ['Wall panelling, per square metre', 11_840, '4000', 40],
    ['Shelving bay', 31_875, '4000', 12],
  ],
];
const PAYS: Dealings['pays'][] = ['singly', 'singly', 'singly', 'in-batches', 'in-parts', 'with-discount'];
const QUOTES: Dealings['quotes'][] = ['number', 'number', 'digits', 'mangled', 'nothing'];

/** Invented names, each given out once. */
function namer(random: Random): () => string {
  const used = new Set<string>();
  return () => {
    for (let tries = 0; ; tries++) {
      const middles = Array.from({ length: 1 + Math.floor(tries / 4) }, () => random.pick(MIDDLES));
      const name = random.pick(HEADS) + middles.join('') + random.pick(TAILS);
      if (used.size < used.add(name).size) return name;
    }
  };
}

function partner(position: number, random: Random, newName: () => string): Partner {
  const short = newName();
  const side = position % 3 === 0 ? 'sale' : 'purchase';
  const layout = random.pick([banner, engraved, linePrinter, sidebar]);
  const style = english(layout, random.pick(['DD/MM/YYYY', 'D MMMM YYYY', 'DD MMM YYYY']));
  const contact = `${random.pick(GIVEN)} ${newName()}`;
  const [letters, first] = [short.slice(0, 2).toUpperCase(), random.int(10_000, 890_000)];
  const markup = 0.8 + random.next() * 0.4;
  const items = random.pick(side === 'sale' ? SALES : PURCHASES);
  return {
    ...britishFirm(`${short} ${random.pick(TRADES)} Ltd`, short, contact, style),
    id: `P${position}`,
    side,
    // A few partners send most of the paper.
    invoices: nth([4, 6, 30, 5, 12, 8, 3, 16, 6, 10], position),
    items: items.map(([text, price, account, most]) => [text, Math.round(price * markup), account, most]),
    basket: random.pick(['single', 'split'] as const),
    taxRate: 20,
    termDays: random.pick([14, 30, 30]),
    pays: random.pick(PAYS),
    quotes: random.pick(QUOTES),
    ...(side === 'purchase' && { number: (serial: number) => `${letters}-${first + serial}` }),
    ...(side === 'purchase' && random.chance(0.15) && { takesOrders: true }),
  };
}

/** A firm whose partners and staff grow with its paperwork. Its chart of accounts is the sample's. */
export function castFor(documents: number, random: Random): Company {
  const newName = namer(random);
  const short = newName();
  const name = (): string => `${random.pick(GIVEN)} ${newName()}`;
  const firm = britishFirm(`${short} Joinery Ltd`, short, name(), english(banner, 'DD/MM/YYYY'));
  const staff = Array.from(
    { length: 4 + Math.floor(documents / DOCUMENTS_PER_EMPLOYEE) },
    (_, position): Person => person(name(), nth(['Bookkeeper', 'Buyer', 'Estimator'], position), firm.domain),
  );
  return {
    ...firm,
    currency: 'GBP',
    openingBalance: 10_000 * documents,
    partners: Array.from({ length: Math.ceil(documents / DOCUMENTS_PER_PARTNER) }, (_, position) =>
      partner(position, random, newName),
    ),
    staff,
    chart: COMPANY.chart,
    control: COMPANY.control,
    salesNumber: (serial) => `INV-${104_000 + serial}`,
  };
}
