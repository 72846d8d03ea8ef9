import { ofType } from '../../../link/input.js';
import type { LinkContext } from '../../../link/linker.js';
import { DatedIndex } from '../../../link/matching/dated-index.js';
import { ReferenceIndex } from '../../../link/matching/references.js';
import { OWN, type Parties } from '../../../link/parties/index.js';
import type { LinkStore } from '../../../link/store/index.js';
import { Placed } from '../../../link/store/members.js';
import { groupBy, unique } from '../../../model/collections.js';
import type { IsoDate } from '../../../model/dates.js';
import { NO_CURRENCY } from '../../../model/money.js';
import type { BusinessRecord } from '../../../model/records.js';
import { type BankLineRecord, type PostingRecord, TRADE_TYPES, type TradeRecord } from '../records.js';

// These classes hold the few values that matching compares many times. The rest is read from the store as `record`.

export class IndexedPaper extends Placed<TradeRecord> {
  /** The other side. Both sides, where neither is known to be the organisation. */
  readonly parties: readonly string[];
  /** 1 for a sale, -1 for a purchase, 0 if unknown. */
  readonly flow: number;
  /** The total in minor units, negative for a credit. */
  readonly amount?: number;
  readonly payable?: number;
  readonly subtotal?: number;
  readonly currency: string;

  constructor(placed: Placed<TradeRecord>, parties: Parties) {
    super({ ...placed, date: placed.date ?? placed.document.date });
    const { record } = placed;
    const total = (record.total ?? record.payable)?.value;
    this.parties = parties.counterpartiesOn(placed);
    this.flow = Number(parties.named(record.seller) === OWN) - Number(parties.named(record.buyer) === OWN);
    this.amount = total && (record.type === 'credit_note' ? -Math.abs(total.minor) : total.minor);
    this.payable = record.payable?.value.minor;
    this.subtotal = record.subtotal?.value.minor;
    this.currency = total?.currency ?? NO_CURRENCY;
  }
}

export class BankLine extends Placed<BankLineRecord> {
  declare readonly date: IsoDate;
  readonly amount: number;
  readonly currency: string;

  constructor(
    placed: Placed<BankLineRecord>,
    readonly parties: readonly string[],
  ) {
    super(placed);
    ({ minor: this.amount, currency: this.currency } = placed.record.amount.value);
  }

  get text(): string {
    return textOf(this.record);
  }
}

export type Posting = Placed<PostingRecord>;

const BANK_JOURNAL = /^(bq|bnq|ban[kq]|bk|cash|caisse|kasse)/i;
export const isBank = ({ record }: Posting): boolean => record.accountClass === 'bank';

export class JournalEntry {
  readonly movesCash: boolean;

  constructor(
    readonly postings: Posting[],
    readonly parties: readonly string[],
  ) {
    this.movesCash = postings.some(
      (posting) => isBank(posting) || BANK_JOURNAL.test(posting.record.journal?.value ?? ''),
    );
  }

  get date(): IsoDate | undefined {
    return this.postings[0]?.date;
  }

  get text(): string {
    return unique(this.postings.map(({ record }) => textOf(record))).join(' | ');
  }
}

/** The records that links may join, with one standing for all of its copies, and the indexes into them. */
export interface BookIndex {
  store: LinkStore;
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
  linesByParty: DatedIndex<BankLine>;
}

/** `journal` has the postings of each entry, with those that are copies. */
export function indexBooks(context: LinkContext, journal: readonly Posting[][]): BookIndex {
  const { store, parties, duplicates } = context;
  const copies = new Map(duplicates.copies.map((set) => [set[0]?.id, set]));
  const copiesOf = (id: string): Placed[] => copies.get(id)?.slice(1) ?? [];
  const spare = new Set(duplicates.copies.flatMap((set) => set.slice(1)));
  const records = context.records.filter((record) => !spare.has(record));
  const papers = ofType(records, ...TRADE_TYPES).flatMap((placed) =>
    placed.record.taxOnly ? [] : new IndexedPaper(placed, parties),
  );
  const lines = ofType(records, 'bank_line').map((placed) => {
    const named = [placed, ...copiesOf(placed.id)].map((row) => parties.counterpartiesIn([row]));
    return new BankLine(placed, named.find((found) => found.length > 0) ?? []);
  });
  const entries = journal
    .filter((postings) => postings.some((posting) => !spare.has(posting)))
    .map((postings) => new JournalEntry(postings, parties.counterpartiesIn(postings)));
  return {
    store,
    records,
    parties,
    copiesOf,
    papers,
    lines,
    entries,
    papersByNumber: new ReferenceIndex(store, papers, ({ record }) => [
      record.number?.value,
      record.paymentReference?.value,
    ]),
    papersByAmount: new DatedIndex(store, papers, amountsOf),
    papersByParty: new DatedIndex(store, papers, (paper) => paper.parties),
    linesByAmount: new DatedIndex(store, lines, ({ amount }) => [Math.abs(amount)]),
    linesByParty: new DatedIndex(store, lines, (line) => line.parties),
  };
}

export function journalEntries({ documents }: LinkStore): Posting[][] {
  return documents.flatMap(({ records }) => {
    const entries = groupBy(ofType(records, 'posting'), ({ record }) => record.entry);
    return Array.from(entries.values(), (postings) => postings.slice());
  });
}

/** A word stands between the fields so that their digits do not run into one number. */
export function textOf(record: BusinessRecord): string {
  return [record.reference?.value, record.text?.value].filter(Boolean).join(' ref ');
}

/** The amounts, without their signs, under which a book may show a paper. */
export function amountsOf({ amount, payable, subtotal }: IndexedPaper): number[] {
  return [amount, payable, subtotal].flatMap((minor) => (minor ? [Math.abs(minor)] : []));
}

/** Undefined where either side names nobody. */
export function sharesParty(
  a: { parties: readonly string[] },
  b: { parties: readonly string[] },
): boolean | undefined {
  if (a.parties.length === 0 || b.parties.length === 0) return undefined;
  return a.parties.some((party) => b.parties.includes(party));
}
