import { unique } from '../../../model/collections.js';
import { overlaps, type TextRange } from '../../../model/content.js';
import type { IsoDate } from '../../../model/dates.js';
import { findAmounts, readDecimal } from '../../../text/amounts.js';
import { findWhen, type When } from '../../../text/when.js';
import { ADDRESS } from '../sources/people.js';

export type DetailKind =
  When['kind'] | 'link' | 'address' | 'phone' | 'file' | 'figure' | 'reference' | 'person';

/** Something in a message that its writer had to look up or remember exactly. */
export interface Detail extends TextRange, Pick<When, 'relative' | 'unsure'> {
  kind: DetailKind;
  /** As it is written. */
  text: string;
  /** It is the same for all spellings of one value. */
  value: string;
}

const whole = (source: string, flags = ''): RegExp =>
  new RegExp(`(?<![\\p{L}\\d]|\\d[.,])(?:${source})(?![\\p{L}\\d]|[.,]\\d)`, `gu${flags}`);

const LINK = /\b(?:[a-z]{3,10}:\/\/|www\.)[^\s<>"|[\]()*`]*[\p{L}\d/=]/giu;
const AMERICAN_PHONE = '(?:1[ .-])?(?:\\(\\d{3}\\) ?|\\d{3}[ ./-])\\d{3}[ .-]\\d{4}';
const PHONE = whole(`(?:\\+|\\(?0(?=\\d{1,4}[ ./)-]))\\d(?:[ ./()-]{0,2}\\d){7,13}|${AMERICAN_PHONE}`);
/** A name with spaces has no sure beginning, so it counts only between the marks that mail programs put around it. */
const FILE =
  /(?<=<< ?(?:File: )?)[^\s<>][^<>\n]{1,100}\.(?:docx?|xlsx?|pptx?|pdf|csv|zip|rtf|txt)(?= ?>>)/giu;
const REFERENCE = whole(
  '(?<![-_/.=])(?:\\p{Lu}{1,6}-?\\d{3,}\\p{Lu}?|\\d{4,}|\\d\\d?\\.\\d\\d?\\.\\d\\d?|(?<=#)\\d{2,})(?![-_/]\\d|\\.\\p{Ll})',
);
const WORD = '\\p{L}[\\p{L}\\d_-]*';
/** Runs of three words, of two, and a chat's mention of one. Each looks ahead, so that the runs may overlap. */
const NAMES = [
  `(?=\\p{Lu})(?=(${WORD}\\s${WORD}\\s${WORD}))`,
  `(?=(${WORD}\\s${WORD}))`,
  `(?<=@)(?=(${WORD}))`,
].map((source) => new RegExp(`(?<![\\p{L}\\d_-])${source}`, 'gu'));
const YEAR = /^(?:19|20)\d\d$/;
/** After a smaller unit, "1.5 million" could be handed in as 1.5 or as 1500000. */
const SCALED = /^\s?(?:[kmb]|mm|bn|thousand|[mb]illion)\b/i;

/** The details of a text that was written on a given day, in order. `people` holds the known names, in lower case. */
export function detailsIn(text: string, written: IsoDate, people: ReadonlySet<string>): Detail[] {
  const found: Detail[] = [];
  const add = (details: Omit<Detail, 'text'>[]): void => {
    const free = details.filter((detail) => !found.some((other) => overlaps(other, detail)));
    found.push(...free.map((detail) => ({ ...detail, text: text.slice(detail.start, detail.end) })));
  };
  const matching = (kind: DetailKind, pattern: RegExp, plain = (value: string) => value.toLowerCase()) =>
    Array.from(text.matchAll(pattern), ({ index, 0: match }) => ({
      kind,
      start: index,
      end: index + match.length,
      value: plain(match),
    }));
  add(matching('link', LINK, (link) => link.toLowerCase().replace(/^(?:\w+:\/\/)?(?:www\.)?|\/$/g, '')));
  add(matching('address', new RegExp(ADDRESS, 'gu')));
  add(matching('file', FILE));
  add(findWhen(text, written));
  add(matching('phone', PHONE, (phone) => phone.replace(/\D/g, '').slice(-9)));
  add(
    findAmounts(text).flatMap((amount) => {
      const value = readDecimal(amount, amount.readings['.'] ? '.' : ',');
      const after = text.slice(amount.end, amount.end + 12);
      const isFigure =
        amount.currency || /^\d+(?:,\d{3})+|^\d+[.,]\d\d$/.test(amount.digits) || /^ ?%/.test(after);
      // The currency stays in the text, since it tells what kind of figure is meant.
      const start = text.indexOf(amount.digits, amount.start);
      if (!value || !isFigure || start < 0) return [];
      const doubt = amount.negative || SCALED.test(after) || /^\d{1,3}\.\d{3}$/.test(amount.digits);
      const range = { start, end: start + amount.digits.length };
      return {
        kind: 'figure' as const,
        ...range,
        value: String(Math.abs(Number(value))),
        ...(doubt && { unsure: true as const }),
      };
    }),
  );
  add(matching('reference', REFERENCE).filter(({ value }) => !YEAR.test(value)));
  for (const pattern of NAMES)
    add(
      Array.from(text.matchAll(pattern), ({ index, 1: name = '' }) => ({
        kind: 'person' as const,
        start: index,
        end: index + name.length,
        value: name.toLowerCase().replace(/\s+/g, ' '),
      })).filter(({ value }) => people.has(value)),
    );
  return found.sort((a, b) => a.start - b.start);
}

/** The ways in which a careful person might hand in a value, given how the records write it. */
export function spellingsOf({ kind, value }: Detail, written: readonly Detail[]): string[] {
  const texts = unique(written.map(({ text }) => text));
  if (kind === 'link')
    return unique([
      '',
      'http://',
      'https://',
      ...texts.map((text) => /^\w+:\/\//.exec(text)?.[0] ?? ''),
    ]).flatMap((scheme) =>
      ['', 'www.'].flatMap((www) => [`${scheme}${www}${value}`, `${scheme}${www}${value}/`]),
    );
  if (kind === 'phone')
    return unique(
      texts.flatMap((text) => {
        const groups = text.match(/\+?\d+/g) ?? [];
        return [
          text,
          ...['', '-', '.'].map((mark) => groups.join(mark)),
          `(${groups[0]}) ${groups.slice(1).join('-')}`,
        ];
      }),
    );
  return kind === 'time' ? [...texts, value.replace(/^0/, ''), `${value}:00`] : [...texts, `#${value}`];
}
