import { sum } from '../../model/collections.js';
import { monthName } from '../../text/months.js';
import { counted, figure } from './figures.js';
import { box, label, legend, percentOf, type Shape } from './picture.js';
import type { Report } from './schema.js';

const MOST_COLUMNS = 48;
/** A longer stretch with nothing in it is drawn as one break, so that a stray date cannot flatten the rest. */
const LONGEST_GAP = 6;
const MOST_LABELS = 16;

const serialOf = (month: string): number => Number(month.slice(0, 4)) * 12 + Number(month.slice(5, 7)) - 1;

/** Every period from the first to the last. A long gap is one `undefined`. */
function periodsOf(filled: number[]): (number | undefined)[] {
  return filled.flatMap((period, at) => {
    const gap = (filled[at + 1] ?? period + 1) - period - 1;
    return [
      period,
      ...(gap > LONGEST_GAP ? [undefined] : Array.from({ length: gap }, (_, more) => period + more + 1)),
    ];
  });
}

/** Delivered documents by month, or by year where there are too many months. Nothing if none is dated. */
export function coveragePicture({ intake, split }: Report): Shape | undefined {
  const months = Object.entries(intake.months).map(([month, count]) => [serialOf(month), count] as const);
  if (months.length === 0) return undefined;
  const columnsOf = (size: number): (number | undefined)[] =>
    periodsOf([...new Set(months.map(([serial]) => Math.floor(serial / size)))].sort((a, b) => a - b));
  const size = columnsOf(1).length > MOST_COLUMNS ? 12 : 1;
  const periods = columnsOf(size);
  const countOf = (period?: number): number =>
    sum(months.flatMap(([serial, count]) => (Math.floor(serial / size) === period ? count : [])));
  const most = Math.max(...periods.map(countOf));
  const cut = split.cut ? Math.floor(serialOf(split.cut) / size) : Infinity;
  const every = Math.ceil(periods.length / MOST_LABELS);
  let lastYear: number | undefined;
  const columns = periods.map((period, at): Shape => {
    if (period === undefined) return box('period', box('plot'), label('tick', '…'));
    const [count, year] = [countOf(period), Math.floor((period * size) / 12)];
    const month = size === 1 ? monthName((period % 12) + 1).slice(0, 3) : '';
    const isLabelled = at % every === 0;
    const yearShown = isLabelled && year !== lastYear ? String(year) : '';
    if (isLabelled) lastYear = year;
    const column = { class: `column ${period >= cut ? 'second' : 'main'}`, height: percentOf(count, most) };
    const top = every === 1 || count === most ? [label('top', figure(count))] : [];
    const ticks = [...(size === 1 ? [label('tick', isLabelled ? month : '')] : []), label('tick', yearShown)];
    const plot = box('plot', ...top, ...(count > 0 ? [column] : []));
    return {
      ...box('period', plot, ...ticks),
      title: `${month} ${year}: ${counted(count, 'document')}`.trim(),
    };
  });
  const sides = split.cut
    ? [
        legend([
          ['main', 'before the cut'],
          ['second', `held out from ${split.cut}`],
        ]),
      ]
    : [];
  return box('picture whole', box('columns', ...columns), ...sides);
}
