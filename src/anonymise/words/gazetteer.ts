import { faker as german } from '@faker-js/faker/locale/de';
import { faker as english } from '@faker-js/faker/locale/en';
import { faker as french } from '@faker-js/faker/locale/fr';
import type nlp from 'compromise/two';
import { lazy, requirePackage } from './package-data.js';
import { fold, wordSet } from './tokens.js';

/** What public lists say about a word. */
export interface Listing {
  given?: 'female' | 'male' | 'either';
  family?: true;
  organisation?: true;
  place?: true;
  /** compromise knows it as a name and as nothing else, whatever a dictionary says of `john`. */
  chiefly?: true;
}

// Faker's main entry loads seventy locales.
const [en, fr, de] = [english.rawDefinitions, french.rawDefinitions, german.rawDefinitions];
export const NAME_LOCALES = { en, fr, de };

const compromise = lazy((): typeof nlp => requirePackage('compromise/two'));

interface CompromiseModel {
  one: { lexicon: Record<string, string | string[]> };
  two: { switches: Record<string, string> };
}

const BY_TAG: Record<string, Listing> = {
  FemaleName: { given: 'female', chiefly: true },
  MaleName: { given: 'male', chiefly: true },
  FirstName: { given: 'either' },
  LastName: { family: true, chiefly: true },
  Person: { family: true },
  Organization: { organisation: true },
  City: { place: true },
  Place: { place: true },
};

const WIDE_REGIONS = wordSet(`
  europe european america americas asia asian africa african australia atlantic pacific britain england
  united kingdom states scotland wales caribbean ireland irish welsh english french german deutsch deutschland francais francaise
`);

const lists = lazy(() => {
  const names = new Map<string, Listing>();
  const regions = new Set(WIDE_REGIONS);
  const add = (word: string, listing: Listing): void => {
    const key = fold(word);
    names.set(key, { ...listing, ...names.get(key) });
  };
  const model = compromise().model() as CompromiseModel;
  for (const [word, tags] of Object.entries(model.one.lexicon)) {
    const [tag = '', more] = [tags].flat();
    if (tag === 'Country' || (tag === 'Demonym' && !more)) regions.add(fold(word));
    const listing = BY_TAG[tag];
    if (listing && !model.two.switches[word]) add(word, listing);
  }
  for (const { person, location } of Object.values(NAME_LOCALES)) {
    for (const name of person?.first_name?.female ?? []) add(name, { given: 'female' });
    for (const name of person?.first_name?.male ?? []) add(name, { given: 'male' });
    for (const name of person?.first_name?.generic ?? []) add(name, { given: 'either' });
    for (const name of person?.last_name?.generic ?? []) add(name, { family: true });
    for (const country of location?.country ?? []) regions.add(fold(country));
  }
  for (const [word, readings] of Object.entries(model.two.switches)) {
    if (readings.startsWith('Person') && !names.has(word)) add(word, { given: 'either', family: true });
  }
  for (const name of [...(de.location?.city_name ?? []), ...(fr.location?.city_name ?? [])]) {
    add(name, { place: true });
  }
  for (const state of en.location?.state ?? []) regions.add(fold(state));
  for (const key of regions) {
    const isPersonToo =
      names.get(key)?.chiefly ||
      model.two.switches[key]?.startsWith('Person') ||
      /^(?:chad|georgia|washington)$/.test(key);
    if (isPersonToo) regions.delete(key);
    else if (!names.get(key)?.family) names.delete(key);
  }
  for (const key of WIDE_REGIONS) regions.add(key);
  return { names, regions };
});

const UNLISTED: Listing = {};

export function listing(key: string): Listing {
  return lists().names.get(key) ?? UNLISTED;
}

export function isPersonName(key: string): boolean {
  const { given, family } = listing(key);
  return given !== undefined || family === true;
}

/** A country, a US state or a nationality: too wide to identify anyone. */
export function isRegion(key: string): boolean {
  return lists().regions.has(key);
}

export const US_STATE_CODES: ReadonlySet<string> = new Set([...(en.location?.state_abbr ?? []), 'DC']);

/** Asks compromise's tagger, which is slow, so `sentence` is a few words. */
export function opensWithPerson(sentence: string): boolean {
  return compromise()(sentence).has('^#Person');
}
