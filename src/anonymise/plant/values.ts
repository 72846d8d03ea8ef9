import type { Faker } from '@faker-js/faker';
import type { EntityType } from '../../model/private/span.js';
import { fold } from '../../text/folding.js';

// Faker's names are among those that detection knows, so plants have their own. Never add these to a word list.
const GIVEN = `
  Adaeze Oluwaseun Thandeka Kwabena Wanjiru Tesfaye Siobhán Eirlys Rhodri Tadhg Åsmund Þórdís Wojciech Zdeňka Ionuț Gülşen
  Oğuz Bahareh Farzad Yasmeen Mahbub Lakshmi Venkatesh Harpreet Thảo Quang Xiaoling Zhiwei Haruto Seoyeon Somchai Dewi
  Iñaki João Xóchitl Anahí Marama Sione Yevgenia Dmytro Eleftheria Avraham Nurlan Tamaz
`;
const FAMILY = `
  Okonkwo Adeyemi Dlamini Asante Kamau Gebremariam Súilleabháin Prydderch Jørgensen Väisänen Szczepański Dvořáková
  Munteanu Yıldırım Karimzadeh Khatib Chowdhury Subramanian Deshpande Nguyễn Trương Zhuang Takayama Hwang Srisawat
  Wibowo Etxeberria Gonçalves Quispe Huamán Ngata Tuiasosopo Kovalenko Papadakis Rosenzweig Beridze Sarsenbayev
`;
const WORDS_AS_GIVEN =
  'Hope Will Grace Dawn Amber Reed Sunny Joy Chase Summer Rich Sky Blessing Prosper River';
const WORDS_AS_FAMILY =
  'Price Winter Stone Cook Marsh Banks Field Church Page Long Sparrow Bell Glass Rivers Love';

const listOf = (names: string): string[] => names.trim().split(/\s+/);

/** A name that no list of the detectors was made from. One part in four is an ordinary word. */
export function unseenName({ helpers, datatype }: Faker): { given: string; family: string } {
  const part = (names: string, words: string): string =>
    helpers.arrayElement(listOf(datatype.boolean(0.25) ? words : names));
  return { given: part(GIVEN, WORDS_AS_GIVEN), family: part(FAMILY, WORDS_AS_FAMILY) };
}

/** Each gives words that may stand before the identifier, and the identifier. */
export const MENTIONS: Partial<Record<EntityType, (faker: Faker) => [lead: string, value: string]>> = {
  PERSON: (faker) => {
    const { given, family } = unseenName(faker);
    const forms = [
      `${given} ${family}`,
      `${family}, ${given}`,
      `${given.charAt(0)}. ${family}`,
      `${given.charAt(0)}.${family}`,
      `${given} ${family}`.toUpperCase(),
      `${given} ${family}`.toLowerCase(),
    ];
    return ['', faker.helpers.arrayElement(forms)];
  },
  HANDLE: (faker) => {
    const { given, family } = unseenName(faker);
    const forms = [
      `${given}.${family}`,
      `${given.charAt(0)}${family}`,
      `${family}_${faker.string.numeric(2)}`,
    ];
    return [
      faker.helpers.arrayElement(['@', '@', 'login: ', 'by ']),
      fold(faker.helpers.arrayElement(forms)),
    ];
  },
  RECORD_ID: (faker) => [
    '',
    faker.helpers.arrayElement([
      faker.string.uuid(),
      faker.git.commitSha({ length: 8 }),
      faker.string.alphanumeric({ length: 17, casing: 'upper' }),
    ]),
  ],
  ORG: (faker) => {
    const words = [faker.word.adjective(), faker.word.noun()]
      .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
      .join(' ');
    return [
      '',
      faker.helpers.arrayElement([
        `${words} Ltd`,
        words,
        `${unseenName(faker).family} & Sons`,
        `${words} LIMITED`.toUpperCase(),
      ]),
    ];
  },
  ADDRESS: (faker) => [
    '',
    `${faker.location.streetAddress()}, ${faker.location.city()} ${faker.location.zipCode()}`,
  ],
  EMAIL: (faker) => ['', faker.internet.email()],
  URL: (faker) => ['', faker.internet.url()],
  IP: (faker) => ['', faker.internet.ipv4()],
  PHONE: (faker) => [
    '',
    faker.phone.number({ style: faker.helpers.arrayElement(['national', 'international'] as const) }),
  ],
  IBAN: (faker) => [
    '',
    faker.finance.iban({
      formatted: faker.datatype.boolean(),
      countryCode: faker.helpers.arrayElement(['GB', 'DE', 'NL']),
    }),
  ],
  CARD: (faker) => ['', faker.finance.creditCardNumber('4###-####-####-###L')],
  ACCOUNT: (faker) => ['account no. ', faker.finance.accountNumber(8)],
  TAX_ID: (faker) => ['VAT no. ', `GB${faker.string.numeric(9)}`],
  ID_NUMBER: (faker) => ['', faker.helpers.replaceSymbols('???######C').slice(1)],
  BIRTH_DATE: (faker) => [
    'born ',
    `${faker.number.int({ min: 10, max: 28 })}/0${faker.number.int({ min: 1, max: 9 })}/19${faker.number.int({ min: 50, max: 99 })}`,
  ],
  SECRET: (faker) => ['password: ', faker.internet.password()],
};
