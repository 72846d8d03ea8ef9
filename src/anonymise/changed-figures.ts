import { tally, unique } from '../model/collections.js';
import { type Content, type TextRange, textAt } from '../model/content.js';
import type { DeliveredDocument } from '../model/delivered.js';
import type { SourceDocument } from '../model/private/document.js';
import type { Span } from '../model/private/span.js';
import type { BusinessRecord } from '../model/records.js';
import { MONTH_PATTERN } from '../text/months.js';
import { forEachMatch } from '../text/patterns.js';
import { withTabs } from '../text/tabs.js';
import { decode } from './decode/index.js';
import { hiddenRanges } from './deliver/hidden.js';
import { forEachField } from './detect/fields.js';
import { hasMark } from './detect/marks.js';

// This check has its own patterns. If it shared those of detection, a gap in them would hide a fault from both.
const DAY = String.raw`(?:0?[1-9]|[12]\d|3[01])`;
const YEAR = String.raw`(?:19[7-9]|20\d)\d`;
const FIGURES = new RegExp(
  `(?=\\S)(?<!\\d)(?:${[
    String.raw`${YEAR}-[01]\d-[0-3]\dT[0-2]\d:[0-5]\d(?::[0-5]\d)?`,
    ...['-', '/', String.raw`\.`].flatMap((mark) => [
      String.raw`${YEAR}${mark}(?:0?[1-9]|1[0-2])${mark}${DAY}(?!\d)`,
      String.raw`${DAY}${mark}${DAY}${mark}${YEAR}(?!\d)`,
    ]),
    String.raw`${DAY}(?:st|nd|rd|th)?[ -]${MONTH_PATTERN}[ -]${YEAR}(?!\d)`,
    String.raw`\b${MONTH_PATTERN} ${DAY},? ${YEAR}(?!\d)`,
    String.raw`[$£€] ?\d+(?:[,.]\d+)*\b`,
    String.raw`(?<![\w.,])(?:\d{1,3}(?:,\d{3})+|\d{1,12})\.\d\d\b(?![.,-]\d)`,
    String.raw`(?<![\w.,])\d{1,3}(?:\.\d{3})+,\d\d\b(?![.,-]\d)`,
  ].join('|')})`,
  'gi',
);

/** These types are replaced on purpose, though they may look like a date or an amount. */
const MEANT: ReadonlySet<Span['type']> = new Set(['BIRTH_DATE', 'SECRET', 'IP']);

/** The comma between two cells of a row is no thousands separator. */
function withCellsApart({ text, tables = [] }: Content): string {
  return withTabs(text, (putTab) => {
    for (const { rows } of tables)
      for (const { cells } of rows)
        for (const { start, end } of cells) {
          if (text[start - 1] === ',') putTab(start - 1);
          if (text[end] === ',') putTab(end);
        }
  });
}

/** Each figure of the original that the delivered text holds less often. */
function missingFigures(written: string, delivered: string, excused: readonly TextRange[]): string[] {
  const { text, toDecoded } = decode(written);
  const isExcused = new Uint8Array(text.length);
  for (const { start, end } of excused.map(toDecoded)) isExcused.fill(1, start, end);
  const kept = decode(delivered).text.match(FIGURES) ?? [];
  // As long as the two texts agree, their figures come in the same order. Only the rest need be counted.
  let agreed = 0;
  const rest: string[] = [];
  forEachMatch(text, FIGURES, ({ 0: figure, index }) => {
    if (hasMark(isExcused, 1, { start: index, end: index + figure.length })) return;
    if (rest.length === 0 && kept[agreed] === figure) agreed++;
    else rest.push(figure);
  });
  const held = tally(kept.slice(agreed));
  return rest.filter((figure) => {
    held.add(figure, -1);
    return held.of(figure) < 0;
  });
}

/** How each date and amount of a record is written, which covers whole numbers and dates without a year. */
function recordedFigures(content: Content, record: BusinessRecord | undefined): (string | undefined)[] {
  const figures: (string | undefined)[] = [];
  if (record)
    forEachField(record, ({ at, kind }) =>
      figures.push(at && (kind === 'date' || kind === 'money') ? textAt(content, at) : undefined),
    );
  return figures;
}

/**
 * The dates and amounts of a document that differ in what is to be delivered, in its text or in its path. It
 * compares the two, and looks at no edit. `spans` only tell it where the birth dates and the passwords were.
 */
export function changedFigures(
  { document, extraction }: SourceDocument,
  delivered: DeliveredDocument,
  spans: readonly Span[],
): string[] {
  const meant = spans.filter(({ type }) => MEANT.has(type));
  const excusedTexts = new Set(meant.map((span) => textAt(document, span)));
  const digitsOf = (figure: string): string => figure.replace(/\D/g, '');
  const recorded: string[] = [];
  const deliveredRecords = delivered.extraction.records[Symbol.iterator]();
  for (const record of extraction.records) {
    const after = recordedFigures(delivered.content, deliveredRecords.next().value);
    recordedFigures(document, record).forEach((figure, field) => {
      const now = after[field];
      if (figure && now && now !== figure && digitsOf(now) !== digitsOf(figure) && !excusedTexts.has(figure))
        recorded.push(figure);
    });
  }
  return unique([
    ...missingFigures(document.path, delivered.path, []),
    ...missingFigures(withCellsApart(document), withCellsApart(delivered.content), [
      ...meant,
      ...hiddenRanges(document),
    ]),
    ...recorded,
  ]);
}
