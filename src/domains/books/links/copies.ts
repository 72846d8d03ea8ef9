import { similarity } from '../../../link/duplicates/fingerprint.js';
import { ofType } from '../../../link/input.js';
import { referenceKey } from '../../../link/matching/references.js';
import type { Parties } from '../../../link/parties/index.js';
import { nameWords, scannedKey } from '../../../link/parties/names.js';
import { KeyIndex } from '../../../link/store/database.js';
import type { LinkStore } from '../../../link/store/index.js';
import type { Placed } from '../../../link/store/members.js';
import { compareText, groupBy } from '../../../model/collections.js';
import { daysBetween } from '../../../model/dates.js';
import { comparableCurrencies } from '../../../model/money.js';
import type { TextField } from '../../../model/records.js';
import { type RemittanceRecord, TRADE_TYPES, type TradeRecord } from '../records.js';

export type PlacedPaper = Placed<TradeRecord | RemittanceRecord>;

const NEIGHBOURS = 20;
const REISSUE_DAYS = 20;

/** Groups the readings of each paper, the best reading first, and pairs the papers that may be one. */
export function comparePapers(
  records: readonly Placed[],
  parties: Parties,
  store: LinkStore,
): { twins: PlacedPaper[][]; near: PlacedPaper[][] } {
  const ranked = ofType(records, ...TRADE_TYPES, 'remittance')
    .map((paper) => ({ paper, rank: quality(paper) }))
    .sort((a, b) => b.rank - a.rank || compareText(a.paper.document.path, b.paper.document.path))
    .map(({ paper }) => paper);
  const firsts = new KeyIndex(store.database);
  const firstOf = new Map<PlacedPaper, PlacedPaper>();
  const near: PlacedPaper[][] = [];
  for (const [position, paper] of ranked.entries()) {
    const keys = keysOf(paper);
    const known = new Set(
      keys.flatMap((key) => firsts.last(key, NEIGHBOURS).map((at) => ranked[at] as PlacedPaper)),
    );
    const relations = groupBy(known, (first) => relationOf(first, paper, parties));
    const [twin, rival] = relations.get('twin') ?? [];
    if (twin && !rival) {
      firstOf.set(paper, twin);
      continue;
    }
    near.push(...[...relations.values()].flat().map((other) => [other, paper]));
    for (const key of keys) firsts.add(key, position);
  }
  const sets = groupBy(ranked, (paper) => firstOf.get(paper) ?? paper).values();
  return { twins: [...sets].filter((set) => set.length > 1), near };
}

function keysOf({ record, document }: PlacedPaper): string[] {
  const number = numberOf(record);
  const keys = [`words ${document.details.fingerprint.words}`];
  if (number) keys.push(`${record.type} number ${number}`);
  if (record.total)
    keys.push(`${record.type} total ${Math.abs(record.total.value.minor)} ${record.date?.value}`);
  return keys;
}

function relationOf(a: PlacedPaper, b: PlacedPaper, parties: Parties): 'twin' | 'near' | undefined {
  if (a.document === b.document || a.typeName !== b.typeName) return undefined;
  const [first, second] = [a.record, b.record];
  const number = agree(numberOf(first), numberOf(second));
  const date = agree(first.date?.value, second.date?.value);
  const total = sameTotal(first, second);
  const [seller, buyer] = [0, 1].map((side) =>
    sameParty(sidesOf(first)[side], sidesOf(second)[side], parties),
  );
  // One side may be misread, as when a paper is marked for a person's attention.
  if (number && date && total && seller) return 'twin';
  if (seller === false || buyer === false) return undefined;
  const [printA, printB] = [a.document.details.fingerprint, b.document.details.fingerprint];
  if (number !== false && date !== false && total !== false) {
    if (printA.words === printB.words) return 'twin';
    if (number) return total || (date && (seller || buyer)) ? 'twin' : 'near';
    const numbered = Boolean(first.number ?? second.number);
    const sameText = printA.figures === printB.figures || (numbered && similarity(printA, printB) >= 0.4);
    if (date && total && sameText) return 'twin';
  }
  if (!seller && !buyer) return undefined;
  // OCR may have misread one value of the three.
  if ((printA.scanned || printB.scanned) && [number, date, total].filter(Boolean).length === 2) return 'near';
  const days = first.date && second.date ? Math.abs(daysBetween(first.date.value, second.date.value)) : 0;
  return number && total && days <= REISSUE_DAYS ? 'twin' : undefined;
}

/** Undefined where either value is missing. */
function agree<Value>(a: Value | undefined, b: Value | undefined): boolean | undefined {
  return a === undefined || b === undefined ? undefined : a === b;
}

function sameTotal(
  { total: a }: PlacedPaper['record'],
  { total: b }: PlacedPaper['record'],
): boolean | undefined {
  if (!a || !b) return undefined;
  return (
    Math.abs(a.value.minor) === Math.abs(b.value.minor) &&
    comparableCurrencies(a.value.currency, b.value.currency)
  );
}

function sameParty(
  a: TextField | undefined,
  b: TextField | undefined,
  parties: Parties,
): boolean | undefined {
  if (!a || !b) return undefined;
  if (parties.named(a) === parties.named(b)) return true;
  const words = new Set(nameWords(a.value).filter((word) => word.length > 3));
  return nameWords(b.value).some((word) => words.has(word)) ? undefined : false;
}

function sidesOf(record: PlacedPaper['record']): (TextField | undefined)[] {
  return record.type === 'remittance' ? [record.payee, record.payer] : [record.seller, record.buyer];
}

function numberOf(record: PlacedPaper['record']): string | undefined {
  const key = referenceKey(record.number?.value);
  return key && scannedKey(key.replaceAll(' ', ''));
}

function quality({ record, document }: PlacedPaper): number {
  const fields = [record.number, record.date, record.total, ...sidesOf(record)].filter(Boolean).length;
  const typed = Number(!document.details.fingerprint.scanned);
  return (
    fields * 16 +
    typed * 8 +
    Number(!document.isMessage) * 4 +
    Number(!document.parentId) * 2 +
    Number(document.details.format === 'pdf')
  );
}
