import { groupBy, largest } from '../../model/collections.js';
import { type Deliverable, type Fact, type FactRow, FLAG_MARK, JOURNAL_COLUMNS } from '../../model/job.js';
import type { Call } from '../../model/task.js';
import { columnLetters } from '../../model/world.js';
import { inPeriods } from '../../runtime/chain.js';
import type { View } from '../../runtime/world/view.js';
import { withValues } from './journal-text.js';

const written = ({ state, value, text = value }: Fact): string => (state === 'unknowable' ? FLAG_MARK : text);

/** The calls that write these rows: a job's solution if they are its facts, and a near miss if they were altered. */
export function callsFor(rows: readonly FactRow[], deliverables: readonly Deliverable[], view: View): Call[] {
  const length =
    largest(
      rows.map(({ period = 0 }) => period),
      0,
    ) + 1;
  const periods = Array.from({ length }, (_, at) => rows.filter(({ period = 0 }) => period === at));
  return inPeriods(periods.map((own) => writesFor(own, deliverables, view)));
}

function writesFor(rows: readonly FactRow[], deliverables: readonly Deliverable[], view: View): Call[] {
  return deliverables.flatMap((deliverable) => {
    const own = rows.filter(({ document, tolerated }) => document === deliverable.document && !tolerated);
    const kept = own.filter(({ surplus }) => !surplus);
    const gone = own.flatMap(({ surplus, row }) => (surplus && row) || []);
    return [
      ...(deliverable.kind === 'journal' ? journalCalls : tableCalls)(kept, deliverable, view),
      ...(gone.length > 0
        ? [{ tool: 'remove_rows', arguments: { file: deliverable.path, rows: gone } }]
        : []),
    ];
  });
}

function tableCalls(rows: readonly FactRow[], { path: file, document }: Deliverable, view: View): Call[] {
  return [...groupBy(rows, ({ table }) => table)].flatMap(([position, inTable]) => {
    const { name: table, columns = [] } = view.file(document)?.tables[position] ?? {};
    const nameOf = ({ column }: Fact): string =>
      columns.find((other) => other.column === column)?.name ?? columnLetters(column);
    const cells = inTable.flatMap(({ row, facts }) =>
      facts
        .filter(({ state }) => row !== undefined && state !== 'given')
        .map((fact) => ({ row, column: nameOf(fact), value: written(fact) })),
    );
    const added = inTable
      .filter(({ row }) => row === undefined)
      .map(({ facts }) => Object.fromEntries(facts.map((fact) => [nameOf(fact), written(fact)])));
    return [
      ...(cells.length > 0 ? [{ tool: 'set_cells', arguments: { file, table, cells } }] : []),
      ...(added.length > 0 ? [{ tool: 'add_rows', arguments: { file, table, rows: added } }] : []),
    ];
  });
}

function journalCalls(rows: readonly FactRow[], { path: file }: Deliverable, view: View): Call[] {
  const valuesOf = ({ facts }: FactRow): string[] =>
    JOURNAL_COLUMNS.map(({ column }) => facts.find((fact) => fact.column === column)).map((fact) =>
      fact ? written(fact) : '',
    );
  const replaced = rows.flatMap((one) => {
    const [date, , account, amount] = valuesOf(one);
    const stood = one.row && view.segmentAt({ id: one.row });
    return stood ? { row: stood.id, text: withValues(stood.text, { date, account, amount }) } : [];
  });
  const added = rows.filter(({ row }) => row === undefined);
  const lines = [...groupBy(added, ({ id, after, entry }) => after ?? entry ?? id).values()].map((entry) => {
    const after = entry[0]?.after;
    const values = entry.map(valuesOf);
    const postings = values.map(([, , account, amount]) => `    ${account}  ${amount}`);
    const [date, description] = values[0] ?? [];
    return after
      ? { after, text: postings.join('\n') }
      : { text: [`${date} ${description}`, ...postings].join('\n') };
  });
  return [
    ...(replaced.length > 0 ? [{ tool: 'replace_lines', arguments: { file, lines: replaced } }] : []),
    ...(lines.length > 0 ? [{ tool: 'add_lines', arguments: { file, lines } }] : []),
  ];
}
