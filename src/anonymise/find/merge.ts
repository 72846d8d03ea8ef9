import type { TextRange } from '../../model/content.js';
import type { EntityType, Span } from '../../model/private/span.js';
import { sureFigures } from '../detect/figures.js';
import { NAME_TYPES } from '../detect/index.js';
import { isGeneric } from '../words/grammar.js';
import { wordKeys } from '../words/tokens.js';

/** Where findings overlap, the later type holds. */
const PRECEDENCE: EntityType[] = [
  'NAME',
  'PLACE',
  'ORG',
  'PERSON',
  'REFERENCE',
  'HANDLE',
  'RECORD_ID',
  'ADDRESS',
  'ID_NUMBER',
  'ACCOUNT',
  'PHONE',
  'TAX_ID',
  'CARD',
  'IP',
  'BIRTH_DATE',
  'BIC',
  'IBAN',
  'SECRET',
  'URL',
  'EMAIL',
];

const NONE = -1;

/** These may be written like a date or an amount, or else their rewriters leave those alone. */
const MAY_HOLD_FIGURES: ReadonlySet<EntityType> = new Set(['BIRTH_DATE', 'SECRET', 'IP', 'URL', 'EMAIL']);

const size = (span: TextRange): number => span.end - span.start;
const rank = (span: Span): number => PRECEDENCE.indexOf(span.type);

/** In "ACME TELECOM ZB-4628" the letters belong to the reference, and must stay as they do on its invoice. */
function withoutPrefix(text: string, span: Span): Span {
  if (!/^[-/]?\d/.test(text.slice(span.end, span.end + 2))) return span;
  const prefix = / [A-Z]{1,3}$/.exec(text.slice(span.start, span.end))?.[0] ?? '';
  return { ...span, end: span.end - prefix.length };
}

/** The A of "A Vorlesh resident" is an article, and that of "1A. Vorlesh" numbers an item. Neither is an initial. */
function withoutLetter(text: string, span: Span): Span {
  const [before, written] = [
    text.slice(Math.max(0, span.start - 3), span.start),
    text.slice(span.start, span.end),
  ];
  const isArticle =
    (span.type === 'NAME' || span.type === 'PLACE') &&
    /^A \p{Lu}\p{Ll}/u.test(written) &&
    !/\p{L} $/u.test(before);
  const isNumbering = /(?<!\w)\d\d?$/.test(before) && /^[A-Z]\. \p{L}{2}/u.test(written);
  return isArticle || isNumbering ? { ...span, start: span.start + written.indexOf(' ') + 1 } : span;
}

/** Names that overlap are one name, of the type of the longest. */
function uniteNames(names: Span[]): Span[] {
  const united: { whole: Span; longest: Span }[] = [];
  for (const span of names.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const open = united.at(-1);
    if (!open || span.start >= open.whole.end) {
      united.push({ whole: { ...span }, longest: span });
      continue;
    }
    open.whole.end = Math.max(open.whole.end, span.end);
    const isVaguer = span.type === 'NAME' && open.longest.type !== 'NAME';
    const isSurer = span.type !== 'NAME' && open.longest.type === 'NAME';
    if (isSurer || (!isVaguer && size(span) > size(open.longest))) open.longest = span;
  }
  return united.map(({ whole, longest }) => ({ ...longest, start: whole.start, end: whole.end }));
}

/** Sorted spans that do not overlap, and that leave out dates, amounts and the `spared` ranges. */
export function mergeSpans(text: string, found: Span[], spared: TextRange[]): Span[] {
  // In "@Ada House" the first word is taken as a handle, and the rest is her surname whatever words follow it.
  const isMention = ({ type, start }: Span): boolean => type === 'PERSON' && text[start - 1] === '@';
  const layers = [
    ...uniteNames(
      found
        .filter(({ type }) => NAME_TYPES.has(type))
        .map((span) => withoutLetter(text, withoutPrefix(text, span))),
    ),
    ...uniteNames(found.filter(isMention)),
    ...found
      .filter(({ type }) => !NAME_TYPES.has(type))
      .sort((a, b) => rank(a) - rank(b) || size(a) - size(b)),
  ];
  const owners = new Int32Array(text.length).fill(NONE);
  layers.forEach((span, layer) => {
    // An id is replaced whole, though some of its digits may read as a phone number or a postcode.
    const under = layers[owners[span.start] ?? NONE];
    const splitsId = under?.type === 'RECORD_ID' && span.end <= under.end && size(span) < size(under);
    if (!splitsId) owners.fill(layer, span.start, span.end);
  });
  for (const { start, end } of spared) owners.fill(NONE, start, end);
  for (const { start, end } of layers.length > 0 ? sureFigures(text) : []) {
    for (let at = start; at < end; at++) {
      const owner = owners[at] === NONE ? undefined : layers[owners[at] as number];
      if (owner && !MAY_HOLD_FIGURES.has(owner.type)) owners[at] = NONE;
    }
  }

  const spans: Span[] = [];
  for (let start = 0, end = 1; start < text.length; start = end++) {
    if (owners[start] === NONE) continue;
    const owner = layers[owners[start] as number] as Span;
    while (owners[end] === owners[start]) end++;
    const { type, reason } = owner;
    if (start === owner.start && end === owner.end) {
      spans.push({ start, end, type, reason });
      continue;
    }
    const piece = text.slice(start, end);
    const inner = /[\p{L}\d](?:.*[\p{L}\d])?/su.exec(piece);
    if (inner && (isMention(owner) || !(NAME_TYPES.has(type) && wordKeys(piece).every(isGeneric)))) {
      spans.push({ start: start + inner.index, end: start + inner.index + inner[0].length, type, reason });
    }
  }
  return spans;
}
