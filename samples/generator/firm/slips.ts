import { groupBy, sum } from '../../../src/model/collections.js';
import { byDate, dayOf, monthOf, pad, workday } from '../business/calendar.js';
import type { Entry } from '../business/ledger.js';
import { nth, Random } from '../random.js';
import { COMPANY } from './company.js';

type Line = Entry['lines'][number];

/** What the bookkeeper got wrong, and the lines that put it right. */
interface Slip {
  wrong: Entry;
  repair: Line[];
  /** The wrong entry stands beside the right one. */
  extra?: true;
}

const SLIPS_A_MONTH = 3;
const { control, chart } = COMPANY;

const isBody = ({ account, party }: Line): boolean => !party && account >= '4000';
const isTax = ({ account }: Line): boolean => account === control.inputTax || account === control.outputTax;
const reversed = ({ clearing: _code, clearedOn: _day, ...line }: Line): Line => ({
  ...line,
  amount: -line.amount,
});
const worded = (lines: Line[], text: string): Line[] => lines.map((line) => ({ ...line, text }));

/** One line went to a neighbour in the chart. */
function wrongAccount(entry: Entry, random: Random): Slip | undefined {
  const right = entry.lines.find(isBody);
  if (!right) return undefined;
  const neighbours = Object.keys(chart).filter(
    (code) =>
      code[0] === right.account[0] &&
      !/^\d(?:09|9)|^70/.test(code) &&
      entry.lines.every(({ account }) => account !== code),
  );
  if (neighbours.length === 0) return undefined;
  const wrong = { ...right, account: random.pick(neighbours) };
  return {
    wrong: { ...entry, lines: entry.lines.map((line) => (line === right ? wrong : line)) },
    repair: worded([right, reversed(wrong)], `Reclassify ${entry.reference}`),
  };
}

/** The gross amount went to the cost or the sale. */
function taxLeftIn(entry: Entry): Slip | undefined {
  const [right, tax] = [entry.lines.find(isBody), entry.lines.find(isTax)];
  if (!right || !tax || entry.lines.filter(isBody).length > 1) return undefined;
  const wrong = { ...right, amount: sum([right.amount, tax.amount]) };
  const lines = entry.lines.filter((line) => line !== tax).map((line) => (line === right ? wrong : line));
  return {
    wrong: { ...entry, lines },
    repair: worded([reversed(wrong), right, tax], `Split out VAT on ${entry.reference}`),
  };
}

function postedTwice({ paper: _paper, ...entry }: Entry, random: Random): Slip | undefined {
  const date = workday(entry.date, random.int(2, 8));
  if (entry.journal !== 'purchases' || monthOf(date) !== monthOf(entry.date)) return undefined;
  const repair = entry.lines.map(reversed);
  return {
    wrong: { ...entry, date, lines: repair.map(reversed) },
    repair: worded(repair, `Reverse ${entry.reference}, posted twice`),
    extra: true,
  };
}

const KINDS = [wrongAccount, postedTwice, wrongAccount, taxLeftIn];

/** A few invoices a month are booked wrongly, and put right when the month is reviewed in the next. */
export function withSlips(ledger: Entry[]): Entry[] {
  const invoices = ledger.filter(({ paper }) => paper?.includes('-invoice-'));
  const replaced = new Set<Entry>();
  const added: Entry[] = [];
  for (const [month, entries] of groupBy(invoices, ({ date }) => monthOf(date))) {
    if (month < 3 || month > 11) continue;
    const draw = ({ paper }: Entry): number => new Random(`slip ${paper}`).next();
    let made = 0;
    for (const entry of entries.toSorted((a, b) => draw(a) - draw(b))) {
      const random = new Random(`slip kind ${entry.paper}`);
      const slip = made < SLIPS_A_MONTH ? nth(KINDS, month + made)(entry, random) : undefined;
      if (!slip) continue;
      const reference = `ADJ${pad(month)}${++made}`;
      const date = workday(dayOf(month + 1, random.int(4, 12)));
      if (!slip.extra) replaced.add(entry);
      added.push(
        { ...slip.wrong, correctedBy: reference },
        { journal: 'general', date, reference, lines: slip.repair },
      );
    }
  }
  // A wrong entry keeps its place, so that its position in the day tells nothing.
  const inPlace = new Map(added.flatMap((entry) => (entry.paper ? [[entry.paper, entry] as const] : [])));
  return [
    ...ledger.map((entry) => (replaced.has(entry) ? (inPlace.get(entry.paper ?? '') ?? entry) : entry)),
    ...added.filter(({ paper }) => !paper),
  ].sort(byDate);
}
