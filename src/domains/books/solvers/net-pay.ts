import { sum } from '../../../model/collections.js';
import { daysBetween, earliest, latest } from '../../../model/dates.js';
import type { Month } from '../sources/ledgers.js';

const FIGURE = String.raw`(\d+(?:\.\d+)?)`;
const DAY = String.raw`(\d{4}-\d\d-\d\d)`;

/** One person's transfer in minor units, from the words of their papers. Zero if they were not employed. */
export function solveNetPay(papers: string, month: Month): number | undefined {
  const all = (pattern: string): string[][] =>
    [...papers.matchAll(new RegExp(pattern, 'g'))].map((found) => found.slice(1));
  const one = (pattern: string): string[] => all(pattern)[0] ?? [];
  const minor = (figure = '0'): number => Number(figure.replace('.', ''));
  const [salary] = one(`Monthly salary ${FIGURE}`);
  const [deductions] = one(`Deductions ${FIGURE}`);
  if (!salary || !deductions) return undefined;

  const first = latest([month.first, ...one(`Started ${DAY}`)]) ?? month.first;
  const last = earliest([month.last, ...one(`last day ${DAY}`)]) ?? month.last;
  if (last < first) return 0;
  const [raised, from = month.next] = one(`goes up to ${FIGURE} from ${DAY}`);
  const rate = minor(from <= month.first ? raised : salary);
  const earned = Math.round((rate * (daysBetween(first, last) + 1)) / daysBetween(month.first, month.next));
  const [hours = '0', hourly] = one(`Overtime ${FIGURE} hours at ${FIGURE}`);
  const expenses = sum(all(`expenses of ${FIGURE}: approved`).map(([claim]) => minor(claim)));
  const [owed, instalment] = one(`owes ${FIGURE} of an advance, repaid at ${FIGURE}`);
  const recovered = Math.min(minor(owed), minor(instalment));
  return earned + Number(hours) * minor(hourly) - minor(deductions) + expenses - recovered;
}
