import { faker as german } from '@faker-js/faker/locale/de';
import { faker as english } from '@faker-js/faker/locale/en';
import { faker as french } from '@faker-js/faker/locale/fr';
import type nlp from 'compromise/two';
import { groupBy } from '../../model/collections.js';
import { fold } from '../../text/folding.js';
import { FEW_TEXTS, memoised } from './memo.js';
import { lazy, requirePackage } from './package-data.js';
import { wordSet } from './tokens.js';
import { WORD_FIRMS, WORD_GIVEN_NAMES, WORD_SURNAMES } from './word-names.js';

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

/** The part of compromise's model that is read here. Its published types leave the model untyped. */
interface Model {
  one: { lexicon: Record<string, string | string[]> };
  /** The words that have two readings, as in `Person|Noun`. */
  two: { switches: Record<string, string> };
}

/** What each of compromise's tags says of a word. Where two words fold alike, the earlier tag prevails. */
const LISTINGS: Record<string, Listing> = {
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

/** Thousands of words have the same few listings, and rules run faster on few kinds of object. */
const shared = memoised((json): Listing => JSON.parse(json));

const lists = lazy(() => {
  const names = new Map<string, Listing>();
  const regions = new Set(WIDE_REGIONS);
  const add = (word: string, listing: Listing): void => {
    const key = fold(word);
    const known = names.get(key);
    names.set(key, known ? shared(JSON.stringify(Object.assign({}, listing, known))) : listing);
  };
  const { one, two } = compromise().model() as Model;
  const byTag = groupBy(Object.keys(one.lexicon), (word) => {
    const tags = one.lexicon[word];
    return typeof tags === 'string' ? tags : tags?.[0];
  });
  for (const [tag, listing] of Object.entries(LISTINGS)) {
    for (const word of byTag.get(tag) ?? []) if (!two.switches[word]) add(word, listing);
  }
  const nationalities = byTag.get('Demonym')?.filter((word) => [one.lexicon[word]].flat().length === 1);
  for (const word of [...(byTag.get('Country') ?? []), ...(nationalities ?? [])]) regions.add(fold(word));
  const peopleOrWords = new Set(
    Object.keys(two.switches).filter((word) => two.switches[word]?.startsWith('Person')),
  );
  for (const { person, location } of Object.values(NAME_LOCALES)) {
    for (const name of person?.first_name?.female ?? []) add(name, { given: 'female' });
    for (const name of person?.first_name?.male ?? []) add(name, { given: 'male' });
    for (const name of person?.first_name?.generic ?? []) add(name, { given: 'either' });
    for (const name of person?.last_name?.generic ?? []) add(name, { family: true });
    for (const country of location?.country ?? []) regions.add(fold(country));
  }
  for (const word of peopleOrWords) if (!names.has(word)) add(word, { given: 'either', family: true });
  for (const word of WORD_SURNAMES) add(word, { family: true });
  for (const word of WORD_FIRMS) add(word, { organisation: true });
  for (const word of WORD_GIVEN_NAMES) add(word, { given: 'either' });
  for (const name of [...(de.location?.city_name ?? []), ...(fr.location?.city_name ?? [])]) {
    add(name, { place: true });
  }
  for (const state of en.location?.state ?? []) regions.add(fold(state));
  for (const key of regions) {
    const isPersonToo =
      names.get(key)?.chiefly || peopleOrWords.has(key) || /^(?:chad|georgia|washington)$/.test(key);
    if (isPersonToo) regions.delete(key);
    else if (!names.get(key)?.family) names.delete(key);
  }
  for (const key of WIDE_REGIONS) regions.add(key);
  const firms = [...names].filter(([key, { organisation }]) => organisation && key.includes(' '));
  return { names, regions, firmOpeners: new Set(firms.map(([key]) => key.slice(0, key.indexOf(' ')))) };
});

const UNLISTED: Listing = {};

export function listing(key: string): Listing {
  return lists().names.get(key) ?? UNLISTED;
}

/** Whether a listed firm's name of several words begins with this one. */
export function opensFirm(key: string): boolean {
  return lists().firmOpeners.has(key) || key.includes(' ');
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
export const opensWithPerson = memoised((sentence) => compromise()(sentence).has('^#Person'), FEW_TEXTS);
