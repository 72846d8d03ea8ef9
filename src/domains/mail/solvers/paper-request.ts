import { compareText, groupBy, sum, unique } from '../../../model/collections.js';
import type { IsoDate } from '../../../model/dates.js';
import { decimalsOf } from '../../../model/money.js';
import { sumsNamed } from '../../../tasks/solvers/mail-words.js';
import { fold, foldWords } from '../../../text/folding.js';
import { nameWords } from '../../../text/legal-forms.js';
import { MONTH_WORDS, monthNames } from '../../../text/months.js';
import type { TradeRecord, TradeType } from '../../books/records.js';

/** A paper on file. One stands for its copies. */
export interface FiledPaper {
  document: string;
  knownAt: IsoDate;
  /** The other firm, as the paper names it. */
  party?: string;
  record: TradeRecord;
}

export interface Request {
  day: IsoDate;
  /** The sentences that ask. */
  question: string;
  /** Its sender, subject and body. */
  text: string;
}

/** Documents to attach, or a figure in hundredths with the documents that it comes from. */
export interface Answer {
  documents: string[];
  amount?: number;
}

const TYPES: [TradeType, RegExp][] = [
  ['credit_note', /\b(credit (note|memo)s?|avoirs?|gutschrift(en)?)\b/],
  ['delivery_note', /\b(delivery notes?|proofs? of delivery|bons? de livraison|lieferscheine?)\b/],
  ['invoice', /\b(invoices?|bills?|factures?|rechnung(en)?)\b/],
  ['order', /\b(orders?|commandes?|bestellung(en)?)\b/],
  ['quote', /\b(quot(e|ation)s?|devis|angebote?)\b/],
  ['receipt', /\b(receipts?|quittung(en)?)\b/],
];
const WANTS_FIGURE = /\b(how much|what (is|was|were|did|do|does)|combien|quel est|wie (hoch|viel))\b/;
const FIELDS: ['subtotal' | 'tax' | 'total', RegExp][] = [
  ['subtotal', /\b((before|without|excluding) (vat|tax)|net|ht|netto)\b/],
  ['total', /\b((including|with) (vat|tax)|gross|ttc|brutto)\b/],
  ['tax', /\b(vat|tax|tva|mwst)\b/],
  ['total', /\b(total|come to|amount|montant|betrag)\b/],
];
const LATEST = /\b(latest|last (?!month|year|week)|most recent|derniere?|letzten?)/;
const EVERY = /\b(all|every|toutes|tous|alle)\b/;
const FULL_MONTHS = ['en', 'fr', 'de'].flatMap((language) => monthNames(language).map(fold));
// "May" is a month only where it follows a word that leads to one.
const MONTH = new RegExp(
  `\\b(?:in|for|from|of|your|our|the|dated|vom|von|im|fur|aus|de|d|du|en) (${FULL_MONTHS.join('|')})\\b(?: (\\d{4}))?`,
);
const LONGEST_NUMBER = 5;

const folded = (text = ''): string => foldWords(text).join('');

/** Finds the papers that a request means: by number, by a paper that they cite, or by firm and month or sum. */
export function paperFinder(papers: readonly FiledPaper[]): (request: Request) => Answer | undefined {
  const byNumber = groupBy(papers, ({ record }) => folded(record.number?.value) || undefined);
  const citing = groupBy(
    papers.flatMap((paper) => citations(paper).map((number) => ({ number, paper }))),
    ({ number }) => number,
  );
  const byParty = groupBy(papers, ({ party }) => party && nameWords(party).join(''));
  const related = (paper: FiledPaper): FiledPaper[] => [
    ...citations(paper).flatMap((number) => byNumber.get(number) ?? []),
    ...(citing.get(folded(paper.record.number?.value)) ?? []).map((found) => found.paper),
  ];

  return (request) => {
    const question = foldWords(request.question).join(' ');
    const [wanted] = TYPES.map(([type, words]) => ({ type, at: question.search(words) }))
      .filter(({ at }) => at >= 0)
      .sort((a, b) => a.at - b.at);
    if (!wanted) return undefined;
    const fits = ({ record, knownAt }: FiledPaper): boolean =>
      record.type === wanted.type && knownAt <= request.day;
    const phrases = phrasesOf(request.text);
    const numbers = phrases.filter(
      (phrase) => /\d/.test(phrase) && phrase.length >= 4 && byNumber.has(phrase),
    );
    const found =
      numbers.length > 0
        ? numbers.map((number) => nearest(byNumber.get(number) ?? [], related, fits))
        : described(phrases.flatMap((phrase) => byParty.get(phrase) ?? []).filter(fits), question, request);
    if (found.length === 0 || found.some((rivals) => rivals.length !== 1)) return undefined;
    return answerFrom(unique(found.flat()), question);
  };
}

function citations({ record }: FiledPaper): string[] {
  return [record.orderNumber, record.deliveryNumber, record.invoiceNumber].flatMap(
    (field) => folded(field?.value) || [],
  );
}

/** Runs of words without their spaces, so that a number or a name is found however it is punctuated. */
function phrasesOf(text: string): string[] {
  const words = foldWords(text).filter((word) => word !== 'and');
  return unique(
    words.flatMap((_, start) =>
      Array.from({ length: LONGEST_NUMBER }, (_, more) => words.slice(start, start + more + 1).join('')),
    ),
  );
}

/** The fitting papers that are fewest citations away, two at most. */
function nearest(
  named: FiledPaper[],
  related: (paper: FiledPaper) => FiledPaper[],
  fits: (paper: FiledPaper) => boolean,
): FiledPaper[] {
  const once = named.flatMap(related);
  const rings = [named, once, once.flatMap(related)].map((ring) => unique(ring.filter(fits)));
  return rings.find((ring) => ring.length > 0) ?? [];
}

/** For each paper that is asked for, all that could be meant. */
function described(papers: FiledPaper[], question: string, request: Request): FiledPaper[][] {
  const { day, text } = request;
  if (unique(papers.map(({ party = '' }) => nameWords(party).join(''))).length !== 1) return [];
  const dateOf = (paper: FiledPaper): IsoDate => paper.record.date?.value ?? paper.knownAt;
  // Outside the question, a figure that fits no paper may be a day such as 17.03.
  const fitsAPaper = (minor: number): boolean =>
    papers.some(({ record }) => record.total?.value.minor === minor);
  const asked = sumsNamed(request.question);
  const sums = sumsNamed(text).filter((minor) => asked.includes(minor) || fitsAPaper(minor));
  if (sums.length > 0)
    return sums.map((minor) => papers.filter(({ record }) => record.total?.value.minor === minor));
  const [, name, year] = MONTH.exec(question) ?? [];
  if (name) {
    const month = String(MONTH_WORDS.get(name)).padStart(2, '0');
    const lastSuch = Number(day.slice(0, 4)) - Number(month > day.slice(5, 7));
    const inMonth = papers.filter((paper) => dateOf(paper).startsWith(`${year ?? lastSuch}-${month}`));
    return EVERY.test(question) ? inMonth.map((paper) => [paper]) : [inMonth];
  }
  const newest = papers.map(dateOf).sort(compareText).at(-1);
  return LATEST.test(question) ? [papers.filter((paper) => dateOf(paper) === newest)] : [];
}

function answerFrom(papers: FiledPaper[], question: string): Answer | undefined {
  const documents = papers.map(({ document }) => document);
  if (!WANTS_FIGURE.test(question)) return { documents };
  const field = FIELDS.find(([, words]) => words.test(question))?.[0];
  const sums = papers.flatMap(({ record }) => (field && record[field]?.value) || []);
  const addable =
    sums.length === papers.length &&
    sums.every(({ currency }) => currency === sums[0]?.currency && decimalsOf(currency) === 2);
  return addable ? { documents, amount: Math.abs(sum(sums.map(({ minor }) => minor))) } : undefined;
}
