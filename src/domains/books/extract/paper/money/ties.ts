import { groupBy, sum } from '../../../../../model/collections.js';
import { type Figure, size } from './figures.js';
import { type Role, SUMMING_ROLES } from './labels.js';
import { isTaxOn, type TaxRow, taxOf } from './tax-lines.js';

/** Arithmetic on the page that leads to an amount: `start`, and `steps` added or taken off, give `result`. */
export interface Tie {
  start?: Figure;
  steps: Figure[];
  /** Those of the steps that are tax. */
  taxes: Figure[];
  result: Figure;
}

/** It leads to what is left to pay, and not to another price. */
export const settles = (tie: Tie): boolean => tie.steps.some(({ role }) => role === 'settled');

const STEP_ROLES: ReadonlySet<Role | undefined> = new Set<Role>(['tax', 'adjustment', 'rounding', 'settled']);
/** Each step multiplies the sums to try, and with them the odds of a tie by chance. */
const MAX_STEPS = 6;
const REACH = 14;

/** The steps that bridge a difference. Any may be left out, as a tax that the price includes is. */
function bridge(difference: number, steps: Figure[]): Figure[] | undefined {
  const [step, ...rest] = steps;
  if (difference === 0) return [];
  if (!step) return undefined;
  for (const sign of step.role === 'tax' ? [1] : [1, -1]) {
    const tail = bridge(difference - sign * size(step), rest);
    if (tail) return [step, ...tail];
  }
  return bridge(difference, rest);
}

/** An amount that merely repeats one end would tie anything, and so would many without labels. */
function stepsBetween(start: Figure, between: Figure[], result: Figure): Figure[] {
  const moving = between.filter((figure) => {
    const repeats = size(figure) === size(start) || size(figure) === size(result);
    return figure.minor && (figure.role === 'settled' || !repeats);
  });
  const unnamed = moving.filter(({ role, line }) => !role && line !== start.line && line !== result.line);
  return moving
    .filter((figure) => STEP_ROLES.has(figure.role) || (unnamed.length <= 2 && unnamed.includes(figure)))
    .slice(-MAX_STEPS);
}

/** Whatever it is called, an amount that is taken off the whole price to leave what is due was paid or held back. */
function tieOf(start: Figure, steps: Figure[], result: Figure): Tie {
  const remains = start.role === 'total' && result.role === 'payable' && size(result) < size(start);
  return {
    start,
    steps: remains ? steps.map((step) => (step.role ? step : { ...step, role: 'settled' })) : steps,
    taxes: steps.filter(({ role }) => role === 'tax'),
    result,
  };
}

/** A column of totals, read downwards. */
function chains(figures: Figure[]): Tie[] {
  return figures.flatMap((result, index) => {
    const before = figures.slice(Math.max(0, index - REACH), index);
    // The total after rounding often has no label.
    if (!SUMMING_ROLES.has(result.role) && (result.role || before.at(-1)?.role !== 'rounding')) return [];
    for (const [position, start] of [...before.entries()].reverse()) {
      if (!SUMMING_ROLES.has(start.role) || size(start) === size(result) || !start.minor) continue;
      // An earlier balance and its payments stand above the new charges.
      const account =
        result.role === 'payable' ? before.slice(0, position).filter(({ role }) => role === 'settled') : [];
      const between = [...account, ...before.slice(position + 1)];
      const steps = bridge(size(result) - size(start), stepsBetween(start, between, result));
      if (steps) return [tieOf(start, steps, result)];
    }
    return [];
  });
}

/** Net, tax and total wherever they stand: side by side, in a summary, or with the total on top. */
function netPlusTax(figures: Figure[], taxRows: TaxRow[], rates: number[]): Tie[] {
  const byValue = groupBy(figures, size);
  const bases = taxRows.flatMap(({ base }) => base ?? []);
  const taxSets = [
    ...figures
      .filter(({ role, minor }) => role === 'tax' && minor)
      .slice(-12)
      .map((tax) => [tax]),
    ...(taxOf(taxRows) ? [taxRows.map(({ amount }) => amount)] : []),
  ];
  return figures
    .filter(({ role }) => SUMMING_ROLES.has(role) || role === 'tendered' || !role)
    .slice(-60)
    .flatMap((result): Tie[] => {
      for (const taxes of taxSets) {
        const tax = sum(taxes.map(size));
        const net = size(result) - tax;
        const nets = net > tax ? (byValue.get(net) ?? []) : [];
        const start =
          nets.findLast(({ role, plain }) => role === 'net' && plain) ??
          nets.find(
            (figure) =>
              SUMMING_ROLES.has(figure.role) ||
              bases.includes(figure) ||
              rates.some((rate) => isTaxOn(net, rate, tax)),
          );
        if (start && (result.role || start.role)) return [{ start, steps: taxes, taxes, result }];
        const whole = taxes.length === taxRows.length && bases.length > 1 && sum(bases.map(size)) === net;
        if (whole && result.role) return [{ steps: taxes, taxes, result }];
      }
      return [];
    });
}

/** A row of totals, read across: net, tax and total, or gross, commission and net. */
function rows(figures: Figure[]): Tie[] {
  return [...groupBy(figures, ({ line }) => line).values()].flatMap((row): Tie[] => {
    const [start, step, result] = row.slice(-3);
    if (!start || !step?.minor || !result || !row.some(({ role }) => SUMMING_ROLES.has(role))) return [];
    if (size(step) >= size(start) || size(step) === size(result)) return [];
    if (size(start) + size(step) === size(result)) return [{ start, steps: [step], taxes: [step], result }];
    return size(start) - size(step) === size(result) ? [{ start, steps: [step], taxes: [], result }] : [];
  });
}

export function findTies(figures: Figure[], taxRows: TaxRow[], rates: number[]): Tie[] {
  return [...chains(figures), ...rows(figures), ...netPlusTax(figures, taxRows, rates)];
}

/** Total, a round sum handed over, and change, on lines whose labels OCR lost. */
function unlabelledTaking(figures: Figure[]): number | undefined {
  return figures.findLast((total, index) => {
    const [handed, change] = figures.slice(index + 1, index + 3);
    if (!total.line.ocr || !handed || !change || handed.line === total.line || change.line === handed.line)
      return false;
    const unclaimed = [handed, change].every(({ role }) => !role || role === 'tendered' || role === 'change');
    return (
      unclaimed &&
      total.minor > 0 &&
      change.minor > 0 &&
      handed.minor % 100 === 0 &&
      handed.minor - change.minor === total.minor
    );
  })?.minor;
}

/** What a till took: the money handed over, less the change. */
export function amountTaken(figures: Figure[]): { minor: number; withChange: boolean } | undefined {
  const taking = unlabelledTaking(figures);
  if (taking) return { minor: taking, withChange: true };
  const position = figures.findIndex(({ role }) => role === 'change');
  const change = figures[position];
  const before = position < 0 ? figures : figures.slice(0, position);
  const handed = before.findLast(
    ({ role, minor }) => minor && (role === 'tendered' || (change && role === 'settled')),
  );
  const tendered = handed ?? (change && !before.at(-1)?.role ? before.at(-1) : undefined);
  if (!tendered) return undefined;
  return { minor: size(tendered) - (change ? size(change) : 0), withChange: Boolean(change?.minor) };
}
