import { type Table, type TextRange, textAt } from '../../model/content.js';
import { type Line, shifted } from '../books/lines.js';
import { share } from '../tables/grid.js';
import { fold } from '../tables/labels.js';
import { findAmounts, looksLikeMoney } from '../values/amounts.js';
import { findDates } from '../values/dates.js';
import { type DraftRow, toTable, trimmed } from './ranges.js';
import { LONGEST_LINE } from './runs.js';
import { MARKER } from './tokens.js';

/** An item of a list: its words, which may run over several lines, and the amount at its end or start. */
interface Item extends TextRange {
  words?: TextRange;
  amount: TextRange;
  total: boolean;
  /** Its first and last line, counted among those that have words. */
  first: number;
  last: number;
}

const FEWEST_ITEMS = 3;
const MOST_WRAPPED_LINES = 3;
const HEAD_CHARACTERS = 1200;
const PAYMENTS =
  /\b(?:payments?|paid|to pay|payables?|cheques?|checks|warrants|disbursements|expenditures?|expenses|bills|paiements?|reglements?|depenses|zahlungen|ausgaben|betalingen|uitgaven|pagos|pagamenti|talu|taliadau)\b/;
const RECEIPTS =
  /\b(?:receipts|received|income|balances?|unpresented|outstanding|budget|recettes|einnahmen|eingange?|derbyniadau)\b/;
const CHEQUE =
  /(?<!\p{L})\(?(?:ch[eè]que|chq|check|chk|scheck|siec|voucher|warrant|ref)\.?\s*(?:(?:no|nr|n°|number|rhif)\.?|#)?:?\s*(\d{3,10})\b\)?/dgiu;
const TOTAL = /^\W*(?:\p{L}+ )?(?:(?:sub)?totale?s?|totaal|summe|gesamt|cyfanswm)\b[^\d,]{0,25}$/iu;
const BALANCE = /\b(?:balance|saldo|solde|gweddill)\b/i;

/** The amount that closes a line and is set off from its words, or that opens an item of a list. */
function amountOf(line: Line, inItem: boolean): TextRange | undefined {
  if (line.text.length > LONGEST_LINE) return undefined;
  const amounts = findAmounts(line.text).filter(looksLikeMoney);
  const [first, last] = [amounts[0], amounts.at(-1)];
  if (!first || !last) return undefined;
  const before = line.text.slice(0, last.start);
  const setOff =
    /(?:\s\s|\t|\s[-–—=]\s|[:,]\s|\.{3}\s?|\*)$/.test(before.slice(-4)) || inItem || TOTAL.test(before);
  // In `Cheque 104 250.00` the space groups no thousands.
  const runsOn = /^\d+ \d/.test(textAt(line, last)) && /\S $/.test(before);
  if (/^\**$/.test(line.text.slice(last.end)) && setOff && !runsOn) return shifted(last, line.start);
  const opens = amounts.length === 1 && first.start === MARKER.exec(line.text)?.[0].length;
  return opens ? shifted(first, line.start) : undefined;
}

/** The words at a range without the dashes, commas and dots that set them off. */
function bare(text: string, range: TextRange): TextRange | undefined {
  const words = textAt({ text }, range);
  const lead = /^[\s,:;*–—-]*/.exec(words)?.[0].length ?? 0;
  let end = words.length;
  while (end > lead && (/[\s,:;=*…–—-]/.test(words.charAt(end - 1)) || words.startsWith('..', end - 2)))
    end--;
  return trimmed(text, shifted({ start: lead, end }, range.start));
}

function itemsOf(text: string, lines: readonly Line[]): Item[] {
  const items: Item[] = [];
  let opened: number | undefined;
  for (const [at, line] of lines.entries()) {
    if (MARKER.test(line.text)) opened = at;
    else if (opened !== undefined && (at - opened > MOST_WRAPPED_LINES || isHeading(lines[opened])))
      opened = undefined;
    const amount = amountOf(line, opened === at || line.text.search(CHEQUE) >= 0);
    if (!amount) continue;
    const own =
      TOTAL.test(text.slice(line.start, amount.start)) || (!/\p{L}/u.test(line.text) && opened === undefined);
    const first = own ? at : (opened ?? at);
    const head = lines[first] ?? line;
    const from = head.start + (MARKER.exec(head.text)?.[0].length ?? 0);
    const words = bare(
      text,
      amount.start === from ? { start: amount.end, end: line.end } : { start: from, end: amount.start },
    );
    items.push({ start: head.start, end: line.end, words, amount, total: own, first, last: at });
    opened = undefined;
  }
  return items;
}

/** A numbered heading such as `9. ACCOUNTS FOR PAYMENT`, or a line that introduces a list. */
function isHeading(line: Line | undefined): boolean {
  return (
    line !== undefined &&
    (line.text.endsWith(':') ||
      (!/\p{Ll}/u.test(line.text) && /\p{Lu}{4}/u.test(line.text)) ||
      (line.text.length < 50 && /^\d+\.\s/.test(line.text)))
  );
}

function listsOf(items: Item[], lines: readonly Line[]): Item[][] {
  const lists: Item[][] = [];
  for (const item of items) {
    const list = lists.at(-1);
    const last = list?.at(-1);
    const between =
      last && item.first - last.last <= MOST_WRAPPED_LINES
        ? lines.slice(last.last + 1, item.first)
        : undefined;
    if (list && between && !between.some((line) => isHeading(line) || line.text.startsWith('#')))
      list.push(item);
    else if (!item.total) lists.push([item]);
  }
  return lists;
}

/** Payee, purpose and cheque number. The payee ends at the first comma, dash or wide gap. */
function fieldsOf(text: string, words: TextRange | undefined): (TextRange | undefined)[] {
  if (!words) return [];
  const cheque = [...textAt({ text }, words).matchAll(CHEQUE)].at(-1);
  const [from = 0, to = 0] = cheque?.indices?.[1] ?? [];
  const [before, after] = cheque
    ? [
        bare(text, { ...words, end: words.start + cheque.index }),
        bare(text, { ...words, start: words.start + cheque.index + cheque[0].length }),
      ]
    : [words];
  const main = before ?? after;
  const cut =
    main &&
    /,\s(?!(?:Inc|Ltd|LLC|LLP)\b)|\s[-–—]\s|:\s|[ \t]{2}|\t|\s(?=\()|\sfor\s/.exec(textAt({ text }, main));
  const [payee, purpose] =
    main && cut
      ? [
          bare(text, { ...main, end: main.start + cut.index }),
          bare(text, { ...main, start: main.start + cut.index }),
        ]
      : [main];
  return [payee, purpose, cheque && shifted({ start: from, end: to }, words.start), before && after];
}

/** The day that the head of minutes or a report gives for itself. */
function ownDate(text: string): TextRange | undefined {
  const [first] = findDates(text.slice(0, HEAD_CHARACTERS));
  return first && { start: first.start, end: first.end };
}

function tableOf(text: string, list: Item[], lines: readonly Line[]): Table | undefined {
  const items = list.filter(({ total }) => !total);
  const worded = (test: (words: string) => boolean): number =>
    share(items, ({ words }) => words && test(textAt({ text }, words)));
  const first = list[0]?.first ?? 0;
  const above = lines.slice(Math.max(0, first - 3), first).reverse();
  const heading = above.find((line) => isHeading(line) || line.text.length < 60);
  const says = fold(heading?.text ?? '');
  const byCheque = worded((words) => words.search(CHEQUE) >= 0) >= 0.5;
  const headed = PAYMENTS.test(says) && (items.length > 1 || heading === above[0]);
  const paid = (byCheque || headed) && !RECEIPTS.test(says) && worded((words) => BALANCE.test(words)) < 0.5;
  const date = paid ? ownDate(text) : undefined;
  if (!paid && items.length < FEWEST_ITEMS) return undefined;
  const rows = list.map((item): DraftRow => {
    if (!paid) return { ...item, cells: [item.words, item.amount] };
    const [payee, purpose, cheque, rest] = item.total ? [undefined, item.words] : fieldsOf(text, item.words);
    return { ...item, cells: [item.total ? undefined : date, payee, purpose, cheque, item.amount, rest] };
  });
  const labels = paid ? ['Date', 'Payee', 'Description', 'Cheque no', 'Amount'] : ['Description', 'Amount'];
  return toTable(rows, { layout: 'list', headed: false, labels: { ...labels } });
}

/** Lists of undated amounts. Where they are payments, as in minutes, each takes the document's own date. */
export function listTables(text: string, lines: readonly Line[]): Table[] {
  const worded = lines.filter((line) => /\p{L}|\d[.,]\d/u.test(line.text));
  return listsOf(itemsOf(text, worded), worded).flatMap((list) => tableOf(text, list, worded) ?? []);
}
