import type { Duplicates } from '../../../link/duplicates/index.js';
import { ofType, type Placed } from '../../../link/input.js';
import { DatedIndex } from '../../../link/matching/dated-index.js';
import { ReferenceIndex } from '../../../link/matching/references.js';
import { OWN, type Parties } from '../../../link/parties/index.js';
import { groupBy, unique } from '../../../model/collections.js';
import type { IsoDate } from '../../../model/dates.js';
import { NO_CURRENCY } from '../../../model/money.js';
import type { BusinessRecord } from '../../../model/records.js';
import { type BankLineRecord, isTrade, type PostingRecord, type TradeRecord } from '../records.js';

export interface IndexedPaper extends Placed<TradeRecord> {
  date?: IsoDate;
  /** The other side. Both sides, where neither is known to be the organisation. */
  parties: string[];
  /** 1 for a sale, -1 for a purchase, 0 if unknown. */
  flow: number;
  /** The total in minor units, negative for a credit. */
  amount?: number;
  currency: string;
}

export interface BankLine extends Placed<BankLineRecord> {
  date: IsoDate;
  parties: string[];
  amount: number;
  currency: string;
  text: string;
}

export interface JournalEntry {
  postings: Placed<PostingRecord>[];
  date: IsoDate;
  parties: string[];
  text: string;
}

/** The records that links may join, with one standing for all of its copies, and the indexes into them. */
export interface BookIndex {
  records: Placed[];
  parties: Parties;
  /** The other copies of a record that stands for them. */
  copiesOf: (id: string) => Placed[];
  papers: IndexedPaper[];
  lines: BankLine[];
  entries: JournalEntry[];
  papersByNumber: ReferenceIndex<IndexedPaper>;
  papersByAmount: DatedIndex<IndexedPaper>;
  papersByParty: DatedIndex<IndexedPaper>;
  linesByAmount: DatedIndex<BankLine>;
}

export function indexBooks(all: readonly Placed[], parties: Parties, duplicates: Duplicates): BookIndex {
  const copies = new Map(duplicates.copies.map(([first, ...rest]) => [first?.id, rest]));
  const copiesOf = (id: string): Placed[] => copies.get(id) ?? [];
  const spare = new Set([...copies.values()].flat());
  const records = all.filter((record) => !spare.has(record));
  const papers = records
    .filter((placed): placed is Placed<TradeRecord> => isTrade(placed.record) && !placed.record.taxOnly)
    .map((placed) => toPaper(placed, parties));
  const lines = ofType(records, 'bank_line').map((placed): BankLine => {
    const { date, amount } = placed.record;
    const named = [placed, ...copiesOf(placed.id)].map(({ id }) => counterparties(parties, id));
    return {
      ...placed,
      date: date.value,
      amount: amount.value.minor,
      currency: amount.value.currency,
      parties: named.find((found) => found.length > 0) ?? [],
      text: textOf(placed.record),
    };
  });
  const entries = journalEntries(all)
    .filter((postings) => postings.some((posting) => !spare.has(posting)))
    .map((postings) => ({
      postings,
      date: postings[0]?.record.date.value ?? '',
      parties: unique(postings.flatMap(({ id }) => counterparties(parties, id))),
      text: unique(postings.map(({ record }) => textOf(record))).join(' | '),
    }));
  return {
    records,
    parties,
    copiesOf,
    papers,
    lines,
    entries,
    papersByNumber: new ReferenceIndex(papers, ({ record }) => [
      record.number?.value,
      record.paymentReference?.value,
    ]),
    papersByAmount: new DatedIndex(papers, amountsOf),
    papersByParty: new DatedIndex(papers, (paper) => paper.parties),
    linesByAmount: new DatedIndex(lines, ({ amount }) => [Math.abs(amount)]),
  };
}

export function journalEntries(records: readonly Placed[]): Placed<PostingRecord>[][] {
  return [
    ...groupBy(
      ofType(records, 'posting'),
      ({ record, document }) => `${document.id} ${record.entry}`,
    ).values(),
  ];
}

export function counterparties(parties: Parties, row: string): string[] {
  return parties.ofRow(row).filter((party) => party !== OWN);
}

/** A word stands between the fields so that their digits do not run into one number. */
export function textOf(record: BusinessRecord): string {
  return [record.reference?.value, record.text?.value].filter(Boolean).join(' ref ');
}

/** The amounts, without their signs, under which a book may show a paper. */
export function amountsOf({ record }: IndexedPaper): number[] {
  return [record.total, record.payable, record.subtotal].flatMap((field) =>
    field?.value.minor ? [Math.abs(field.value.minor)] : [],
  );
}

/** Undefined where either side names nobody. */
export function sharesParty(a: { parties: string[] }, b: { parties: string[] }): boolean | undefined {
  if (a.parties.length === 0 || b.parties.length === 0) return undefined;
  return a.parties.some((party) => b.parties.includes(party));
}

function toPaper(placed: Placed<TradeRecord>, parties: Parties): IndexedPaper {
  const { record, document } = placed;
  const [seller, buyer] = [parties.named(record.seller), parties.named(record.buyer)];
  const total = (record.total ?? record.payable)?.value;
  return {
    ...placed,
    date: record.date?.value ?? document.date,
    parties: parties.counterpartiesOn(placed),
    flow: Number(seller === OWN) - Number(buyer === OWN),
    amount: total && (record.type === 'credit_note' ? -Math.abs(total.minor) : total.minor),
    currency: total?.currency ?? NO_CURRENCY,
  };
}
