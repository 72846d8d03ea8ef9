import { groupBy, largest } from '../../model/collections.js';
import type { TextRange } from '../../model/content.js';
import type { EntityType, Span } from '../../model/private/span.js';
import { RangeIndex } from '../../model/ranges.js';
import { matchesAt } from '../../text/patterns.js';
import { sureFigures } from '../detect/figures.js';
import { NAME_TYPES } from '../detect/index.js';
import { markRange } from '../detect/marks.js';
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

const DIGIT_NEXT = /[-/]?\d/y;

/** In "ACME TELECOM ZB-4628" the letters belong to the reference, and must stay as they do on its invoice. */
function withoutPrefix(text: string, span: Span): Span {
  if (!matchesAt(DIGIT_NEXT, text, span.end)) return span;
  const prefix = / [A-Z]{1,3}$/.exec(text.slice(span.start, span.end))?.[0] ?? '';
  return { ...span, end: span.end - prefix.length };
}

/** The A of "A Vorlesh resident" is an article, and that of "1A. Vorlesh" numbers an item. Neither is an initial. */
function withoutLetter(text: string, span: Span): Span {
  if (text[span.start + 1] !== ' ' && text[span.start + 1] !== '.') return span;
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
  const united: Span[] = [];
  let open: Span | undefined;
  let longest = 0;
  for (const { start, end, type, reason } of names.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (!open || start >= open.end) {
      open = { start, end, type, reason };
      longest = end - start;
      united.push(open);
      continue;
    }
    open.end = Math.max(open.end, end);
    const isVaguer = type === 'NAME' && open.type !== 'NAME';
    const isSurer = type !== 'NAME' && open.type === 'NAME';
    if (isSurer || (!isVaguer && end - start > longest)) {
      open.type = type;
      open.reason = reason;
      longest = end - start;
    }
  }
  return united;
}

/** In "@Ada House" the first word is taken as a handle, and the rest is her surname whatever words follow it. */
const isMention = (text: string, { type, start }: Span): boolean =>
  type === 'PERSON' && text[start - 1] === '@';

const PAGE = 2 ** 16;

/**
 * Groups the spans of a long text into stretches that do not overlap, so that each can be flattened in a small
 * buffer. Spans keep their order within a stretch.
 */
function stretchesOf(layers: Span[]): Span[][] {
  const pageOf = ({ start }: Span): number => Math.floor(start / PAGE);
  const reaches: number[] = [];
  for (const span of layers) reaches[pageOf(span)] = Math.max(reaches[pageOf(span)] ?? 0, span.end);
  const stretches: Span[][] = [];
  let reach = 0;
  const byPage = Array.from(reaches, (own = 0, page) => {
    if (reach <= page * PAGE) stretches.push([]);
    reach = Math.max(reach, own);
    return stretches.at(-1);
  });
  for (const span of layers) byPage[pageOf(span)]?.push(span);
  return stretches.filter((stretch) => stretch.length > 0);
}

/** Gives each character to the last layer that covers it, and adds what is left of each layer to `spans`. */
function flatten(text: string, layers: Span[], spared: RangeIndex, figures: RangeIndex, spans: Span[]): void {
  const first = layers.reduce((least, { start }) => Math.min(least, start), text.length);
  const ends = layers.map(({ end }) => end);
  const whole = { start: first, end: Math.min(text.length, largest(ends, first)) };
  const owners = new Int32Array(whole.end - first).fill(NONE);
  const ownerAt = (at: number): Span | undefined => {
    const layer = at >= first && at < whole.end ? (owners[at - first] as number) : NONE;
    return layer === NONE ? undefined : layers[layer];
  };
  layers.forEach((span, layer) => {
    // An id is replaced whole, though some of its digits may read as a phone number or a postcode.
    const under = ownerAt(span.start);
    const splitsId = under?.type === 'RECORD_ID' && span.end <= under.end && size(span) < size(under);
    if (!splitsId) markRange(owners, layer, span.start - first, span.end - first);
  });
  for (const { start, end } of spared.overlapping(whole))
    markRange(owners, NONE, Math.max(0, start - first), end - first);
  for (const { start, end } of figures.overlapping(whole))
    for (let at = start; at < end; at++) {
      const owner = ownerAt(at);
      if (owner && !MAY_HOLD_FIGURES.has(owner.type)) owners[at - first] = NONE;
    }
  for (let start = first, end = start + 1; start < whole.end; start = end++) {
    if (owners[start - first] === NONE) continue;
    const owner = ownerAt(start) as Span;
    while (end < whole.end && owners[end - first] === owners[start - first]) end++;
    const { type, reason } = owner;
    if (start === owner.start && end === owner.end) {
      spans.push({ start, end, type, reason });
      continue;
    }
    const piece = text.slice(start, end);
    const inner = /[\p{L}\d](?:.*[\p{L}\d])?/su.exec(piece);
    if (inner && (isMention(text, owner) || !(NAME_TYPES.has(type) && wordKeys(piece).every(isGeneric)))) {
      spans.push({ start: start + inner.index, end: start + inner.index + inner[0].length, type, reason });
    }
  }
}

/** Sorted spans that do not overlap, and that leave out dates, amounts and the `spared` ranges. */
export function mergeSpans(text: string, found: Span[], spared: TextRange[]): Span[] {
  if (found.length === 0) return [];
  const names = found.filter(({ type }) => NAME_TYPES.has(type));
  const others = groupBy(found, ({ type }) => (NAME_TYPES.has(type) ? undefined : type));
  const layers = uniteNames(names.map((span) => withoutLetter(text, withoutPrefix(text, span)))).concat(
    uniteNames(names.filter((span) => isMention(text, span))),
    ...PRECEDENCE.map((type) => others.get(type)?.sort((a, b) => size(a) - size(b)) ?? []),
  );
  const [kept, figures] = [new RangeIndex(spared), new RangeIndex(sureFigures(text))];
  const spans: Span[] = [];
  for (const stretch of stretchesOf(layers)) flatten(text, stretch, kept, figures, spans);
  return spans;
}
