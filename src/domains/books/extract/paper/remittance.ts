import { groupBy, sum } from '../../../../model/collections.js';
import { formatMoney } from '../../../../model/money.js';
import type { RemittanceRecord } from '../../records.js';
import type { LineSpan, PaperLine } from './layout/lines.js';
import { phraseInColumn, textField } from './layout/spots.js';
import { containing } from './layout/wording.js';
import { type Figure, moneyField } from './money/figures.js';
import { SUMMING_ROLES } from './money/labels.js';
import type { Paper } from './paper.js';

const NUMBER_HEADING =
  containing(`invoice(?! (?:date|amount|total|value)), your ref(?:erence)?, facture, votre ref[a-z]*,
  rechnung, rechnungs (?:nr|nummer), ihre? (?:beleg|ref[a-z]*), factuur(?:nummer)?, factura, fattura`);
const CREDIT = containing('credit(?: note)?, avoir, gutschrift');
const PAID = containing('paid, payment, remitted, regle, paye, verse, virement, zahl[a-z]*, uberw[a-z]*');

interface Row {
  number: LineSpan;
  /** The row's last amount: what was paid, after any discount. */
  figure: Figure;
  minor: number;
}

function numberOn(
  paper: Paper,
  line: PaperLine,
  taken: LineSpan[],
  heading: LineSpan | undefined,
): LineSpan | undefined {
  const busy = [...taken, ...paper.dates.filter((date) => date.line === line)];
  const tokens = [...line.text.matchAll(/(?:\b[A-Z]{2,3} )?[\p{L}\d][\p{L}\d/_.-]*[\p{L}\d]/gu)]
    .map((match) => ({ line, from: match.index, to: match.index + match[0].length, text: match[0] }))
    .filter(
      ({ from, to, text }) =>
        /\d/.test(text) && text.length >= 3 && !busy.some((spot) => spot.from < to && from < spot.to),
    );
  const column = heading && phraseInColumn(line, heading);
  return tokens.find(({ from }) => column && from >= column.from && from < column.to) ?? tokens[0];
}

/** The invoices that a payment settles, confirmed where they add up to it. */
export function findRemitted(paper: Paper, figures: Figure[]): Pick<RemittanceRecord, 'total' | 'lines'> {
  const heading = paper.lines
    .filter(({ text, phrases }) => phrases.length > 1 && !/\d/.test(text))
    .flatMap(({ phrases }) => phrases)
    .find(({ folded }) => NUMBER_HEADING.test(folded) && !/\b(?:date|montant)\b/.test(folded));
  const rows: Row[] = [];
  const totals: Figure[] = [];
  for (const [line, onLine] of groupBy(figures, (figure) => figure.line)) {
    const figure = onLine.at(-1);
    if (!figure) continue;
    const sums = onLine.some(
      ({ role, headed, plain }) =>
        !headed && plain && (SUMMING_ROLES.has(role) || role === 'settled' || role === 'tendered'),
    );
    const inTable = !sums && line.index > (heading?.line.index ?? -1) && line.phrases.length > 1;
    const number = inTable ? numberOn(paper, line, onLine, heading) : undefined;
    if (number)
      rows.push({ number, figure, minor: CREDIT.test(line.folded) ? -Math.abs(figure.minor) : figure.minor });
    else if (sums || SUMMING_ROLES.has(figure.role) || PAID.test(line.folded)) totals.push(figure);
  }
  const listed = sum(rows.map(({ minor }) => minor));
  const tied = rows.length > 0 ? totals.findLast(({ minor }) => minor === listed) : undefined;
  const total = tied ?? (new Set(totals.map(({ minor }) => minor)).size === 1 ? totals[0] : undefined);
  if (total && rows.length > 0 && !tied) {
    const [lines, paid] = [listed, total.minor].map((minor) =>
      formatMoney({ minor, currency: paper.currency }),
    );
    paper.warnings.push(`The remittance's lines add up to ${lines}, not to its total ${paid}.`);
  }
  return {
    total: total && moneyField(total, tied ? ['sums'] : []),
    lines: rows.map(({ number, figure, minor }) => ({
      number: textField(number),
      amount: moneyField({ ...figure, minor }, tied ? ['sums'] : []),
    })),
  };
}
