import type { Revision } from '../../../../extract/revision.js';
import type { Extraction } from '../../../../model/extraction.js';
import { unpacked } from '../../../../model/packed.js';
import type { Document } from '../../../../model/private/document.js';
import type { TextField } from '../../../../model/records.js';
import type { DateOrder } from '../../../../text/dates.js';
import { isTrade, TRADE_TYPES, type TradeRecord } from '../../records.js';
import { extractPapers } from '../paper/index.js';
import { linesOf } from '../paper/layout/lines.js';
import { textField, textOf } from '../paper/layout/spots.js';
import { nameIn, nameKey } from '../paper/parties/names.js';

/** By the key of a seller's name: how many papers name it, and the orders of day and month that they prove. */
type Lessons = Map<string, { papers: number; orders: Set<DateOrder> }>;

const REGULAR_PAPERS = 2;
const SHORTEST_KEY = 4;

function onlyPaper({ records }: Extraction): TradeRecord | undefined {
  const [record] = records;
  return record && records.length === 1 && isTrade(record) ? record : undefined;
}

export function gatherLessons(extractions: Iterable<Extraction>): Lessons {
  const seen: Lessons = new Map();
  for (const extraction of extractions) {
    const record = onlyPaper(extraction);
    // An order is written by its buyer, and tells nothing of the seller's habits.
    const key = record?.seller && record.type !== 'order' ? nameKey(record.seller.value) : '';
    if (key.length < SHORTEST_KEY) continue;
    const seller = seen.get(key) ?? { papers: 0, orders: new Set() };
    seller.papers++;
    if (extraction.dateOrder) seller.orders.add(extraction.dateOrder);
    seen.set(key, seller);
  }
  return seen;
}

/** The one regular seller that the paper names, other than its buyer. */
function knownSeller(
  document: Document,
  buyer: TextField | undefined,
  lessons: Lessons,
): TextField | undefined {
  const names = linesOf(document)
    .filter(({ page = 1 }) => page === 1)
    .flatMap(({ phrases }) => phrases.flatMap((phrase) => nameIn(phrase) ?? []))
    .filter(
      (name) =>
        (lessons.get(nameKey(textOf(name)))?.papers ?? 0) >= REGULAR_PAPERS &&
        nameKey(textOf(name)) !== nameKey(buyer?.value ?? ''),
    );
  const [first] = names;
  return first && new Set(names.map((name) => nameKey(textOf(name)))).size === 1
    ? textField(first)
    : undefined;
}

/** Names a seller that the layout left open, and reads its dates in the order that its other papers prove. */
export function applyLessons(document: Document, extraction: Extraction, lessons: Lessons): Extraction {
  const read = onlyPaper(extraction);
  if (!read || read.type === 'order' || read.number?.confirmedBy.includes('structure')) return extraction;
  // With no buyer known, the one familiar name may be the estate's own firm, which also sells.
  const named = read.buyer !== undefined || read.type === 'receipt';
  const seller = read.seller ?? (named ? knownSeller(document, read.buyer, lessons) : undefined);
  const record = { ...read, seller };
  const orders = seller && lessons.get(nameKey(seller.value))?.orders;
  const [order] = orders?.size === 1 ? orders : [];
  const settled = extraction.dateOrder !== undefined || read.date?.confirmedBy.includes('embedded_xml');
  const isNews = order !== undefined && order !== extraction.assumedDateOrder;
  const again = isNews && !settled ? extractPapers(document, order) : undefined;
  const redated = again && onlyPaper(again);
  if (!redated?.date) return seller === read.seller ? extraction : { ...extraction, records: [record] };
  return {
    ...extraction,
    date: redated.date.value,
    records: [{ ...record, date: redated.date, due: redated.due }],
    warnings: extraction.warnings.filter(
      (warning) => !/^The (?:due )?date/.test(warning) || again?.warnings.includes(warning),
    ),
  };
}

/** Reads each paper again with what the estate's other papers teach about its seller. */
export const learnFromSellers: Revision = function* (estate) {
  const papers = estate.filter(({ kind }) => TRADE_TYPES.some((type) => type === kind));
  // Copies of one document are one piece of evidence.
  const distinct = new Map(papers.map((paper) => [paper.hash, paper]));
  const lessons = gatherLessons([...distinct.values()].map((paper) => paper.extraction()));
  for (const paper of papers) {
    const read = unpacked(paper.extraction());
    const extraction = applyLessons(paper.document(), read, lessons);
    if (extraction !== read) yield { of: paper, extraction };
  }
};
