import { pad } from '../business/calendar.js';
import type { Firm, Person } from '../business/cast.js';
import { drawIban, drawVat } from '../business/numbers.js';
import { Random } from '../random.js';
import { plainLetters, type Style } from '../render/forms.js';

// Invented places, in postcode areas that do not exist.
const STREETS = 'Thrupple Fendlow Marlwick Ostrey Grindlow Harbledene Yarrowby Cobblewend Tansick'.split(' ');
const STREET_KINDS = ['Road', 'Lane', 'Street', 'Way', 'Close'];
const TOWNS = [
  ['Wexcombury', 'WX'],
  ['Tarnbridge', 'TB'],
  ['Fennowick', 'FN'],
  ['Brazenholt', 'BZ'],
  ['Upper Dimsworthy', 'DM'],
] as const;
const BANKS = [
  ['Tollowmere Bank plc', 'TLWM'],
  ['Grennock Mutual Bank', 'GRNK'],
] as const;

/** The words in this estate's names that give nobody away alone. */
export const ORDINARY_WORDS = `road lane street close unit upper works bank mutual joinery hotels group dental
  practice homes kitchens library trust brewing company construction interiors academy bakery museum estates
  golf club pharmacy garden rooms copper kettle cafes long meadow timber sons panel products fixings supplies
  coatings machinery energy telecom properties haulage office accountants design studio motors waste services
  systems blue heron glass safety solicitors bill rose mark carpenter stone fuel rail stores print post cloud
  lettings theatre veneers ironmongers sawmills trading
  coffee online parking tools lodge sarl gmbh quincaillerie beschläge banque atelier`;

export function person(name: string, job: string, domain: string, phone?: string): Person {
  const [first = '', ...rest] = name.split(' ');
  const last = rest.join(' ');
  const email = `${plainLetters(`${first}.${last}`).toLowerCase()}@${domain}`;
  return { first, last, job, email, ...(phone && { phone }) };
}

export function homeAddress(random: Random): string[] {
  const [town, area] = random.pick(TOWNS);
  const unit = random.pick(['AB', 'DQ', 'HT', 'LP', 'RW', 'XE']);
  return [
    `${random.int(2, 148)} ${random.pick(STREETS)} ${random.pick(STREET_KINDS)}`,
    town,
    `${area}${random.int(1, 19)} ${random.int(1, 9)}${unit}`,
  ];
}

function domainOf(short: string): string {
  return `${plainLetters(short).toLowerCase().replace(/\W/g, '')}.example`;
}

function codeOf(short: string): string {
  return `${short.replace(/\W/g, '').slice(0, 3).toUpperCase()}001`;
}

/** A British firm whose details are drawn from its name. Its phone number is in the range kept for drama. */
export function britishFirm(name: string, short: string, contact: string, style: Style): Firm {
  const random = new Random(`firm ${name}`);
  const [bank, code] = random.pick(BANKS);
  const [branch, account] = [random.digits(6), random.digits(8)];
  return {
    id: codeOf(short),
    name,
    short,
    address: homeAddress(random),
    domain: domainOf(short),
    phone: `01632 960${pad(random.int(0, 999), 3)}`,
    bank: {
      name: bank,
      iban: drawIban('GB', () => `${code}${branch}${account}`),
      bic: `${code}GB2L`,
      branch: branch.replace(/(..)(..)(..)/, '$1-$2-$3'),
      account,
    },
    vat: drawVat('GB', random),
    companyNumber: random.digits(8),
    contact: person(contact, random.pick(['Accounts', 'Office Manager', 'Director']), domainOf(short)),
    style,
  };
}
