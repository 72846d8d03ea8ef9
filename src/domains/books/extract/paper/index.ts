import { groupBy, sum } from '../../../../model/collections.js';
import { latest } from '../../../../model/dates.js';
import type { Extraction } from '../../../../model/extraction.js';
import type { Document } from '../../../../model/private/document.js';
import type { DateOrder } from '../../../../text/dates.js';
import type { RemittanceRecord, TradeRecord } from '../../records.js';
import { findReferences, type Reference, settleReference } from './heading/references.js';
import { findHeading, type Heading } from './heading/title.js';
import { linesOf, type PaperLine } from './layout/lines.js';
import { textOf } from './layout/spots.js';
import { squeeze, wordCount } from './layout/wording.js';
import { surveyPaper } from './paper.js';
import { readRecord } from './record.js';

/** The pages of one paper. A file may hold a run of them, as printed or scanned in one go. */
interface Part {
  lines: PaperLine[];
  references: Reference[];
  heading?: Heading;
  number?: string;
}

/** Without pages, anything longer is a book or a list. */
const MAX_UNPAGED_CHARACTERS = 60_000;
const MAX_TABLE_ROWS = 400;
const MAX_LINES_PER_PAPER = 4000;
/** A covering letter may come first. */
const PAGES_BEFORE_HEADING = 1;
const STRUCTURED_FORMATS = new Set(['xml', 'json', 'mt940', 'ofx']);

function pageAsPart(lines: PaperLine[]): Part {
  const references = findReferences(lines);
  const heading = findHeading(lines, references);
  const own = references.filter(({ subject, cited }) => subject === heading?.type && !cited);
  const number = settleReference(own)?.value;
  return { lines, references, heading, number: number && squeeze(number) };
}

function isProse(lines: PaperLine[]): boolean {
  const phrases = lines.flatMap((line) => line.phrases);
  const length = (least: number): number =>
    sum(phrases.map(({ text }) => (wordCount(text) >= least ? text.length : 0)));
  return length(11) > length(0) * 0.6;
}

function startsAnother(current: Part, page: Part): boolean {
  if (!current.number || !page.number || current.number === page.number) return false;
  // OCR's misreading of the number on a later page must not cut a paper in two.
  const continues = page.lines.some(({ folded }) =>
    /\b(?:page|seite|pagina) ?:? ?(?:[2-9]|\d\d)/.test(folded),
  );
  return !continues && page.heading?.type === current.heading?.type;
}

function partsOf(document: Document): Part[] {
  const parts: Part[] = [];
  const pages = [...groupBy(linesOf(document), (line) => line.page ?? 1).values()];
  for (const [index, lines] of pages.entries()) {
    const page = pageAsPart(lines);
    const current = parts.at(-1);
    if (current && !current.heading && index <= PAGES_BEFORE_HEADING && page.heading?.titled && page.number)
      parts[0] = page;
    else if (current && !current.heading && index > PAGES_BEFORE_HEADING) break;
    else if (!current || startsAnother(current, page)) parts.push(page);
    else if (current.lines.length < MAX_LINES_PER_PAPER) {
      current.lines = current.lines.concat(page.lines);
      current.references = current.references.concat(page.references);
    }
  }
  return parts;
}

/** A heading alone does not make a paper: letters, lists and contracts speak of invoices too. */
function isConvincing(
  record: TradeRecord | RemittanceRecord,
  { heading, lines, references }: Part,
  tabular: boolean,
): boolean {
  const facts = [record.number, record.date, record.total].filter(Boolean).length;
  if (record.type === 'receipt' && !tabular)
    return facts >= 1 && (heading !== undefined || record.total !== undefined || lines[0]?.ocr === true);
  if (heading?.titled) return facts >= (tabular || isProse(lines) ? 2 : 1);
  // In a sheet with no title, a label over its value is a list's column heading.
  const labelBeside = references.some(
    ({ label, value }) => label.line === value.line && textOf(value) === record.number?.value,
  );
  if (tabular && !labelBeside) return false;
  const firstPage = lines.filter(({ page }) => page === lines[0]?.page);
  if (isProse(firstPage) && !record.total?.confirmedBy.includes('sums')) return false;
  if (!record.number) return !tabular && facts === 2 && record.total?.confirmedBy.includes('sums') === true;
  return record.total !== undefined || (facts >= 2 && record.lines.length > 0);
}

/** Invoices, credit notes, receipts, quotes, orders, delivery notes and remittances, from their layout. */
export function extractPapers(document: Document, knownOrder?: DateOrder): Extraction | undefined {
  if (STRUCTURED_FORMATS.has(document.format)) return undefined;
  if (!document.pages?.length && document.text.length > MAX_UNPAGED_CHARACTERS) return undefined;
  if (sum((document.tables ?? []).map(({ rows }) => rows.length)) > MAX_TABLE_ROWS) return undefined;
  const tabular =
    sum((document.tables ?? []).map(({ start, end }) => end - start)) > document.text.length * 0.9;
  const read = partsOf(document).flatMap((part) => {
    if (
      part.heading?.type === 'other' ||
      (tabular && !part.heading) ||
      (!part.heading && part.lines.length > 200)
    )
      return [];
    const paper = surveyPaper(part.lines, knownOrder);
    const record = readRecord(
      paper,
      part.heading,
      part.references,
      document.pages?.[(part.lines[0]?.page ?? 1) - 1],
    );
    return record && isConvincing(record, part, tabular) ? [{ paper, record }] : [];
  });
  const [first] = read;
  if (!first) return undefined;
  return {
    kind: first.record.type,
    date: latest(read.map(({ record }) => record.date?.value)),
    records: read.map(({ record }) => record),
    tables: [],
    warnings: read.flatMap(({ paper }) => paper.warnings),
    dateOrder: read.length === 1 ? first.paper.provenOrder : undefined,
    assumedDateOrder: read.length === 1 && !first.paper.provenOrder ? first.paper.dateOrder : undefined,
  };
}
