import { firstAtLeast, groupBy, unique } from '../../model/collections.js';
import { isAside, isTelling, keyOf, spelling, withoutFillers, wordsOf } from './names.js';

export interface Listing {
  words: string[];
  party: string;
  /** A name in another order, such as surname first. It counts only in full. */
  turned?: true;
}

const SHORTEST_WHOLE = 3;
const SHORTEST_FIRST_WORD = 4;
const SHORTEST_CUT = 8;
const MOST_RIVALS = 20;

/** Finds known names inside narratives, also where a bank ran them together, shortened them or cut them off. */
export class Directory {
  private readonly listings: Map<string, Listing[]>;
  private readonly keys: string[];
  private readonly byOutline: Map<string, Listing[]>;
  private readonly partiesByWord: Map<string, { party: string }[]>;

  constructor(listings: Listing[]) {
    this.listings = groupBy(listings, ({ words }) => keyOf(words) || undefined);
    this.keys = [...this.listings.keys()].sort();
    const inner = listings.flatMap(({ words, party }) =>
      words.map((word) => ({ word: spelling(word), party })),
    );
    this.partiesByWord = groupBy(inner, ({ word }) =>
      word.length >= SHORTEST_FIRST_WORD ? word : undefined,
    );
    this.byOutline = groupBy(listings, ({ words }) => (words.length > 1 ? initials(words) : undefined));
  }

  /** The parties whose names fit the longest stretch of the text. More than one means that it cannot tell. */
  find(text: string): string[] {
    const words = withoutFillers(wordsOf(text));
    let best = { length: 0, parties: [] as string[] };
    for (let start = 0; start < words.length; start++) {
      let key = '';
      for (let end = start + 1; end <= words.length; end++) {
        key += spelling(words[end - 1] ?? '');
        if (!this.keys[this.firstFrom(key)]?.startsWith(key)) break;
        const parties =
          key.length < best.length ? [] : this.fitting(key, words, start, end).map(({ party }) => party);
        if (parties.length === 0) continue;
        best = {
          length: key.length,
          parties: key.length > best.length ? parties : [...best.parties, ...parties],
        };
      }
    }
    return unique(best.parties.length ? best.parties : this.abbreviatedIn(words));
  }

  /** Like `find`, for a field that holds a name and nothing else: "Acme Roofing" is not "Acme". */
  findWhole(words: string[]): string[] {
    const key = keyOf(words);
    const listings = this.fitting(key, words, 0, words.length);
    if (listings.length > 0) return unique(listings.map(({ party }) => party));
    // Finds a party by one word of its name, as when a clerk types "Vogt" for Eva Vogt Design.
    const byWord = words.length === 1 && isTelling(words) ? this.partiesByWord.get(key) : undefined;
    return unique(byWord?.map(({ party }) => party) ?? this.abbreviatedIn(words));
  }

  private firstFrom(key: string): number {
    return firstAtLeast(this.keys, key, (listed) => listed);
  }

  /** The listings that the words from `start` to `end`, whose key is given, may stand for. */
  private fitting(key: string, words: string[], start: number, end: number): Listing[] {
    const written = words.slice(start, end);
    if (key.length < SHORTEST_WHOLE || !isTelling(written)) return [];
    // "Acme Timber" may also be "Acme Timber Frames" cut short by a bank, but a full name takes precedence.
    const whole = this.listings.get(key);
    if (whole) return whole;
    if (!isAside(words[end])) return [];
    const isCut = key.length >= SHORTEST_CUT && (written.length > 1 || isAside(words[start - 1]));
    if (!isCut && (key.length < SHORTEST_FIRST_WORD || !isAside(words[start - 1]))) return [];
    const first = this.firstFrom(key);
    const endsWord = (listing: Listing): boolean =>
      listing.words.some((_, index) => keyOf(listing.words.slice(0, index)) === key);
    return this.keys
      .slice(first, first + MOST_RIVALS)
      .flatMap((listed) => (listed.startsWith(key) ? (this.listings.get(listed) ?? []) : []))
      .filter((listing) => !listing.turned && (isCut || endsWord(listing)));
  }

  /** Finds a party by an abbreviation, such as "NTHWND TRDG" for Northwind Trading. */
  private abbreviatedIn(words: string[]): string[] {
    return words.flatMap((_, start) => {
      const listings = this.byOutline.get(initials(words, start));
      if (!listings || listings.length > MOST_RIVALS || !isAside(words[start - 1])) return [];
      return listings
        .filter((listing) => {
          const written = words.slice(start, start + listing.words.length);
          return (
            written.length === listing.words.length &&
            written.every((word, index) => abbreviates(word, listing.words[index] ?? '')) &&
            isAside(words[start + written.length]) &&
            keyOf(written).length >= SHORTEST_CUT
          );
        })
        .map(({ party }) => party);
    });
  }
}

function initials(words: string[], start = 0): string {
  return `${words[start]?.[0]}${words[start + 1]?.[0]}`;
}

/** The word itself, its start, or its consonants in order. */
function abbreviates(short: string, word: string): boolean {
  if (word.startsWith(short)) return true;
  if (short[0] !== word[0] || /[aeiou]/.test(short.slice(1))) return false;
  let position = 0;
  return [...short].every((letter) => {
    position = word.indexOf(letter, position) + 1;
    return position > 0;
  });
}
