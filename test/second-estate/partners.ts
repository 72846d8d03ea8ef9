import type { Dealings, Firm, Item, Partner } from '../../samples/generator/business/cast.js';
import type { Style } from '../../samples/generator/render/forms.js';
import { americanFirm, frenchFirm, germanFirm } from './firms.js';
import { cadre, strip, stub, typed } from './layouts.js';

export const PRINTED: Style = { layout: strip, language: 'de', dates: 'DD.MM.YYYY', numbers: '1.234,56' };
const TYPED: Style = { layout: typed, language: 'de', dates: 'D. MMMM YYYY', numbers: '1234,56' };
const FRENCH: Style = { layout: cadre, language: 'fr', dates: 'DD/MM/YYYY', numbers: '1 234,56' };
const AMERICAN: Style = { layout: stub, language: 'en', dates: 'MM/DD/YYYY', numbers: '1,234.56' };

const PARTS: Item[] = [
  ['Drehteil nach Zeichnung', 1_840, '8400', 200],
  ['Frästeil aus Aluminium', 6_275, '8400', 60],
  ['Welle, gehärtet und geschliffen', 9_430, '8400', 30],
  ['Prüfprotokoll', 8_500, '8400', 2],
];

function partner(firm: Firm, side: Partner['side'], invoices: number, dealings: Partial<Dealings>): Partner {
  const taxRate = firm.style.language === 'de' ? 19 : 0;
  const items = PARTS.map(
    ([text, price, account, most]): Item => [text, price, taxRate ? account : '8120', most],
  );
  return {
    ...firm,
    side,
    invoices,
    items,
    taxRate,
    basket: 'single',
    termDays: 30,
    pays: 'singly',
    quotes: 'number',
    ...dealings,
  };
}

const CUSTOMERS = [
  partner(
    germanFirm({
      id: '10001',
      name: 'Hollerstedt Medizintechnik AG',
      short: 'Hollerstedt',
      address: ['Am Unteren Graben 14a', '34998 Klingenroda'],
      contact: ['Annegret', 'von Drosselfeld', 'avd'],
      style: PRINTED,
    }),
    'sale',
    11,
    { pays: 'in-batches', quotes: 'digits' },
  ),
  partner(
    germanFirm({
      id: '10002',
      name: 'Roter Fuchs Fahrradbau e.K.',
      short: 'Roter Fuchs',
      address: ['Hinterhaus 2b', 'Pfennigsteig 3', '63999 Bad Wisperau'],
      contact: ['Ernst', 'Koch', 'ernst'],
      style: PRINTED,
    }),
    'sale',
    9,
    { pays: 'with-discount', quotes: 'mangled' },
  ),
  partner(
    frenchFirm({
      id: '10003',
      name: 'Horlogerie Belcastrin SAS',
      short: 'Belcastrin',
      address: ['Bâtiment C', '7 impasse des Fauvelles', '25999 Montivrac Cedex'],
      contact: ['Jean-Aubin', 'de La Roquevaire', 'ja.delaroquevaire'],
      style: FRENCH,
    }),
    'sale',
    6,
    { pays: 'in-parts' },
  ),
  partner(
    americanFirm({
      id: '10004',
      name: 'Silver Creek Robotics, Inc.',
      short: 'Silver Creek',
      address: ['4410 Larkhollow Drive', 'Suite 210', 'Pemberwick, OH 43999'],
      contact: ['Hope', 'Baker', 'hbaker'],
      style: AMERICAN,
    }),
    'sale',
    5,
    { quotes: 'nothing' },
  ),
];

const SUPPLIERS = [
  partner(
    germanFirm({
      id: '70001',
      name: 'Eisenbrodt & Özdalgan Stahlhandel KG',
      short: 'Eisenbrodt',
      address: ['Schlackenhofer Str. 112-114', '44999 Dornhausen-Velb'],
      contact: ['Gülperi', 'Özdalgan', 'g.oezdalgan'],
      style: PRINTED,
    }),
    'purchase',
    11,
    {
      number: (serial) => `25-${serial + 4000}`,
      pays: 'with-discount',
      items: [
        ['Rundstahl 40 mm, je Meter', 2_365, '3000', 40],
        ['Aluminiumplatte 20 mm', 11_890, '3000', 10],
      ],
    },
  ),
  partner(
    germanFirm({
      id: '70002',
      name: 'Werkzeuge Prellwanger OHG',
      short: 'Prellwanger',
      address: ['Postfach 11 47', '73999 Unterlauchingen'],
      contact: ['Korbinian', 'Prellwanger', 'kp'],
      style: TYPED,
    }),
    'purchase',
    10,
    {
      number: (serial) => `${serial}/25`,
      pays: 'in-batches',
      items: [
        ['Schaftfräser 10 mm', 3_740, '4985', 12],
        ['Wendeplatten, Satz', 8_820, '4985', 6],
        ['Reparatur Spannfutter', 14_500, '4805', 2],
      ],
    },
  ),
  partner(
    germanFirm({
      id: '70003',
      name: 'Nguyen-Hasselbrink Gebäudeservice',
      short: 'Nguyen-Hasselbrink',
      address: ['Kranichsgasse 9', '63998 Mirgelthal'],
      contact: ['Thi Quyenh', 'Nguyen-Hasselbrink', 'info'],
      style: TYPED,
    }),
    'purchase',
    12,
    {
      number: (serial) => `G${serial}`,
      basket: 'fixed',
      pays: 'by-debit',
      termDays: 10,
      items: [['Reinigung der Werkstatt', 42_000, '4250', 1]],
    },
  ),
  partner(
    frenchFirm({
      id: '70004',
      name: 'Traitements Aubrevoix EURL',
      short: 'Aubrevoix',
      address: ['Zone artisanale du Grésivel', '52 chemin de Malbrousse', '74999 Saint-Orvain'],
      contact: ['Pierre', 'Petit', 'ppetit'],
      style: FRENCH,
    }),
    'purchase',
    7,
    {
      number: (serial, date) => `F${date.slice(2, 4)}${date.slice(5, 7)}-${serial}`,
      items: [
        ['Anodisation noire, la pièce', 415, '3100', 200],
        ['Nickelage chimique, la pièce', 690, '3100', 120],
      ],
    },
  ),
  partner(
    frenchFirm({
      id: '70005',
      name: "Roulements N'Diayélo SARL",
      short: 'Diayélo',
      address: ['3 bis avenue Corbelin-Vasse', '69999 Villebrune-sur-Oule'],
      contact: ['Ousmanou', "N'Diayélo", 'ousmanou'],
      style: FRENCH,
    }),
    'purchase',
    5,
    {
      number: (serial) => `${serial + 18_000}`,
      quotes: 'digits',
      items: [
        ['Roulement à billes étanche', 1_235, '3000', 80],
        ['Joint torique, sachet', 860, '3000', 20],
      ],
    },
  ),
  partner(
    americanFirm({
      id: '70006',
      name: 'McGrathney Tool & Software LLC',
      short: 'McGrathney',
      address: ['982 N. Quarrymede Boulevard', 'Elk Harrow, OH 44999-1207'],
      contact: ['DeShontay', "O'Rallighan", 'dorallighan'],
      style: AMERICAN,
    }),
    'purchase',
    7,
    {
      number: (serial) => `A${serial + 5000}`,
      basket: 'split',
      items: [
        ['Machining software, seat', 21_900, '4964', 3],
        ['Dial indicator', 12_450, '4985', 4],
      ],
    },
  ),
];

export const PARTNERS = [...CUSTOMERS, ...SUPPLIERS];
