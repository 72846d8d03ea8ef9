import { stdnum } from 'stdnum';
import { pad } from '../../samples/generator/business/calendar.js';
import type { Firm, Person } from '../../samples/generator/business/cast.js';
import { drawIban, drawValid, drawVat } from '../../samples/generator/business/numbers.js';
import { nth, Random } from '../../samples/generator/random.js';
import { plainLetters, type Style } from '../../samples/generator/render/forms.js';
import { sum } from '../../src/model/collections.js';

/** The words in this estate's names that give nobody away alone. */
export const ORDINARY_WORDS = `gmbh werkstatt feinmechanik maschinenbau medizintechnik stahlhandel werkzeuge
  spedition bürobedarf stadtwerke gebäudeservice fahrradbau optik sparkasse banque crédit ateliers horlogerie
  roulements traitements impasse chemin avenue bâtiment cedex zone artisanale halle hinterhaus postfach suite
  drive boulevard instruments tool supply software silver creek robotics savings trust bank ernst koch winter
  hope baker pierre petit roter fuchs gasthof heide dos santos pension steuerberatung unteren graben
  saint tamarind sarl eurl`;

export function person(first: string, last: string, job: string, email: string, phone?: string): Person {
  return { first, last, job, email, ...(phone && { phone }) };
}

export function validNumber(country: string, kind: string, draw: () => string): string {
  return drawValid(draw, (candidate) => stdnum[country]![kind]!.validate(candidate).isValid);
}

function isRoutingNumber(digits: string): boolean {
  return sum([...digits].map((digit, place) => Number(digit) * nth([3, 7, 1], place))) % 10 === 0;
}

interface Facts {
  id: string;
  name: string;
  short: string;
  address: string[];
  contact: [first: string, last: string, localPart: string];
  style: Style;
}

function common({ contact: [first, last, localPart], ...facts }: Facts, job: string) {
  const domain = `${plainLetters(facts.short).toLowerCase().replace(/\W+/g, '-')}.example`;
  return { ...facts, domain, contact: person(first, last, job, `${localPart}@${domain}`) };
}

// Each country's phone numbers are in its range for fiction.

export function germanFirm(facts: Facts): Firm {
  const random = new Random(facts.name);
  const account = random.digits(10);
  return {
    ...common(facts, 'Buchhaltung'),
    phone: `069 / 90009-${pad(random.int(0, 999), 3)}`,
    bank: {
      name: 'Sparkasse Mirgelthal',
      iban: drawIban('DE', () => `99952030${account}`),
      bic: 'MRGLDEF1XXX',
      account,
    },
    vat: drawVat('DE', random),
    companyNumber: `HRB ${random.digits(6)}`,
  };
}

export function frenchFirm(facts: Facts): Firm {
  const random = new Random(facts.name);
  const vat = drawVat('FR', random);
  return {
    ...common(facts, 'Service comptable'),
    phone: `04.65.71.${random.digits(2)}.${random.digits(2)}`,
    bank: {
      name: 'Crédit Valdorin',
      iban: drawIban('FR', () => `99920${random.digits(18)}`),
      bic: 'VLDRFR2A',
    },
    vat,
    companyNumber: validNumber('FR', 'siret', () => `${vat.slice(4)}0${random.digits(4)}`).replace(
      /(...)(...)(...)/,
      '$1 $2 $3 ',
    ),
  };
}

export function americanFirm(facts: Facts): Firm {
  const random = new Random(facts.name);
  return {
    ...common(facts, 'Accounts Receivable'),
    phone: `(614) 555-01${random.digits(2)}`,
    bank: {
      name: 'Pawtuxent Savings & Trust',
      bic: 'PWTXUS33',
      branch: drawValid(() => `04${random.digits(7)}`, isRoutingNumber),
      account: random.digits(11),
    },
    companyNumber: `31-${random.digits(7)}`,
  };
}
