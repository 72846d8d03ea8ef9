import { unique } from '../../model/collections.js';
import type { Segment } from '../../model/world.js';
import type { View } from '../../runtime/world/view.js';
import { findAmounts } from '../../text/amounts.js';
import { findDates } from '../../text/dates.js';
import { foldWords } from '../../text/folding.js';
import { amountsIn, inCents, isTelling as isTellingAmount } from '../makers/echoes.js';
import type { Written } from './editions.js';

type Value = Pick<Written, 'type' | 'value'>;

export const isTelling = ({ type, value }: Value): boolean =>
  type === 'number' && isTellingAmount(inCents(Number(value)));

/** Every reading of the numbers, without their signs, or of the dates in a text. */
export function valuesIn(text: string, type: 'number' | 'date'): string[] {
  const found = type === 'date' ? findDates(text) : findAmounts(text);
  return found.flatMap(({ readings }) => Object.values(readings));
}

export const hasWords = (text: string, words: string): boolean =>
  ` ${foldWords(text).join(' ')} `.includes(` ${foldWords(words).join(' ')} `);

/** Whether a text has the value, in any spelling and with either sign. */
export function says(text: string, { type, value }: Value): boolean {
  if (type === 'text') return hasWords(text, value);
  if (type === 'date') return valuesIn(text, type).includes(value);
  return valuesIn(text, type).some((other) => inCents(Number(other)) === inCents(Number(value)));
}

/** The lines of the desk that have all of these words. */
export function linesWith(words: readonly string[], view: View): { segment: Segment; line: string }[] {
  if (words.length === 0) return [];
  return view.segmentsWith(words.map((word) => ({ words: [word], prefix: false }))).flatMap((segment) =>
    segment.text.split('\n').flatMap((line) => {
      const own = foldWords(line);
      return words.every((word) => own.includes(word)) ? { segment, line } : [];
    }),
  );
}

/** The segments of the desk that show a value: anywhere if it is telling, and otherwise on a line with its label. */
export function segmentsShowing(written: Written, view: View): Segment[] {
  if (!isTelling(written)) {
    const label = foldWords(written.label);
    const lines = linesWith(unique(label.length > 0 ? label : foldWords(written.line)), view);
    return unique(lines.flatMap(({ segment, line }) => (says(line, written) ? segment : [])));
  }
  const cents = inCents(Number(written.value));
  return view
    .segmentsWith([{ words: [String(Math.floor(cents / 100))], prefix: false }])
    .filter((segment) => amountsIn(segment).includes(cents) || says(segment.text, written));
}
