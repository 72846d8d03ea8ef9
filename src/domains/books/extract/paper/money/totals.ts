import { sum } from '../../../../../model/collections.js';
import type { MoneyField, Witness } from '../../../../../model/records.js';
import type { TradeRecord } from '../../../records.js';
import type { Paper } from '../paper.js';
import { type Candidate, chooseTotal, type TotalClues } from './choice.js';
import { decimalOf, type Figure, moneyField, printed, size } from './figures.js';
import { findItems } from './items.js';
import type { Role } from './labels.js';
import { findTaxRows, taxLine, taxOf } from './tax-lines.js';
import { amountTaken, findTies, settles } from './ties.js';

export type Totals = Pick<TradeRecord, 'subtotal' | 'tax' | 'total' | 'payable' | 'lines' | 'taxes'>;

function addedUp(figures: Figure[], confirmedBy: Witness[]): MoneyField | undefined {
  const [first] = figures;
  if (!first || figures.length === 1) return first && moneyField(first, confirmedBy);
  return {
    kind: 'money',
    value: { minor: sum(figures.map(({ minor }) => minor)), currency: first.currency },
    confirmedBy,
  };
}

/** The one value that plain labels give to a role. */
function onlyValue(figures: Figure[], role: Role): Figure | undefined {
  const labelled = figures.filter((figure) => figure.role === role && figure.plain);
  const beside = labelled.filter(({ headed }) => !headed);
  const chosen = beside.length > 0 ? beside : labelled;
  return new Set(chosen.map(size)).size === 1 ? chosen[0] : undefined;
}

/** Where commission comes off a gross amount, the gross is the subtotal, whether or not tax then follows. */
function grossBefore(net: MoneyField, figures: Figure[]): MoneyField | undefined {
  const commission = figures.findLast(
    ({ role, minor, line }) => role === 'adjustment' && minor && /\bcomm(?:ission)?\b/.test(line.folded),
  );
  const amount = commission && Math.abs(net.value.minor) + size(commission);
  const gross = figures.findLast((figure) => figure.role && size(figure) === amount);
  return gross && moneyField(gross, ['sums']);
}

function netAndTax(
  paper: Paper,
  { figures, ties, itemSum }: TotalClues,
  total?: Candidate,
): Pick<Totals, 'subtotal' | 'tax'> {
  let tie = total?.tie;
  // Rounding comes after the tax, so the tax is in the tie before it.
  if (tie?.start && tie.steps.every(({ role }) => role === 'rounding')) {
    const rounded = size(tie.start);
    tie = ties.find(({ result }) => size(result) === rounded);
  }
  if (tie?.taxes.length) {
    const added = sum(tie.taxes.map(size));
    const named = (role: Role, value: number): Figure | undefined =>
      figures.findLast((figure) => figure.role === role && size(figure) === value);
    const net = named('net', size(tie.result) - added) ?? tie.start;
    const tax = named('tax', added);
    return { subtotal: net && moneyField(net, ['sums']), tax: addedUp(tax ? [tax] : tie.taxes, ['sums']) };
  }
  const [net, tax] = [tie?.start ?? onlyValue(figures, 'net'), onlyValue(figures, 'tax')];
  const untaxed =
    net && total && tax?.minor === 0 && size(net) === size(total.figure) && net !== total.figure;
  const listed = net && itemSum && size(net) === size(itemSum);
  if (untaxed && !total.witnesses.includes('sums')) total.witnesses.unshift('sums');
  if (net && tax?.minor && total && !tie && size(net) !== size(total.figure)) {
    paper.warnings.push(
      `The net amount ${printed(net)} and the tax ${printed(tax)} do not add up to the total ${printed(total.figure)}.`,
    );
    if (!amountTaken(figures)?.withChange) total.witnesses = [];
    return { subtotal: listed ? moneyField(net, ['sums']) : undefined };
  }
  // A till's "subtotal" may include the tax, and is then no net amount.
  const inclusive = net && tax?.minor && total && size(net) === size(total.figure);
  return {
    subtotal: net && !inclusive ? moneyField(net, tie || untaxed || listed ? ['sums'] : []) : undefined,
    tax:
      tax && (!total || size(tax) < size(total.figure))
        ? moneyField(tax, untaxed ? ['sums'] : [])
        : undefined,
  };
}

export function findTotals(paper: Paper, all: Figure[]): Totals {
  const { items, addUpTo } = findItems(paper, all);
  const itemLines = new Set(items.filter(({ multiplies }) => multiplies || addUpTo).map(({ line }) => line));
  const figures = all.filter(({ line }) => !itemLines.has(line));
  const taxRows = findTaxRows(paper, figures);
  const percents = [...paper.numbers.values()].flat().filter(({ percent }) => percent);
  const rates = [...new Set(percents.map((number) => Number(decimalOf(paper, number))))].slice(0, 12);
  const evidence = { figures, ties: findTies(figures, taxRows, rates), itemSum: addUpTo };
  const total = chooseTotal(paper, evidence);
  const { subtotal: net, tax } = netAndTax(paper, evidence, total);
  const subtotal = net && (grossBefore(net, figures) ?? net);
  const due = figures.findLast(({ role, plain }) => role === 'payable' && plain);
  const dueTies = due && evidence.ties.some((tie) => tie.result === due && settles(tie));
  const payable =
    due && (total ? size(due) !== size(total.figure) && (dueTies || !due.line.ocr) : dueTies)
      ? due
      : undefined;
  const taxTies =
    tax?.confirmedBy.includes('sums') === true && Math.abs(taxOf(taxRows)) === Math.abs(tax.value.minor);
  return {
    subtotal,
    tax,
    total: total && moneyField(total.figure, total.witnesses),
    payable: payable && moneyField(payable, dueTies ? ['sums'] : []),
    lines: items.map(({ read }) => read),
    taxes: taxRows.map((row) => taxLine(paper, row, taxTies)),
  };
}
