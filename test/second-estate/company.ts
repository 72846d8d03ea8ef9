import { pad } from '../../samples/generator/business/calendar.js';
import type { Company } from '../../samples/generator/business/cast.js';
import { germanFirm, person } from './firms.js';
import { PARTNERS, PRINTED } from './partners.js';

const FIRM = germanFirm({
  id: '0',
  name: 'Zwirnbacher Feinmechanik GmbH',
  short: 'Zwirnbacher',
  address: ['Halle 2', 'Ottokar-Brümmel-Weg 18', '63998 Mirgelthal'],
  contact: ['Waltraude', 'Zwirnbacher', 'wz'],
  style: PRINTED,
});

const at = (localPart: string): string => `${localPart}@${FIRM.domain}`;

export const STAFF = {
  owner: FIRM.contact,
  clerk: person('Friederike', 'Müllenkamp-Oyelaran', 'Büro', at('fmo'), '0171 39200 14'),
  master: person('Maarten', 'van der Klooswijk', 'Meister', at('maarten.vdk'), '+49 (0)171 3920057'),
  turner: person('Xiaolun', 'Zhuangli', 'Dreher', at('xzhuangli')),
  miller: person('Abdelhakim', 'al-Tahrawi', 'Fräser', at('altahrawi')),
  buyer: person('Heide', 'Winter', 'Einkauf', at('einkauf')),
};

export const COMPANY: Company = {
  ...FIRM,
  currency: 'EUR',
  openingBalance: 19_427_180,
  partners: PARTNERS,
  staff: Object.values(STAFF),
  chart: {
    1200: 'Bank',
    1400: 'Forderungen',
    1576: 'Vorsteuer 19 %',
    1600: 'Verbindlichkeiten',
    1776: 'Umsatzsteuer 19 %',
    3000: 'Rohstoffe',
    3100: 'Fremdleistungen',
    3736: 'Erhaltene Skonti',
    4120: 'Gehälter',
    4250: 'Reinigung',
    4660: 'Reisekosten',
    4805: 'Reparaturen',
    4964: 'Lizenzen',
    4970: 'Kosten des Geldverkehrs',
    4985: 'Werkzeuge',
    8120: 'Steuerfreie Umsätze',
    8400: 'Erlöse 19 %',
    8736: 'Gewährte Skonti',
    9000: 'Saldenvortrag',
  },
  control: {
    bank: '1200',
    receivable: '1400',
    payable: '1600',
    outputTax: '1776',
    inputTax: '1576',
    discountsAllowed: '8736',
    discountsReceived: '3736',
    capital: '9000',
  },
  salesNumber: (serial) => `AR25${pad(serial, 3)}`,
};

export const CONSENT = `version: 1
source: insolvency-estate
organisation: ${FIRM.name}
grantor: { name: Leopoldine Aschenwirt, capacity: administrator }
granted: 2026-02-02
uses: [train, evaluate]
`;
