import { sum } from '../../model/collections.js';
import { type Table, type TextRange, textAt } from '../../model/content.js';
import { findAmounts, looksLikeMoney, parseAmount, readDecimal } from '../../text/amounts.js';
import { findDates } from '../../text/dates.js';
import { type Line, shifted } from '../lines.js';
import { share } from '../tables/grid.js';
import { saysPaid } from './agreed.js';
import { ownDate } from './own-date.js';
import { bare, namesCheque, type PaymentFields, paymentFields } from './payment-fields.js';
import { type DraftRow, toTable } from './ranges.js';
import { LONGEST_LINE } from './runs.js';
import { MARKER } from './tokens.js';

/** An item of a list: its words, which may run over several lines, and the amount at its end or start. */
interface Item extends TextRange {
  words?: TextRange;
  amount: TextRange;
  /** What follows an amount that closes the item, such as the tax that it includes. */
  remark?: TextRange;
  total: boolean;
  /** Its first and last line, counted among those that have words. */
  first: number;
  last: number;
}

const FEWEST_ITEMS = 3;
const MOST_WRAPPED_LINES = 3;
const TOTAL = /^\W*(?:\p{L}+ )?(?:(?:sub)?totale?s?|totaal|summe|gesamt|cyfanswm)\b[^\d,]{0,25}$/iu;
/** A supplier may be called Total, but its line would not stand so far in. */
const INDENTED_TOTAL = /^\s{8,}(?:total|summe|cyfanswm)/i;
const BALANCE = /\b(?:balance|saldo|solde|gweddill)\b/i;
const REMARK =
  /(?<=\d[.,]\d\d(?: ?\p{Sc})?) {1,3}(?:\([^()]{1,60}\)|(?:incl?\.?|including|inkl\.|dont) .{1,40})$/iu;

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

function itemsOf(text: string, lines: readonly Line[]): Item[] {
  const items: Item[] = [];
  let opened: number | undefined;
  for (const [at, line] of lines.entries()) {
    if (MARKER.test(line.text)) opened = at;
    else if (opened !== undefined && (at - opened > MOST_WRAPPED_LINES || isHeading(lines[opened])))
      opened = undefined;
    const cut = REMARK.exec(line.text)?.index ?? line.text.length;
    const amount = amountOf(
      { ...line, text: line.text.slice(0, cut) },
      opened === at || namesCheque(line.text),
    );
    if (!amount) continue;
    const own =
      TOTAL.test(text.slice(line.start, amount.start)) ||
      (INDENTED_TOTAL.test(line.text) && !namesCheque(line.text)) ||
      (!/\p{L}/u.test(line.text) && opened === undefined);
    const first = own ? at : (opened ?? at);
    const head = lines[first] ?? line;
    const from = head.start + (MARKER.exec(head.text)?.[0].length ?? 0);
    const words = bare(
      text,
      amount.start === from ? { start: amount.end, end: line.end } : { start: from, end: amount.start },
    );
    const remark = amount.start === from ? undefined : bare(text, { start: line.start + cut, end: line.end });
    items.push({ start: head.start, end: line.end, words, amount, remark, total: own, first, last: at });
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
      (line.text.length < 50 && /^\d+\.\s\D+$/.test(line.text)))
  );
}

/** A bullet that stands left of the list's own belongs to the list around it. */
function leavesList(item: Item, list: Item[], lines: readonly Line[]): boolean {
  const [own, first] = [item, list[0]].map(
    (one) => one && /^\s*[-*+•]\s/.exec(lines[one.first]?.text ?? '')?.[0],
  );
  return !item.total && !!own && !!first && own.length + 1 < first.length;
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
    if (
      list &&
      between &&
      !leavesList(item, list, lines) &&
      !between.some((line) => isHeading(line) || line.text.startsWith('#'))
    )
      list.push(item);
    else if (!item.total) lists.push([item]);
  }
  return lists;
}

/** A last item with no mark or cheque of its own that equals the sum of the others is their total, in any language. */
function withTotal(text: string, list: Item[]): Item[] {
  const sizes = list.map(({ amount, total }) => {
    const written = parseAmount(textAt({ text }, amount));
    return total || !written ? 0 : Math.round(Number(readDecimal(written)) * 100);
  });
  const last = list.at(-1);
  const line = last ? textAt({ text }, last) : '';
  const adds =
    list.length > 2 && sum(sizes) === 2 * (sizes.at(-1) ?? 0) && !MARKER.test(line) && !namesCheque(line);
  return last &&
    adds &&
    (list.length > 3 || /^\s/.test(line) || MARKER.test(text.slice(list[0]?.start, list[0]?.end)))
    ? list.with(-1, { ...last, total: true })
    : list;
}

function tableOf(text: string, list: Item[], lines: readonly Line[]): Table | undefined {
  const items = list.filter(({ total }) => !total);
  const worded = (test: (words: string) => boolean): number =>
    share(items, ({ words }) => words && test(textAt({ text }, words)));
  const first = list[0]?.first ?? 0;
  const above = lines.slice(Math.max(0, first - 3), first).reverse();
  const heading = above.find((line) => isHeading(line) || line.text.length < 60);
  const says = saysPaid(heading?.text ?? '');
  const byCheque = worded(namesCheque) >= 0.5;
  const headed = says && (items.length > 1 || heading === above[0]);
  const paid = (byCheque || headed) && says !== false && worded((words) => BALANCE.test(words)) < 0.5;
  const agreed = paid ? ownDate(text, list[0]?.start ?? 0) : undefined;
  // Dated lines that were not taken for money are no list of amounts either.
  if (!paid && (items.length < FEWEST_ITEMS || worded((words) => findDates(words)[0]?.start === 0) > 0.5))
    return undefined;
  const rows = list.map((item): DraftRow => {
    if (!paid) return { ...item, cells: [item.words, item.amount, item.remark] };
    const {
      date = agreed,
      payee,
      purpose,
      cheque,
      rest,
    } = item.total || !item.words
      ? ({ purpose: item.words } as PaymentFields)
      : paymentFields(text, item.words);
    return {
      ...item,
      cells: [item.total ? undefined : date, payee, purpose, cheque, item.amount, rest, item.remark],
    };
  });
  const labels = paid ? ['Date', 'Payee', 'Description', 'Cheque no', 'Amount'] : ['Description', 'Amount'];
  return toTable(rows, { layout: 'list', headed: false, labels: { ...labels } });
}

/** Lists of undated amounts. Where they are payments, as in minutes, each takes the document's own date. */
export function listTables(text: string, lines: readonly Line[]): Table[] {
  const worded = lines.filter((line) => /\p{L}|\d[.,]\d/u.test(line.text));
  return listsOf(itemsOf(text, worded), worded).flatMap(
    (list) => tableOf(text, withTotal(text, list), worded) ?? [],
  );
}
