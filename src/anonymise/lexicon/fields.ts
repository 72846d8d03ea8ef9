import { fold } from '../../text/folding.js';
import { LEGAL_FORMS } from '../../text/legal-forms.js';
import type { FieldSample } from '../detect/party-fields.js';
import { isNeutral, isOrdinary } from '../words/dictionary.js';
import { englishLevel } from '../words/english.js';
import { listing } from '../words/gazetteer.js';
import { camelParts } from '../words/tokens.js';

const FEWEST_NAMES = 2;

/** A word in no dictionary may be a product as well as a name, so it is no evidence either way. */
function readingOf(value: string): 'name' | 'words' | 'unknown' {
  const keys = camelParts(value).map(fold);
  const [first = ''] = keys;
  const isGiven = listing(first).given !== undefined && !listing(first).place && !isOrdinary(first, []);
  const isFullName = listing(first).given && englishLevel(first) > 10 && listing(keys.at(-1) ?? '').family;
  if (keys.length > 1 && keys.some((key) => LEGAL_FORMS.has(key))) return 'name';
  if ((isGiven || isFullName) && keys.length <= 4 && !keys.some((key) => key.length > 3 && isNeutral(key)))
    return 'name';
  return keys.every((key) => isOrdinary(key, [])) ? 'words' : 'unknown';
}

/** The values of the estate's unlabelled fields. A field holds parties if names outnumber its other values. */
export class EstateFields {
  readonly #fields = new Map<string, { values: Set<string>; others: number }>();

  add(samples: FieldSample[]): void {
    for (const [field, values, others] of samples) {
      const known = this.#fields.get(field) ?? { values: new Set(), others: 0 };
      this.#fields.set(field, known);
      known.others += others;
      for (const value of values) known.values.add(value);
    }
  }

  *ofParties(): Generator<[field: string, values: ReadonlySet<string>]> {
    for (const [field, { values, others }] of this.#fields) {
      const counts = { name: 0, words: others, unknown: 0 };
      for (const value of values) counts[readingOf(value)]++;
      if (counts.name >= FEWEST_NAMES && counts.name >= counts.words && 3 * counts.name >= counts.unknown)
        yield [field, values];
    }
  }
}
