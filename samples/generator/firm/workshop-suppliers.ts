import { pad } from '../business/calendar.js';
import type { Firm, Partner } from '../business/cast.js';
import { drawIban, drawVat } from '../business/numbers.js';
import { Random } from '../random.js';
import { britishFirm, person } from './directory.js';
import { banner } from './layouts/banner.js';
import { engraved } from './layouts/engraved.js';
import { facture } from './layouts/facture.js';
import { linePrinter } from './layouts/line-printer.js';
import { rechnung } from './layouts/rechnung.js';
import { sidebar } from './layouts/sidebar.js';
import { tradeCounter } from './layouts/trade-counter.js';
import { english, supplier } from './supplier.js';

const random = new Random('suppliers abroad');
const frenchVat = drawVat('FR', random);

const FRENCH: Firm = {
  id: 'VAU001',
  name: 'Quincaillerie Vaubrelune SARL',
  short: 'Vaubrelune',
  address: ['18 rue des Ormelines', '49990 Brissemont'],
  domain: 'vaubrelune.example',
  phone: '+33 1 99 00 42 17',
  bank: { name: 'Banque Orvaline', iban: drawIban('FR', () => `99910${random.digits(18)}`), bic: 'ORVLFRPP' },
  vat: frenchVat,
  companyNumber: frenchVat.slice(4).replace(/...(?=.)/g, '$& '),
  contact: person('Maëlle Dorvignac', 'Comptabilité', 'vaubrelune.example'),
  style: { layout: facture, language: 'fr', dates: 'D MMMM YYYY', numbers: '1 234,56' },
};

const GERMAN: Firm = {
  id: 'KRO001',
  name: 'Kronzwald Beschläge GmbH',
  short: 'Kronzwald',
  address: ['Zirbelhofstraße 27', '32999 Oberquellbach'],
  domain: 'kronzwald.example',
  phone: '+49 30 23125 418',
  bank: {
    name: 'Quellbacher Bank',
    iban: drawIban('DE', () => `99950110${random.digits(10)}`),
    bic: 'QLBRDEFF',
  },
  vat: drawVat('DE', random),
  companyNumber: 'HRB 99417',
  contact: person('Jörn Taubenkranz', 'Buchhaltung', 'kronzwald.example'),
  style: { layout: rechnung, language: 'de', dates: 'DD.MM.YYYY', numbers: '1.234,56' },
};

export const WORKSHOP_SUPPLIERS: Partner[] = [
  supplier(
    britishFirm(
      'Grimbleworth & Sons Timber Ltd',
      'Grimbleworth',
      'Alaric Grimbleworth',
      english(engraved, 'Do MMMM YYYY'),
    ),
    {
      invoices: 15,
      number: (serial) => String(20_000 + serial),
      pays: 'in-batches',
      quotes: 'digits',
      takesOrders: true,
      items: [
        ['European oak, 27 mm sawn board', 6_840, '5000', 40],
        ['Tulipwood, 52 mm plank', 4_315, '5000', 30],
        ['Redwood, planed, 4.2 m length', 1_290, '5000', 60],
        ['Ash, 38 mm sawn board', 5_570, '5000', 20],
      ],
    },
  ),
  supplier(
    britishFirm(
      'Plyndale Panel Products Ltd',
      'Plyndale',
      'Bronwen Askerith',
      english(linePrinter, 'DD/MM/YY', '1234.56'),
    ),
    {
      invoices: 12,
      number: (serial) => `SI${pad(serial + 4000, 6)}`,
      basket: 'split',
      takesOrders: true,
      items: [
        ['Birch plywood 18 mm sheet', 7_425, '5010', 30],
        ['Moisture resistant MDF sheet', 3_180, '5010', 40],
        ['Veneered board, oak faced', 8_960, '5010', 12],
        ['Carriage', 4_500, '5100', 1],
      ],
    },
  ),
  supplier(
    britishFirm('Tackerby Fixings Ltd', 'Tackerby', 'Lenny Orpwhistle', english(tradeCounter, 'DD/MM/YYYY')),
    {
      invoices: 15,
      number: (serial) => `T${serial + 51_000}`,
      pays: 'in-batches',
      quotes: 'nothing',
      takesOrders: true,
      items: [
        ['Wood screws 4 x 40, box', 645, '5020', 30],
        ['Butt hinges, pair', 820, '5020', 40],
        ['Drawer runners, soft close', 1_735, '5020', 24],
        ['Router cutter, carbide', 2_890, '7810', 6],
        ['Chisel set, bevel edge', 7_450, '7810', 3],
        ['Dust masks, box', 1_960, '7820', 8],
        ['Safety boots, pair', 5_400, '7820', 4, 0],
      ],
    },
  ),
  supplier(
    britishFirm('Lacquendor Coatings Ltd', 'Lacquendor', 'Yasmin Trevolyn', english(sidebar, 'MMM D, YYYY')),
    {
      invoices: 9,
      number: (serial) => `LC-${pad(serial, 5)}`,
      pays: 'with-discount',
      items: [
        ['Clear lacquer, 5 litres', 5_880, '5030', 12],
        ['White primer, 10 litres', 8_215, '5030', 6],
        ['Hard wax oil, 2.5 litres', 6_130, '5030', 8],
      ],
    },
  ),
  supplier(
    britishFirm('Spindrell Machinery Ltd', 'Spindrell', 'Fergus Mallowtree', english(banner, 'DD MMM YYYY')),
    {
      invoices: 10,
      number: (serial, date) => `${date.slice(2, 4)}/${pad(serial, 4)}`,
      pays: 'in-parts',
      quotes: 'mangled',
      items: [
        ['Repair labour, per hour', 6_800, '7800', 10],
        ['Repair parts: bearings and belts', 9_350, '7800', 4],
        ['Hire of floor sander, per week', 14_500, '7700', 4],
        ['Hire of scaffold tower, per week', 9_800, '7700', 5],
      ],
    },
  ),
  supplier(
    britishFirm('Blue Heron Glass Ltd', 'Blue Heron', 'Odette Farthingloe', english(engraved, 'DD.MM.YYYY')),
    {
      invoices: 7,
      number: (serial) => `G${serial + 3000}`,
      quotes: 'digits',
      takesOrders: true,
      items: [
        ['Double glazed unit, slim', 9_640, '5040', 14],
        ['Toughened shelf, 8 mm', 3_725, '5040', 20],
      ],
    },
  ),
  supplier(FRENCH, {
    invoices: 8,
    number: (serial, date) => `FA${date.slice(0, 4)}-${pad(serial, 4)}`,
    taxRate: 0,
    termDays: 45,
    items: [
      ['Poignée en laiton poli', 3_860, '5020', 40],
      ['Crémone de fenêtre en fonte', 8_450, '5020', 12],
      ['Bouton de porte en porcelaine', 1_475, '5020', 50],
    ],
  }),
  supplier(GERMAN, {
    invoices: 9,
    number: (serial) => `RE-${serial + 70_000}`,
    taxRate: 0,
    pays: 'with-discount',
    items: [
      ['Topfscharnier mit Dämpfung', 465, '5020', 200],
      ['Schubkastenführung, Vollauszug', 2_780, '5020', 40],
      ['Kreissägeblatt, Hartmetall', 9_120, '7810', 6],
      ['Hobelmesser, Satz', 5_640, '7810', 8],
    ],
  }),
];
