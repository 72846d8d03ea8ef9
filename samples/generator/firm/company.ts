import type { Company } from '../business/cast.js';
import { CALL_OUT_CUSTOMERS } from './call-outs.js';
import { CUSTOMERS } from './customers.js';
import { britishFirm, person } from './directory.js';
import { banner } from './layouts/banner.js';
import { ORDER_SUPPLIERS } from './ordered-goods.js';
import { SERVICE_SUPPLIERS } from './service-suppliers.js';
import { english } from './supplier.js';
import { WORKSHOP_SUPPLIERS } from './workshop-suppliers.js';

const FIRM = britishFirm(
  'Quillmarsh Joinery Ltd',
  'Quillmarsh',
  'May Fenwhistle',
  english(banner, 'DD/MM/YYYY'),
);

export const STAFF = {
  director: person('Edmund Quillmarsh', 'Managing Director', FIRM.domain, '07700 900412'),
  bookkeeper: person('May Fenwhistle', 'Bookkeeper', FIRM.domain, '07700 900187'),
  foreman: person('Bill Carpenter', 'Workshop Foreman', FIRM.domain, '07700 900655'),
  buyer: person('Priyanka Stoddlemere', 'Buyer', FIRM.domain, '07700 900238'),
  estimator: person('Tomasz Wrenbolt', 'Estimator', FIRM.domain, '07700 900774'),
  joiner: person('Niamh Ottershawe', 'Joiner', FIRM.domain),
  fitter: person('Kwame Brindlecott', 'Fitter', FIRM.domain),
  sprayer: person('Elspeth Varnley', 'Sprayer', FIRM.domain),
};

const CHART = {
  1200: 'Bank current account',
  1100: 'Trade debtors',
  2100: 'Trade creditors',
  2150: 'Company card',
  2200: 'VAT on sales',
  2201: 'VAT on purchases',
  2202: 'VAT paid over',
  3200: 'Reserves brought forward',
  4000: 'Sales of joinery',
  4010: 'Sales of fitting and design',
  4020: 'Sales of maintenance',
  4090: 'Discounts allowed',
  4900: 'Interest received',
  5000: 'Timber',
  5010: 'Sheet materials',
  5020: 'Ironmongery',
  5030: 'Paints and finishes',
  5040: 'Glazing',
  5090: 'Discounts received',
  5100: 'Carriage inwards',
  5110: 'Carriage outwards',
  6000: 'Subcontractors',
  6200: 'Marketing',
  7000: 'Net wages',
  7010: 'Employment taxes',
  7100: 'Rent',
  7110: 'Service charges',
  7200: 'Electricity',
  7300: 'Fuel',
  7310: 'Vehicle repairs',
  7320: 'Vehicle hire',
  7400: 'Travel',
  7410: 'Accommodation',
  7420: 'Subsistence',
  7500: 'Stationery',
  7510: 'Postage',
  7550: 'Telephone and internet',
  7560: 'Software',
  7570: 'Computer support',
  7600: 'Accountancy',
  7700: 'Equipment hire',
  7800: 'Machine repairs',
  7810: 'Small tools',
  7820: 'Protective clothing',
  7830: 'Cleaning',
  7840: 'Waste disposal',
  7900: 'Bank charges',
};

export const COMPANY: Company = {
  ...FIRM,
  contact: STAFF.bookkeeper,
  currency: 'GBP',
  openingBalance: 11_846_215,
  partners: [
    ...CUSTOMERS,
    ...WORKSHOP_SUPPLIERS,
    ...SERVICE_SUPPLIERS,
    ...ORDER_SUPPLIERS,
    ...CALL_OUT_CUSTOMERS,
  ],
  staff: Object.values(STAFF),
  chart: CHART,
  control: {
    bank: '1200',
    receivable: '1100',
    payable: '2100',
    outputTax: '2200',
    inputTax: '2201',
    discountsAllowed: '4090',
    discountsReceived: '5090',
    capital: '3200',
  },
  salesNumber: (serial) => `INV-${10_400 + serial}`,
};

export const CONSENT = `# Every firm, person and number in this folder is invented.
version: 1
source: reenacted-workflow
organisation: ${FIRM.name}
grantor: { name: Edmund Quillmarsh, capacity: director }
granted: 2026-01-05
uses: [train, evaluate, license-corpus]
`;
