import { type Edit, EditedText } from '../../anonymise/edited-text.js';
import { unique } from '../../model/collections.js';
import { overlaps, type Page, type TextRange, textAt } from '../../model/content.js';
import type { Document, SourceDocument } from '../../model/private/document.js';
import { type AnyField, type BusinessRecord, isMisdated } from '../../model/records.js';
import { findAmounts } from '../../text/amounts.js';
import { findDates } from '../../text/dates.js';
import type { DecisionOf } from '../../workspace/review-decisions.js';
import { currencyOf, fieldOf, isRequired, plainValue, reviewedFields, spotOf, typedField } from './fields.js';
import { isMisreading } from './misreading.js';
import { matchDecisions } from './record-match.js';

export interface Corrected {
  source: SourceDocument;
  /** From the text as it was read to the text as it is now. */
  move<Range extends TextRange>(range: Range): Range;
}

/** Where a typed value stands in the text, so that tasks can point at it. */
export function placeOf(
  text: string,
  field: AnyField,
  within: TextRange = { start: 0, end: text.length },
): TextRange | undefined {
  const part = text.slice(within.start, within.end);
  const value = plainValue(field);
  const escaped = (): string => value.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll(' ', '\\s+');
  let found: TextRange | undefined;
  if (field.kind === 'money') {
    const size = Math.abs(Number(value));
    found = findAmounts(part).findLast(({ readings }) =>
      Object.values(readings).some((read) => Number(read) === size),
    );
  } else if (field.kind === 'date') {
    found = findDates(part).find(({ readings }) => Object.values(readings).includes(value));
  } else {
    const match = new RegExp(`(?<![\\p{L}\\d])${escaped()}(?![\\p{L}\\d])`, 'iu').exec(part);
    found = match ? { start: match.index, end: match.index + match[0].length } : undefined;
  }
  return found && { start: within.start + found.start, end: within.start + found.end };
}

/** An amount keeps its sign, currency and separators. */
function rewritten(written: string, field: AnyField): string {
  if (field.kind !== 'money') return field.value;
  const size = plainValue(field).replace('-', '');
  const digits = [...size.replace('.', '')];
  if (written.match(/\d/g)?.length === digits.length)
    return written.replace(/\d/g, () => digits.shift() ?? '');
  return written.replace(/\d(?:[\d.,' ]*\d)?/, size);
}

/** The agent reads the text and not the scan, so what OCR misread is put right there too. */
function repairOf(document: Document, read: AnyField | undefined, typed: AnyField): Edit | undefined {
  const at = read?.at;
  const isScanned = at && document.pages?.some((page) => page.source === 'ocr' && overlaps(page, at));
  if (!isScanned || !isMisreading(plainValue(read), plainValue(typed))) return undefined;
  return { ...at, text: rewritten(textAt(document, at), typed) };
}

function correctedRecord(
  document: Document,
  record: BusinessRecord,
  { values }: DecisionOf<'values'>,
  repairs: Edit[],
): BusinessRecord {
  const changes = new Map<string, AnyField | undefined>();
  for (const [name, kind] of Object.entries(reviewedFields(record))) {
    const [value, read] = [values[name], fieldOf(record, name)];
    if (value === null && !isRequired(record.type, name)) changes.set(name, undefined);
    const typed = value ? typedField(kind, value, currencyOf(record)) : undefined;
    if (!typed) continue;
    if (read && plainValue(read) === plainValue(typed)) {
      changes.set(name, { ...read, confirmedBy: unique([...read.confirmedBy, 'reviewer' as const]) });
      continue;
    }
    const found = placeOf(document.text, typed, 'at' in record ? record.at : undefined);
    const wanted = found ? undefined : repairOf(document, read, typed);
    const repair = wanted && !repairs.some((other) => overlaps(other, wanted)) ? wanted : undefined;
    if (repair) repairs.push(repair);
    const at = found ?? (repair && { start: repair.start, end: repair.end });
    // No task may ask for a value that the agent cannot read, so one that stands nowhere gets no witness.
    changes.set(name, at ? { ...typed, at, ...spotOf(document, at), confirmedBy: ['reviewer'] } : typed);
  }
  const entries = [...Object.entries(record).filter(([name]) => !changes.has(name)), ...changes];
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as BusinessRecord;
}

/** The words of a repair become one, in the box that they had together. */
function repairedPages(document: Document, repairs: Edit[], edited: EditedText): Page[] | undefined {
  return document.pages?.map((page) => {
    const joined = repairs.flatMap(({ start, end }) => {
      const { box } = overlaps(page, { start, end }) ? spotOf(document, { start, end }) : { box: undefined };
      return box ? [{ start, end, box, confidence: 1 }] : [];
    });
    const words = [...page.words.filter((word) => !edited.touches(word)), ...joined].sort(
      (a, b) => a.start - b.start,
    );
    return { ...edited.move(page), words: words.map((word) => edited.move(word)) };
  });
}

function warningOf(strays: DecisionOf<'values'>[]): string {
  const named = strays.map(({ record, type }) => `${record + 1} (${type.replaceAll('_', ' ')})`).join(', ');
  return `A reviewer's values for ${strays.length > 1 ? 'records' : 'record'} ${named} were not applied: the document now reads differently, and no record is evidently the same. Review it again.`;
}

export function corrected(source: SourceDocument, decisions: readonly DecisionOf<'values'>[]): Corrected {
  const { document, extraction } = source;
  const repairs: Edit[] = [];
  const records = [...extraction.records];
  let { date } = extraction;
  const { matches, strays } = matchDecisions(source, decisions);
  for (const { decision, position } of matches) {
    const record = records[position] as BusinessRecord;
    const fixed = correctedRecord(document, record, decision, repairs);
    records[position] = fixed;
    const [before, after] = [fieldOf(record, 'date'), fieldOf(fixed, 'date')];
    // A document dates from its latest record, so a corrected day can only move a book's date later.
    if (
      after?.kind === 'date' &&
      (after.value !== before?.value || isMisdated(record)) &&
      !isMisdated(fixed) &&
      (records.length === 1 || after.value > (date ?? ''))
    )
      date = after.value;
  }
  const edited = new EditedText(document.text, repairs);
  const layout = {
    tables: edited.moveLayout({ ...document, pages: undefined }).tables,
    pages: repairedPages(document, repairs, edited),
  };
  return {
    source: {
      ...source,
      document: repairs.length > 0 ? { ...document, ...layout, text: edited.text } : document,
      extraction: {
        ...extraction,
        date,
        records: repairs.length > 0 ? edited.moveFields(records) : records,
        // First, since the report shows only a document's first few.
        warnings: strays.length > 0 ? [warningOf(strays), ...extraction.warnings] : extraction.warnings,
      },
    },
    move: (range) => edited.move(range),
  };
}
