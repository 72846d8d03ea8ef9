import { join } from 'node:path';
import { groupTable, headlineOf, pointsOf, titleOf } from '../loop/eval/report.js';
import { EVAL_FILES } from '../loop/eval/schema.js';
import type { EvalSummary } from '../loop/eval/summary.js';
import { printable } from './terminal.js';

export function describeEval(summary: EvalSummary, out: string): string {
  const table = groupTable('Family', { ...summary.by_family, 'all families': summary.overall }, summary);
  // Only the mean's interval fits a terminal.
  const rows = [table.head, ...table.rows].map((row) =>
    row.map((cell, column) => (column > 3 ? cell.replace(/ \(.*/, '') : cell)),
  );
  const widths = table.head.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const aligned = rows.map((row) =>
    row
      .map((cell, column) =>
        column === 0 ? cell.padEnd(widths[0] ?? 0) : cell.padStart(widths[column] ?? 0),
      )
      .join('  '),
  );
  const lines = [`${titleOf(summary)}.`, headlineOf(summary), '', ...aligned, '', ...pointsOf(summary)];
  return [...lines, `The full report is ${join(out, EVAL_FILES.report)}.`].map(printable).join('\n');
}
