import { groupBy, sum } from '../../src/model/collections.js';
import { figure, outOf, share } from '../../src/pack/report/figures.js';
import type { MoneyFacts, Report } from '../../src/pack/report/schema.js';

export type Measured = { name: string; report: Report } | { name: string; failure: string };

export const METHOD = `A money line is a line, or a record of JSON, YAML or XML, with an amount other than zero that is dated by
itself, by its entry or by a heading. Totals, balances, reports, comments and prose are not money lines. They are found
from the text alone, by rules that share no code with the readers, and copies of a document count once. A line became a
record if a dated record takes its amount from it. "In papers" are lines that count because their invoice or receipt gave
its date and total. This measures what was read, not whether it was read rightly. A file that cannot be opened has no
text, so it is counted apart.`;

const row = (cells: string[]): string => `| ${cells.join(' | ')} |`;
const table = (head: string[], rows: string[][]): string =>
  [head, head.map(() => '---'), ...rows].map(row).join('\n');
const tasksIn = ({ halves }: Report): number => sum(halves.map(({ tasks }) => tasks));

function moneyRow(name: string, reports: Report[]): string[] {
  const total = (of: (money: MoneyFacts) => number): number =>
    sum(reports.map(({ intake: { money } }) => (money ? of(money) : 0)));
  const lines = total((money) => money.lines);
  const counts = [
    total((money) => money.inPapers),
    total((money) => money.delivered),
    total((money) => money.unread.documents),
    total((money) => money.partlyRead.documents),
    total((money) => money.unopened),
    sum(reports.map(tasksIn)),
  ];
  return [
    name,
    lines > 0
      ? share(
          total((money) => money.recorded),
          lines,
        )
      : 'No money line',
    ...counts.map(figure),
  ];
}

function familiesOf({ halves }: Report): string {
  const byFamily = groupBy(
    halves.flatMap(({ families }) => families),
    ({ family }) => family,
  );
  const counts = [...byFamily].map(([family, parts]) => ({
    family,
    tasks: sum(parts.map(({ tasks }) => tasks)),
  }));
  const yielding = counts.filter(({ tasks }) => tasks > 0).sort((a, b) => b.tasks - a.tasks);
  return yielding.map(({ family, tasks }) => `${family} ${figure(tasks)}`).join(', ') || 'None';
}

export function tables(measured: readonly Measured[]): string {
  const built = measured.filter((estate) => 'report' in estate);
  const reports = built.map(({ report }) => report);
  const shares = reports.flatMap(({ intake: { money } }) =>
    money?.lines ? money.recorded / money.lines : [],
  );
  const mean =
    shares.length > 0
      ? ` Mean share over the ${shares.length} with money lines: ${((100 * sum(shares)) / shares.length).toFixed(1)}%.`
      : '';
  return [
    table(
      [
        'Estate',
        'Money lines that became records',
        'In papers',
        'Delivered',
        'Books unread',
        'Partly read',
        'Not opened',
        'Tasks',
      ],
      [...built.map(({ name, report }) => moneyRow(name, [report])), moneyRow('All', reports)],
    ),
    `Estates with a task: ${outOf(reports.filter(tasksIn).length, measured.length)}.${mean}`,
    table(
      ['Estate', 'Tasks by family'],
      built.map(({ name, report }) => [name, familiesOf(report)]),
    ),
    ...measured.flatMap((estate) =>
      'failure' in estate ? `${estate.name} could not be built: ${estate.failure}` : [],
    ),
  ].join('\n\n');
}
