import type { Dealings, Item, Partner } from '../business/cast.js';
import { nth } from '../random.js';
import { britishFirm } from './directory.js';
import { banner } from './layouts/banner.js';

const GOODS: Item[] = [
  ['Oak internal door, made to measure', 48_500, '4000', 8],
  ['Sliding sash window, painted', 91_250, '4000', 5],
  ['Shelving bay in birch ply', 31_875, '4000', 10],
  ['Reception counter section', 126_000, '4000', 3],
  ['Wall panelling, per square metre', 11_840, '4000', 30],
  ['Bench seating, per metre', 26_420, '4000', 12],
];
const FITTING: Item[] = [
  ['Fitting on site, per day', 36_000, '4010', 9],
  ['Survey and drawings, per hour', 5_750, '4010', 16],
];
const UPKEEP: Item[] = [['Monthly joinery maintenance', 65_000, '4020', 1]];

type Row = [
  name: string,
  short: string,
  contact: string,
  invoices: number,
  Dealings['pays'],
  Dealings['quotes'],
  Partial<Dealings>?,
];

const advised = { sendsRemittances: true } as const;
// Two customers pay the same sum every month, so the amount alone does not say who paid what.
const retained: Partial<Dealings> = { items: UPKEEP, basket: 'fixed', termDays: 14 };

const ROWS: Row[] = [
  ['Marrowgate Hotels Group Ltd', 'Marrowgate', 'Isolde Prendleby', 13, 'in-batches', 'nothing', advised],
  ['Dunderlow Construction Ltd', 'Dunderlow', 'Callum Ferrowby', 12, 'in-batches', 'digits', advised],
  ['Pellingsworth Academy Trust', 'Pellingsworth', 'Anjali Corvendale', 9, 'in-batches', 'digits', advised],
  ['Oxenthorne Dental Practice Ltd', 'Oxenthorne', 'Tobias Lindlemere', 12, 'singly', 'digits', retained],
  ['Copper Kettle Cafes Ltd', 'Copper Kettle', 'Rose Tamberlow', 12, 'singly', 'nothing', retained],
  ['Vantlebury Homes Ltd', 'Vantlebury', 'Gethin Sprawlock', 9, 'in-parts', 'number'],
  ['Skerrowby Brewing Company Ltd', 'Skerrowby', 'Morag Hindlewaite', 7, 'in-parts', 'mangled'],
  ['Ambergrint Interiors Ltd', 'Ambergrint', 'Saffi Yelverick', 9, 'with-discount', 'number'],
  ['Huxterly Kitchens Ltd', 'Huxterly', 'Declan Wimbrace', 8, 'with-discount', 'digits'],
  ['Long Meadow Garden Rooms Ltd', 'Long Meadow', 'Mark Stone', 7, 'singly', 'mangled'],
  ['Nettlecrombe Museum Trust', 'Nettlecrombe', 'Philippa Garrowmere', 5, 'singly', 'number'],
  ['Ravelstock Estates Ltd', 'Ravelstock', 'Idris Pomfrith', 7, 'singly', 'nothing'],
  ['Ullswick Fallowby Golf Club', 'Ullswick Fallowby', 'Hamish Dravenport', 5, 'singly', 'mangled'],
  ['Jessamort Pharmacy Ltd', 'Jessamort', 'Noor Elderquist', 5, 'singly', 'digits'],
];

export const CUSTOMERS: Partner[] = ROWS.map(
  ([name, short, contact, invoices, pays, quotes, rest], position) => ({
    ...britishFirm(name, short, contact, {
      layout: banner,
      language: 'en',
      dates: nth(['DD/MM/YYYY', 'DD MMM YYYY', 'DD-MMM-YY'], position),
      numbers: '1,234.56',
    }),
    side: 'sale',
    invoices,
    items: position % 3 === 2 ? GOODS : [...GOODS, ...FITTING],
    basket: position % 3 === 2 ? 'single' : 'split',
    taxRate: 20,
    termDays: 30,
    pays,
    quotes,
    ...rest,
  }),
);
