import type { Faker } from '@faker-js/faker';
import { faker as british } from '@faker-js/faker/locale/en_GB';
import type { Content } from '../model/content.js';
import type { SourceDocument } from '../model/private/document.js';
import type { EntityType, Span } from '../model/private/span.js';
import { revise } from './deliver/revision.js';
import { createScene, matchesOf } from './detect/scene.js';
import { spansOfScene } from './find/index.js';
import type { Lexicon } from './lexicon/lexicon.js';
import { keyedDraws } from './surrogates/keyed.js';
import { isWord, tokenise } from './words/tokens.js';

export interface PlantedRecall {
  type: EntityType;
  planted: number;
  found: number;
}

/** Each gives words that may stand before the identifier, and the identifier. */
const PLANTS: Partial<Record<EntityType, (faker: Faker) => [lead: string, value: string]>> = {
  PERSON: (faker) => {
    const [given, family] = [faker.person.firstName(), faker.person.lastName()];
    const forms = [
      `${given} ${family}`,
      `${family}, ${given}`,
      `${given.charAt(0)}. ${family}`,
      `${given} ${family}`.toUpperCase(),
      `${given} ${family}`.toLowerCase(),
    ];
    return ['', faker.helpers.arrayElement(forms)];
  },
  ORG: (faker) => {
    const words = [faker.word.adjective(), faker.word.noun()]
      .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
      .join(' ');
    return [
      '',
      faker.helpers.arrayElement([
        `${words} Ltd`,
        words,
        `${faker.person.lastName()} & Sons`,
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

const EXCERPT = 4000;

function isCovered(text: string, start: number, end: number, spans: Span[]): boolean {
  return [...matchesOf(text.slice(start, end), /[\p{L}\d]/gu)].every((symbol) =>
    spans.some((span) => span.start <= start + symbol.start && start + symbol.start < span.end),
  );
}

/**
 * Plants one fresh identifier of each type between the words of a copy of each document, and counts those
 * that are found whole. The copy has no structure and the lexicon learns nothing, so each plant has to be
 * found from one mention alone.
 */
export function measureRecall(
  sample: Iterable<SourceDocument>,
  { key, lexicon }: { key: Uint8Array; lexicon: Lexicon },
): PlantedRecall[] {
  const faker = british;
  const plants = Object.entries(PLANTS).map(([type, make]) => ({
    make,
    recall: { type: type as EntityType, planted: 0, found: 0 },
  }));
  for (const { id, document } of sample) {
    const draw = keyedDraws(key, `plant ${id}`);
    faker.seed(draw(2 ** 31));
    const excerpt = document.text.slice(0, EXCERPT);
    const places = tokenise(excerpt)
      .filter((token) => isWord(token) && /\s/.test(excerpt.charAt(token.end)))
      .map(({ end }) => end);
    const edits = plants
      .flatMap(({ make, recall }) => {
        const [at] = places.splice(draw(places.length || 1), 1);
        const [lead, value] = make(faker);
        return at === undefined ? [] : [{ start: at, end: at, text: ` ${lead}${value}`, value, recall }];
      })
      .sort((a, b) => a.start - b.start);
    const revision = revise(excerpt, edits);
    const copy: Content = { text: revision.text };
    const spans = spansOfScene(createScene(copy), lexicon);
    for (const { value, recall, ...place } of edits) {
      const { end } = revision.move(place);
      recall.planted++;
      if (isCovered(copy.text, end - value.length, end, spans)) recall.found++;
    }
  }
  return plants.map(({ recall }) => recall);
}
