import { pad } from '../business/calendar.js';
import type { Partner } from '../business/cast.js';
import { britishFirm } from './directory.js';
import { banner } from './layouts/banner.js';
import { feeNote } from './layouts/fee-note.js';
import { linePrinter } from './layouts/line-printer.js';
import { sidebar } from './layouts/sidebar.js';
import { tradeCounter } from './layouts/trade-counter.js';
import { utilityBill } from './layouts/utility-bill.js';
import { english, supplier } from './supplier.js';

const monthlyDebit = { invoices: 12, basket: 'fixed', pays: 'by-debit', termDays: 14 } as const;

export const SERVICE_SUPPLIERS: Partner[] = [
  supplier(
    britishFirm(
      'Voltermere Energy Ltd',
      'Voltermere',
      'Imogen Bastlewick',
      english(utilityBill, 'D MMMM YYYY'),
    ),
    {
      ...monthlyDebit,
      number: (serial) => `E${serial + 880_000}`,
      quotes: 'nothing',
      items: [
        ['Electricity used, kWh', 27, '7200', 4_800],
        ['Standing charge', 3_840, '7200', 1],
      ],
    },
  ),
  supplier(
    britishFirm('Zephrline Telecom Ltd', 'Zephrline', 'Kofi Rendlesharn', english(utilityBill, 'DD MMM YY')),
    {
      ...monthlyDebit,
      number: (serial) => `ZB-${serial + 46_000}`,
      items: [
        ['Fibre broadband', 5_400, '7550', 1],
        ['Mobile plan, four handsets', 8_800, '7550', 1],
      ],
    },
  ),
  supplier(
    britishFirm(
      'Castlemarrow Properties Ltd',
      'Castlemarrow',
      'Rupert Inglethwaite',
      english(feeNote, 'D MMMM YYYY'),
    ),
    {
      invoices: 4,
      number: (serial) => `R/${serial + 1000}`,
      basket: 'fixed',
      termDays: 14,
      items: [
        ['Workshop rent for the quarter', 675_000, '7100', 1],
        ['Service charge for the quarter', 48_000, '7110', 1],
      ],
    },
  ),
  supplier(
    britishFirm(
      'Wendlefoot Haulage Ltd',
      'Wendlefoot',
      'Darragh Culpinshaw',
      english(linePrinter, 'DD-MMM-YYYY', '1234.56'),
    ),
    {
      invoices: 11,
      number: (serial) => `H${serial + 9000}`,
      pays: 'in-batches',
      items: [
        ['Delivery to site, 7.5 tonne', 21_500, '5110', 4],
        ['Pallet, next day', 6_275, '5110', 8],
        ['Waiting time, per hour', 3_500, '5110', 3],
      ],
    },
  ),
  supplier(
    britishFirm(
      'Inkerwell Office Supplies Ltd',
      'Inkerwell',
      'Tamsin Pebblewright',
      english(tradeCounter, 'DD-MM-YYYY'),
    ),
    {
      invoices: 12,
      number: (serial) => `IN${serial + 230_000}`,
      quotes: 'mangled',
      items: [
        ['Copier paper A4, box', 2_395, '7500', 6],
        ['Toner cartridge, black', 6_420, '7500', 3],
        ['Lever arch files, pack', 1_480, '7500', 5],
        ['Hand towels, case', 2_150, '7830', 5],
        ['Floor cleaner, 5 litres', 1_165, '7830', 4],
      ],
    },
  ),
  supplier(
    britishFirm(
      'Ferrant Oakeshaw Accountants Ltd',
      'Ferrant Oakeshaw',
      'Leonora Oakeshaw',
      english(feeNote, 'Do MMMM YYYY'),
    ),
    {
      invoices: 5,
      number: (serial) => `FO${serial + 2000}`,
      items: [
        ['Preparing management accounts', 42_500, '7600', 1],
        ['Bookkeeping review, hours', 7_500, '7600', 9],
      ],
    },
  ),
  supplier(
    britishFirm(
      'Mirelda Voskuin Design Studio Ltd',
      'Voskuin',
      'Mirelda Voskuin',
      english(feeNote, 'DD/MM/YYYY'),
    ),
    {
      invoices: 6,
      number: (serial) => `MV-${serial}`,
      termDays: 14,
      items: [
        ['Workshop drawings, hours', 4_800, '6000', 24],
        ['Brochure artwork, hours', 5_200, '6200', 12],
      ],
    },
  ),
  supplier(
    britishFirm('Axlebury Motors Ltd', 'Axlebury', 'Stellan Crowmarsh', english(banner, 'DD/MM/YYYY')),
    {
      invoices: 8,
      number: (serial) => `W${serial + 61_000}`,
      quotes: 'nothing',
      items: [
        ['Van service, labour hours', 6_400, '7310', 5],
        ['Tyre, fitted and balanced', 11_250, '7310', 4],
        ['Van hire, per day', 5_900, '7320', 9],
      ],
    },
  ),
  supplier(
    britishFirm(
      'Skiphollow Waste Services Ltd',
      'Skiphollow',
      'Greta Mudlington',
      english(sidebar, 'YYYY-MM-DD'),
    ),
    {
      invoices: 7,
      number: (serial) => `${serial + 330_000}`,
      items: [
        ['Wood waste skip, exchange', 23_500, '7840', 2],
        ['Sawdust collection', 7_850, '7840', 3],
      ],
    },
  ),
  supplier(
    britishFirm('Nimblewick Systems Ltd', 'Nimblewick', 'Ravi Thistledean', english(sidebar, 'D MMM YYYY')),
    {
      invoices: 8,
      number: (serial) => `NS-${pad(serial, 4)}`,
      basket: 'split',
      quotes: 'digits',
      items: [
        ['Drawing software licence, per seat', 8_900, '7560', 4],
        ['Backup subscription', 3_500, '7560', 1],
        ['Computer support, per hour', 6_500, '7570', 7],
      ],
    },
  ),
];
