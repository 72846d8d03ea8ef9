import { confirm } from '../../../../../extract/fields.js';
import { groupBy, unique } from '../../../../../model/collections.js';
import { daysBetween } from '../../../../../model/dates.js';
import type { DateField } from '../../../../../model/records.js';
import { readDate } from '../../../../../text/dates.js';
import { daysOfCredit } from '../conventions.js';
import { GAP } from '../layout/lines.js';
import { confidenceOf, foldedOf, neighbour, phraseAt, provenance, textOf } from '../layout/spots.js';
import { anyOf, containing, exactly, wordCount } from '../layout/wording.js';
import type { Paper, PrintedDate } from '../paper.js';
import type { Reference } from './references.js';
import { type PaperType, TYPE_WORDS } from './type-words.js';

const DATE = anyOf('dated?, datum, fecha, data, dt, tarikh, dato');
const DUE = containing(`due, pay(?:able|ment)? (?:by|before|until), remit (?:by|until), echeance, date limite,
  (?:payer|regler|payable|reglement) (?:avant|au plus tard|pour)?(?: le)?, [a-z]*fallig[a-z]*, zahlbar [a-z\\d ]{0,30}bis,
  zahlungs (?:ziel|termin), bis (?:zum|spatestens), verval[a-z]*, betalen voor, vencimiento, scadenza,
  deadline, pay(?:able|ment)? on or before, last day (?:to pay|for payment|of payment), (?:debited|collected) on`);
const EARLY_PAYMENT = containing('skonto, escompte, discount');
/** These make a label another paper's or a period's, whatever else it says. */
const NOT_THIS_ONE =
  /\b(?:original|previous|last) (?!date)|\b(?:next|prochaine?|nachste[nrs]?|period[aeo]?|cycle)\b|zeitraum/;
const UNTIL = /^ ?(?:-|to|through|thru|till|until|bis(?: zum)?|au|al|tot|t\/m) ?$/;
/** A paper may be dated with the few days of an event. A longer stretch is a period of service. */
const LONGEST_EVENT = 4;
const ISSUED =
  containing(`issued?, tax point, tax date, billing date, bill date, inv (?:date|dt), doc(?:ument)? date,
  beleg datum, ausstellungs datum, ausgestellt, emission, emise? le, etablie? le, facturation, expedicion, emissione`);
const PLAIN = exactly(
  `${DATE}(?: ?[/&] ?(?:time|heure|uhrzeit|${DATE}))?, date and time, en date du, original date(?: / rev[a-z]*)?`,
);
const PLACE_AND_DAY = /^(?:fait a )?[a-z][a-z .'-]{1,30}(?:,| le| den|, (?:le|den|am|il|a))$|^le$/;
const SOMETHING_ELSE =
  containing(`[a-z]*liefer[a-z]*, [a-z]*leistung[a-z]*, deliver[a-z]*, ship[a-z]*, d[ie]spatch[a-z]*,
  livr[a-z]*, period[a-z]*, [a-z]*zeitraum, from, to, until, since, valid[a-z]*, gultig, expir[a-z]*, exp, print[a-z]*,
  prn, paid, payment, arriv[a-z]*, depart[a-z]*, check (?:in|out), start, end, birth, required, service, dates, bis, au,
  acomptes?, provisions?, versee?s?, reglee?s?, payee?s? le, [a-z]*anzahlung[a-z]*, abschlags[a-z]*,
  version, changes?, [a-z]+datum, [a-z]{3,} date, date (?:de|d|of) [a-z]+`);
const LATER = containing(
  'valid[a-z]*, expir[a-z]*, exp, until, before, by, from, return[a-z]*, redeem, bis, jusqu au',
);
const ON = /^[ ,/-]*(?:vom|du|of|dated?|on|issued(?: at| on)?|del|van|de fecha|en date du)?[ :]*$/;
const EXTRA: Partial<Record<PaperType, string>> = {
  delivery_note: anyOf('deliver[a-z]*, d[ie]spatch[a-z]*, ship[a-z]*, liefer, livraison'),
  remittance: anyOf('payment, paid, value, zahlungs?, paiement, virement, reglement'),
  receipt: anyOf('invoice, bill, payment, paid, sale, trans[a-z]*'),
  credit_note: anyOf('credit'),
  order: anyOf('p o'),
};
const OWN = new Map(
  TYPE_WORDS.map(([type, words]) => {
    const name = EXTRA[type] ? `(?:${words}|${EXTRA[type]})` : words;
    const before = `${DATE} (?:of |de la |de l'|de |du |d'|di )?${name}`;
    return [type, new RegExp(`(?<![a-z])(?:${name}[ .-]{0,2}${DATE}|${before})(?![a-z])`)];
  }),
);

/** The words that lead up to a date on its line, back to the last column gap or value. */
function labelBeside(date: PrintedDate): string {
  const before = date.line.folded.slice(0, date.from).replace(/[\s:.=]+$/, '');
  return before.split(GAP).at(-1) ?? '';
}

function labelAbove(date: PrintedDate): string {
  const alone = phraseAt(date.line, date.from)?.from === date.from;
  const above = alone ? neighbour(date, 'previous') : undefined;
  return above && !/\d/.test(above.text) && wordCount(above.text) <= 5 ? above.folded : '';
}

/** How plainly a label names the paper's own date: 0 for another date, nothing where it does not say. */
function weigh(label: string, type: PaperType, after = ''): number | 'due' | undefined {
  const tail = label.replace(/^.*\d\S*/, '').trim();
  if (DUE.test(tail) || (DUE.test(label) && /(?:bis|by|le)$/.test(tail)))
    return EARLY_PAYMENT.test(`${label} ${after}`) ? 0 : 'due';
  if (NOT_THIS_ONE.test(tail)) return 0;
  if (OWN.get(type)?.test(tail) || (ISSUED.test(tail) && type !== 'credit_note')) return 5;
  if (PLAIN.test(tail) || ISSUED.test(tail)) return 4;
  // Credit notes are often printed on the invoice form.
  if (type === 'credit_note' && OWN.get('invoice')?.test(tail)) return 2;
  if (SOMETHING_ELSE.test(tail)) return 0;
  return tail.endsWith('date') ? 3 : undefined;
}

/** A "Date" column with dates all the way down dates the rows and not the paper. */
function opensColumn(date: PrintedDate, byLine: Map<unknown, PrintedDate[]>): boolean {
  const below = neighbour(date, 'next');
  return below !== undefined && (byLine.get(below.line) ?? []).some(({ from }) => from === below.from);
}

/** Whether it is a period, or either end of one. */
function isInPeriod(date: PrintedDate, onLine: PrintedDate[]): boolean {
  const { since, readings } = date.written;
  if (since) return daysBetween(since, readings.ymd ?? since) > LONGEST_EVENT;
  const joins = (from?: PrintedDate, to?: PrintedDate): boolean =>
    from !== undefined && to !== undefined && UNTIL.test(date.line.folded.slice(from.to, to.from));
  const at = onLine.indexOf(date);
  return joins(onLine[at - 1], date) || joins(date, onLine[at + 1]);
}

/** `16/03/24` and `03/24/2016` on one slip are the same day, though under two orders. */
function commonDay(dates: PrintedDate[]): string | undefined {
  const days = dates.map(({ written }) => Object.values(written.readings));
  const [day, rival] = unique(days[0] ?? []).filter((one) => one && days.every((own) => own.includes(one)));
  return rival ? undefined : day;
}

export interface Dating {
  date?: DateField;
  due?: DateField;
}

function settle(paper: Paper, name: string, weighed: [PrintedDate, number][]): DateField | undefined {
  const top = Math.max(...weighed.map(([, weight]) => weight));
  const plainest = weighed.filter(([, weight]) => weight === top).map(([date]) => date);
  const first = plainest[0];
  if (!first) return undefined;
  const common = plainest.length > 1 ? commonDay(plainest) : undefined;
  const read = (date: PrintedDate): string | undefined =>
    (plainest.includes(date) ? common : undefined) ?? readDate(date.written, paper.dateOrder);
  const value = read(first);
  const leftOut = (cause: string): undefined =>
    void paper.warnings.push(`The ${name} was left out: ${cause}.`);
  if (!value) return leftOut(`nothing shows whether "${textOf(first)}" has the day or the month first`);
  const rival = plainest.find((date) => read(date) !== value);
  const outvoted = plainest.filter((date) => read(date) === value).length * 2 > plainest.length;
  // Of two dates under plain labels, the one in the heading is the paper's.
  const heads = rival && top >= 3 && !first.line.ocr && rival.line.index - first.line.index > 8;
  if (rival && !outvoted && !heads) return leftOut(`it could be "${textOf(first)}" or "${textOf(rival)}"`);
  const labelled = weighed.filter(([date, weight]) => weight >= 3 && read(date) === value);
  const repeated = !rival && new Set(labelled.map(([date]) => date.line)).size > 1;
  if (!repeated && confidenceOf(first) < 0.3) return leftOut(`OCR was unsure of "${textOf(first)}"`);
  const { since } = first.written;
  const days = since ? { value: since, through: value } : { value };
  return { kind: 'date', ...days, ...provenance(first, repeated ? ['repeated'] : []) };
}

/** `own` holds the places where the paper gives its own number, which its date often follows. */
export function findDating(paper: Paper, type: PaperType, own: Reference[], others: Reference[]): Dating {
  const byLine = groupBy(paper.dates, (date) => date.line);
  const [issued, due]: [[PrintedDate, number][], [PrintedDate, number][]] = [[], []];
  const firstLine = paper.lines[0];
  for (const date of paper.dates) {
    const { line } = date;
    const follows = ({ value }: Reference): boolean => {
      if (value.line === line)
        return value.to <= date.from && ON.test(foldedOf({ line, from: value.to, to: date.from }));
      const rest = value.line.folded.slice(value.to);
      return value.line === line.previous && date.from === 0 && /[a-z]/.test(rest) && ON.test(rest);
    };
    const samePhrase = ({ value }: Reference): boolean =>
      phraseAt(value.line, value.from) === phraseAt(line, date.from);
    const beside = labelBeside(date);
    const inRange =
      isInPeriod(date, byLine.get(line) ?? []) ||
      /^ ?(?:-|to|bis|au) ?\d{1,2}[./]\d/.test(line.folded.slice(date.to)) ||
      (/\d ?-$/.test(beside) && !own.some(follows));
    const [besideWeight, above] = [
      weigh(beside, type, line.folded.slice(date.to).split(/[.,;] | {2}/)[0]),
      labelAbove(date),
    ];
    const aboveWeight = opensColumn(date, byLine) && PLAIN.test(above) ? 0 : weigh(above, type);
    // In a row of values under a row of labels, the phrase to the left is another value.
    let weight = besideWeight === 0 && aboveWeight ? aboveWeight : (besideWeight ?? aboveWeight);
    if (besideWeight === 0 && /:\s*$/.test(line.text.slice(0, date.from))) weight = 0;
    if (besideWeight === undefined && weight === 4) weight = 3;
    if (others.some((other) => follows(other) && samePhrase(other))) weight = 0;
    else if (own.some(follows) && (weight === undefined || own.some(samePhrase))) weight = 5;
    if (weight === undefined) {
      const inHead = line.page === firstLine?.page && line.index - (firstLine?.index ?? 0) < 30;
      const timed = /^\W{0,6}\d\d?[:.h]\d\d|\d:\d\d(?: ?[ap]m)?$/.test(line.folded.slice(date.to) || beside);
      const alone = phraseAt(line, date.from)?.from === date.from && line.phrases.length <= 3;
      if (PLACE_AND_DAY.test(beside) || (type === 'receipt' && timed)) weight = 2;
      else if (type === 'receipt' || (inHead && alone)) weight = 1;
      else if (line.ocr && paper.dates.length === 1 && wordCount(beside) <= 2) weight = 0.5;
    }
    // A till prints few dates but the sale's, whatever it calls it.
    if (weight === 0 && type === 'receipt' && !LATER.test(line.folded)) weight = 0.5;
    if (weight === 'due') due.push([date, 4]);
    else if (weight && !inRange) issued.push([date, weight]);
  }
  const dating = { date: settle(paper, 'date', issued), due: settle(paper, 'due date', due) };
  if (!dating.date || !dating.due) return dating;
  const terms = daysOfCredit(paper.lines.map(({ folded }) => folded).join('\n'));
  if (terms.has(daysBetween(dating.date.value, dating.due.value)))
    for (const field of [dating.date, dating.due]) confirm(field, 'sums');
  if (dating.due.value >= dating.date.value) return dating;
  paper.warnings.push(
    `The due date ${dating.due.value} was left out: it lies before the date ${dating.date.value}.`,
  );
  return { date: dating.date };
}
