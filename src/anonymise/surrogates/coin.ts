import { faker as british } from '@faker-js/faker/locale/en_GB';
import { groupBy, unique } from '../../model/collections.js';
import { fold } from '../../text/folding.js';
import type { KnownWord } from '../lexicon/lexicon.js';
import type { Language } from '../words/dictionary.js';
import { isPersonName, type Listing, listing, NAME_LOCALES } from '../words/gazetteer.js';
import { memoised } from '../words/memo.js';
import { type Draw, pick } from './keyed.js';

type Stock = 'female' | 'male' | 'family' | 'place' | 'word';

function namesIn(language: Language, stock: Stock): string[] {
  const { person, location, word } = NAME_LOCALES[language];
  const surnames = person?.last_name?.generic ?? [];
  const lists = {
    female: person?.first_name?.female,
    male: person?.first_name?.male,
    family: surnames,
    word: [word?.noun, word?.adjective, word?.verb].flatMap((words) => words ?? []),
    place:
      language === 'en'
        ? (british.rawDefinitions.location?.street_name ?? []).map((street) => street.replace(/ .*/, ''))
        : [...(location?.city_name ?? []), ...surnames],
  };
  return unique((lists[stock] ?? []).map(fold).filter((name) => /^[a-z]{3,}$/.test(name)));
}

/** Faker's names of one kind, and which letter follows which in them. */
const stockOf = memoised((id) => {
  const [language, stock] = id.split(' ') as [Language, Stock];
  const names = namesIn(language, stock);
  // Faker has few surnames, so streets and towns lend their sounds too.
  const models =
    stock === 'family' || stock === 'place'
      ? unique([
          ...names,
          ...namesIn(language, 'place'),
          ...(language === 'fr' ? namesIn(language, 'male') : []),
        ])
      : names;
  const next = new Map<string, string[]>();
  for (const name of models.map((model) => `^${model}`)) {
    for (let at = 1; at < name.length; at++) {
      for (let length = 1; length <= Math.min(3, at); length++) {
        const before = name.slice(at - length, at);
        const letters = next.get(before) ?? [];
        next.set(before, letters);
        letters.push(name.charAt(at));
      }
    }
  }
  return {
    byInitial: groupBy(names, (name) => name.charAt(0)),
    byLength: groupBy(names, (name) => name.length),
    next,
    endings: new Set(models.flatMap((name) => [name.slice(-2), name.slice(-3)])),
  };
});

const OFFENSIVE =
  /^(?:ss|kz|fu|bj|kkk|wtf|ass|fag|cum|tit|nig|jap|sex|fck|fuk|cnt|kys|poo|arse|dick|cock|piss|twat|wank|coon|spic|kike|paki|nsdap|isis|stfu|milf)$|fuck|shit|cunt|nigg|nazi|rape|slut|whore|porn/;

export const isOffensive = (surrogate: string): boolean => OFFENSIVE.test(surrogate);

const ALPHABET = 'abcdefghijklmnopqrstuvwxyz';

/** A new name that sounds like the stock's, from a beginning to a length. */
function grow(
  draw: Draw,
  { next, endings }: ReturnType<typeof stockOf>,
  beginning: string,
  length: number,
  memory: number,
): string {
  let name = '';
  for (let tries = 0; tries < 16; tries++) {
    name = `^${beginning}`;
    let isSmooth = true;
    while (name.length <= length) {
      const letters = next.get(name.slice(-memory)) ?? next.get(name.slice(-2));
      isSmooth &&= letters !== undefined;
      name += pick(draw, letters ?? next.get(name.slice(-1)) ?? ALPHABET);
    }
    if (isSmooth && endings.has(name.slice(-memory))) break;
  }
  return name.slice(1);
}

export interface Order {
  key: string;
  word: Pick<KnownWord, 'kind' | 'language' | 'acronym' | 'gender'>;
  /** The letters that it must begin with. */
  beginning: string;
  /** Left out for a person's name, whose length would help to guess it. */
  length?: number;
}

/** Only what is known to be a person's name gets one. Any other word gets a made-up word. */
function stockFor(
  draw: Draw,
  key: string,
  { kind, gender = listing(key).given }: Pick<KnownWord, 'kind'> & { gender?: Listing['given'] },
): Stock {
  if (kind === 'family' || kind === 'place') return kind;
  if (kind !== 'given') return listing(key).family ? 'family' : 'word';
  return gender === 'female' || gender === 'male' ? gender : pick(draw, ['female', 'male'] as const);
}

/** A candidate surrogate. Each later attempt is freer, so that one is always found. */
export function coin(draw: Draw, order: Order, attempt: number): string {
  const { key, word, beginning, length } = order;
  const stock = stockFor(draw, key, word);
  const names = stockOf(`${word.language} ${stock}`);
  const { byInitial, byLength } = names;
  const extra = Math.floor(attempt / 40);
  if (word.acronym || length === 2) {
    return (
      beginning +
      Array.from({ length: Math.max(0, key.length - beginning.length) + extra }, () =>
        pick(draw, ALPHABET),
      ).join('')
    );
  }
  const real =
    length === undefined ? byInitial.get(beginning) : beginning === '' ? byLength.get(length) : undefined;
  if (real && attempt < 6 && stock !== 'place' && stock !== 'word') return pick(draw, real);
  const grown = grow(draw, names, beginning, (length ?? 5 + draw(4)) + extra, attempt < 20 ? 3 : 2);
  return stock === 'word' && isPersonName(grown) ? coin(draw, order, attempt + 1) : grown;
}
