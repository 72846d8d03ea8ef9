import { groupBy } from '../../model/collections.js';
import { addDays } from '../../model/dates.js';
import { type Deliverable, type Fact, type FactRow, FLAG_MARK } from '../../model/job.js';
import type { Call } from '../../model/task.js';
import { columnLetters } from '../../model/world.js';
import type { View } from '../../runtime/world/view.js';
import { OTHER_FORMS, type RowAttempt, rewritten } from './attempts.js';

const faultsIn = (rows: readonly FactRow[]): FactRow[][] => [
  ...groupBy(rows, ({ fault }) => fault?.id).values(),
];

/** Ways of not mending a book, even by someone who knows where its faults are. They must earn nothing. */
export function unmended(rows: readonly FactRow[]): RowAttempt[] {
  const standing = rows.filter(({ row, surplus }) => row && !surplus);
  const attempts: RowAttempt[] = [
    ['flags every fault', rewritten(standing, () => FLAG_MARK)],
    ['removes every faulty row', standing.map((row) => ({ ...row, surplus: true }))],
  ];
  return standing.length > 0 ? attempts : [];
}

function nearly({ formula, type, value }: Fact): string {
  if (formula) return `=(${formula})+0.01`;
  if (type === 'number') return (Number(value) + 0.01).toFixed(2);
  return type === 'date' ? addDays(value, 1) : `${value} x`;
}

/** Mendings that are right but for one slip. None may succeed. `solved` is the desk with all of them mended. */
export function nearMendings(rows: readonly FactRow[], solved?: View): RowAttempt[] {
  const faults = faultsIn(rows);
  const attempts: RowAttempt[] = [['one fault missed', faults.slice(1).flat()]];
  const graded = rows.flatMap((row) =>
    row.surplus ? [] : row.facts.filter(({ state }) => state === 'graded').map((fact) => ({ row, fact })),
  );
  const writing = (fact: Fact, value: string): FactRow[] =>
    rewritten(rows, (other) => (other === fact ? value : undefined));
  for (const [type, [first]] of groupBy(graded, ({ fact }) => (fact.formula ? 'formula' : fact.type))) {
    if (!first) continue;
    // A journal's line may leave its amount, or its date, to the rest of its entry, so the whole entry is put wrong.
    const isOwn = (fact: Fact, row: FactRow): boolean =>
      row.fault?.id === first.row.fault?.id && fact.type === first.fact.type && fact.state === 'graded';
    attempts.push([
      `a ${type} mended wrongly`,
      rewritten(rows, (fact, row) => (isOwn(fact, row) ? nearly(fact) : undefined)),
    ]);
    const result = solved
      ?.segmentAt({ id: first.row.row ?? '' })
      ?.row?.cells.find(({ column }) => column === first.fact.column);
    if (type === 'formula' && result)
      attempts.push(['a value in place of a formula', writing(first.fact, result.text)]);
  }
  return attempts;
}

/** Other right mendings. */
export function otherMendings(rows: readonly FactRow[]): RowAttempt[] {
  const otherForm = ({ state, formula, type, value }: Fact): string | undefined => {
    if (state !== 'graded') return undefined;
    return formula ? `=1*(${formula})` : OTHER_FORMS[type](value);
  };
  return [
    ['faults mended in another order', faultsIn(rows).toReversed().flat()],
    ['other forms of formulas, numbers, dates and words', rewritten(rows, otherForm)],
  ];
}

/** Takes out a sound record near the book's faults: its figure in a workbook, or else its row. */
export function falseAlarm(
  rows: readonly FactRow[],
  { path: file, document, byFormulas }: Deliverable,
  spared: ReadonlySet<string>,
  view: View,
): Call | undefined {
  const faulty = new Set(rows.map(({ row }) => row));
  const sound = view.segmentsOf(document).filter(({ id }) => !faulty.has(id) && !spared.has(id));
  if (!byFormulas) {
    const record = sound.find(({ line, row, text }) => line && (row ? row.data : /^\d/.test(text)));
    return record && { tool: 'remove_rows', arguments: { file, rows: [record.id] } };
  }
  for (const { id, row } of sound) {
    const cell = row?.cells.find(({ formula, type }) => !formula && type === 'number');
    if (cell)
      return {
        tool: 'set_cells',
        arguments: {
          file,
          cells: [{ row: id, column: columnLetters(cell.column), value: Number(cell.text) + 1 }],
        },
      };
  }
  return undefined;
}
