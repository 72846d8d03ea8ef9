import { groupBy } from '../../../../../model/collections.js';
import type { Witness } from '../../../../../model/records.js';
import { confidenceOf } from '../layout/spots.js';
import type { Paper } from '../paper.js';
import { type Figure, printed, size } from './figures.js';
import { type Role, SUMMING_ROLES } from './labels.js';
import { amountTaken, settles, type Tie } from './ties.js';

/** One value that might be the total, with all that speaks for it. */
export interface Candidate {
  figure: Figure;
  score: number;
  tie?: Tie;
  witnesses: Witness[];
  /** The arithmetic goes on from it to another amount. */
  superseded: boolean;
  /** OCR read it on two lines. */
  reread: boolean;
}

export interface TotalClues {
  figures: Figure[];
  ties: Tie[];
  itemSum?: Figure;
}

const LABEL_WEIGHTS: Partial<Record<Role, number>> = { total: 4, payable: 3.5, sum: 3, net: 1 };
const LEAST_SCORE = 2;
const LEAST_LEAD = 0.75;

const onlySettles = (tie: Tie): boolean => tie.steps.every(({ role }) => role === 'settled');

function labelWeight(figure: Figure): number {
  const weight = (figure.role && LABEL_WEIGHTS[figure.role]) ?? 0;
  return (figure.plain ? weight : weight * (figure.role === 'sum' ? 0.4 : 0.7)) * (figure.headed ? 0.75 : 1);
}

/** A later total at the nearest five cents is the one that was paid, even if the rounding itself was not read. */
function isRoundedLater(figure: Figure, figures: Figure[]): boolean {
  const near = (other: Figure): boolean => other.minor % 5 === 0 && Math.abs(other.minor - figure.minor) <= 2;
  const later = (other: Figure): boolean => other.line.index > figure.line.index && labelWeight(other) >= 3;
  return figure.line.ocr && figure.minor % 5 !== 0 && figures.some((other) => near(other) && later(other));
}

function candidates({ figures, ties, itemSum }: TotalClues): Candidate[] {
  const taken = amountTaken(figures);
  const results = groupBy(ties, ({ result }) => size(result));
  const starts = groupBy(ties, ({ start }) => start && size(start));
  const taxes = new Set(ties.flatMap((tie) => tie.taxes.map(size)));
  const paidBefore = figures.find(({ role, minor }) => role === 'settled' && minor);
  const changeAt = figures.find(({ role }) => role === 'change')?.line.index ?? Infinity;
  // Under a till's change stands only the summary of its tax.
  const weigh = (figure: Figure): number => labelWeight(figure) * (figure.line.index > changeAt ? 0.3 : 1);
  return [...groupBy(figures, size)].flatMap(([value, same]): Candidate[] => {
    const figure = same.toSorted((a, b) => weigh(b) - weigh(a))[0];
    const leading = results.get(value) ?? [];
    const tie =
      leading.findLast((one) => !settles(one) && one.taxes.length > 0 && one.result.role !== 'tendered') ??
      leading.find((one) => !settles(one));
    const paid = taken?.minor === value;
    // Two readings of the same digits are unlikely to share a slip, whatever became of their labels.
    const reread = figure?.line.ocr === true && new Set(same.map(({ line }) => line)).size > 1;
    if (!figure || !(SUMMING_ROLES.has(figure.role) || tie || (paid && (taken.withChange || reread))))
      return [];
    const superseded =
      isRoundedLater(figure, figures) ||
      (starts.get(value) ?? []).some(
        (next) =>
          !onlySettles(next) &&
          (next.result.role !== undefined || next.steps.at(-1)?.role === 'rounding' || figure.role === 'net'),
      );
    const labelled = new Set(
      same.filter((one) => one.plain && labelWeight(one) >= 2.25).map(({ line }) => line),
    );
    const listed = itemSum !== undefined && size(itemSum) === value;
    const remainder =
      !tie &&
      figure.role === 'payable' &&
      (value === 0 ||
        leading.length > 0 ||
        (paidBefore && size(paidBefore) !== value && paidBefore.line.index < figure.line.index));
    const score =
      weigh(figure) +
      (tie ? 3 : 0) +
      (listed ? 1.5 : 0) +
      (paid ? (taken.withChange ? 3.5 : 1.5) : 0) +
      (labelled.size > 1 || reread ? 0.75 : 0) -
      (superseded ? 5 : 0) -
      (remainder ? 3 : 0) -
      (taxes.has(value) || value === 0 ? 2 : 0);
    const witnesses: Witness[] = [];
    const leadsToPayable = (starts.get(value) ?? []).some(onlySettles);
    if (tie || listed || leadsToPayable || (paid && taken.withChange)) witnesses.push('sums');
    if (labelled.size > 1) witnesses.push('repeated');
    return [
      {
        figure: weigh(figure) > 0 ? figure : (tie?.result ?? figure),
        score,
        tie,
        witnesses,
        superseded,
        reread,
      },
    ];
  });
}

/** Tax or rounding that is printed under an amount and leads nowhere means that the real total was not read. */
function isUnfinished({ figure, tie }: Candidate, figures: Figure[]): boolean {
  const last = figures.findLastIndex((other) => size(other) === size(figure) && other.role !== 'aside');
  const next = figures.slice(last + 1, last + 4).filter(({ minor }) => minor);
  const taxed =
    !tie?.taxes.length && figure.role === 'net' && figures.some(({ role, minor }) => role === 'tax' && minor);
  return next[0]?.role === 'rounding' || (taxed && amountTaken(figures)?.minor !== size(figure));
}

export function chooseTotal(paper: Paper, evidence: TotalClues): Candidate | undefined {
  const [best, ...others] = candidates(evidence).sort((a, b) => b.score - a.score);
  if (!best || best.score < LEAST_SCORE) return undefined;
  const leftOut = (cause: string): undefined => void paper.warnings.push(`The total was left out: ${cause}.`);
  const rival = others.find(({ superseded }) => !superseded);
  if (rival && best.score - rival.score < LEAST_LEAD) {
    return leftOut(`it could be ${printed(best.figure)} or ${printed(rival.figure)}`);
  }
  if (isUnfinished(best, evidence.figures))
    return leftOut(`the sums go on after ${printed(best.figure)}, to an amount that was not read`);
  if (best.witnesses.length === 0 && !best.reread && confidenceOf(best.figure) < 0.6)
    return leftOut(`OCR was unsure of ${printed(best.figure)}`);
  // A plainly labelled total that the arithmetic does not explain takes the confirmation away.
  const explained = (figure: Figure): boolean =>
    evidence.ties.some(
      ({ result, start }) => size(result) === size(figure) || (start && size(start) === size(figure)),
    );
  const doubt = others.find(
    ({ figure }) =>
      figure.minor &&
      labelWeight(figure) >= Math.max(3, labelWeight(best.figure)) &&
      (figure.line.index > best.figure.line.index || size(figure) > size(best.figure)) &&
      !explained(figure),
  );
  if (!doubt) return best;
  paper.warnings.push(
    `The total ${printed(best.figure)} is unconfirmed: ${printed(doubt.figure)} is also labelled as one.`,
  );
  return { ...best, witnesses: [] };
}
