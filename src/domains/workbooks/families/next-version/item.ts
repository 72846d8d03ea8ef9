import { placeName } from '../../../../model/areas.js';
import type { Expectation } from '../../../../model/checks.js';
import type { Call } from '../../../../model/task.js';
import { columnLetters } from '../../../../model/world.js';
import type { EvidenceDocument } from '../../../../tasks/evidence.js';
import type { WorkItem } from '../../../../tasks/family.js';
import { columnsMeant, figuresIn, rowsNamed, sentencesOf } from '../../solvers/requested-changes.js';
import type { Change, Step } from '../../sources/workbook-versions.js';
import { CHANGES } from '../../tools/set-cell.js';

/** A message or table, and the changes that it caused. */
export interface Request {
  source: EvidenceDocument;
  text: string;
  changes: Change[];
}

const exactly = (value: string | number): Expectation => ({ match: 'exact', anyOf: [value] });
const isNumber = (value: string): boolean => /^-?\d+(\.\d+)?$/.test(value);
const typedAs = (value: string): Expectation => ({
  match: isNumber(value) ? 'exact' : 'text',
  anyOf: [value],
});

/** Which cell or new row a change is about, whatever its values. */
function targetOf({ list, row, values }: Change): Record<string, Expectation> {
  const table = exactly(list.table);
  if (row === undefined)
    return { table, [columnLetters(list.keyColumn)]: typedAs(values.get(list.keyColumn) ?? '') };
  const [column = 0] = values.keys();
  return { table, cell: exactly(placeName({ row, column })) };
}

function expectedOf(change: Change): Record<string, Expectation> {
  const nameOf = (column: number): string => (change.row === undefined ? columnLetters(column) : 'value');
  const values = [...change.values].map(([column, value]) => [nameOf(column), typedAs(value)]);
  return { ...targetOf(change), ...Object.fromEntries(values) };
}

export function itemOf(
  { source, text, changes }: Request,
  step: Step,
  unexplained: readonly Change[],
): WorkItem {
  const { id } = source;
  const workbook = step.before.document.id;
  const calls = (made: readonly Change[], spell = (value: string): string => value): Call[] =>
    made.flatMap(({ list: { sheet }, row, values }): Call[] => {
      if (row !== undefined)
        return [...values].map(([column, value]) => ({
          tool: 'set_cell',
          arguments: { item: id, sheet, cell: placeName({ row, column }), value: spell(value) },
        }));
      const cells = [...values].map(([column, value]) => [columnLetters(column), spell(value)]);
      return [{ tool: 'insert_row', arguments: { item: id, sheet, values: Object.fromEntries(cells) } }];
    });
  const padded = (value: string): string =>
    isNumber(value) ? `${value}${value.includes('.') ? '' : '.'}00` : value;
  const oneRowDown = changes.map((change) =>
    change.row === undefined ? change : { ...change, row: change.row + 1 },
  );
  const unchanged = step.before.lists.flatMap((list) =>
    list.rows
      .filter(({ index }) => !step.changes.some((change) => change.list === list && change.row === index))
      .map(
        ({ index }): Change => ({ list, row: index, values: new Map([[list.numberColumns[0] ?? 0, '1']]) }),
      ),
  );
  const byFigure = sentencesOf(text).flatMap((sentence): Change[] => {
    const [named, figure] = [rowsNamed(sentence, step.before.lists)[0], figuresIn(sentence).at(-1)];
    if (!named || !figure) return [];
    const columns = columnsMeant(sentence, named.list);
    const old = String(figuresIn(sentence)[0]?.value);
    const column = columns.find((other) => named.row.typed.get(other) === old) ?? columns[0] ?? 0;
    const values = new Map([[column, String(figure.value)]]);
    return [{ list: named.list, row: named.row.index, values }];
  });
  return {
    id,
    facts: { workbook, request: id, ...(source.knownAt && { received: source.knownAt }) },
    subjects: [id],
    case: source.case,
    rules: [
      {
        type: 'changes',
        book: CHANGES,
        expected: changes.map(expectedOf),
        tolerated: unexplained.map(targetOf),
      },
    ],
    solution: calls(changes),
    mistakes: {
      ...(changes.some(({ row }) => row !== undefined) && { 'one row too low': calls(oneRowDown) }),
      ...(unchanged.length > 0 && {
        'a cell changed that nobody asked for': calls([...changes, ...unchanged.slice(0, 1)]),
      }),
    },
    alternatives: {
      'with trailing zeros': calls(changes, padded),
      ...(unexplained.length > 0 && {
        'with a change that has no visible cause': calls([...changes, ...unexplained.slice(0, 1)]),
      }),
    },
    heuristics: {
      'return it unchanged': [],
      // A table asks for nothing but copying.
      'copy the figures as they are given': calls(text ? byFigure : changes),
    },
    evidence: [
      { source: id, quotes: [] },
      { source: workbook, quotes: changes.flatMap(({ list }) => list.headings.get(list.keyColumn) ?? []) },
    ],
    concealed: step.successors.map((document) => document.id),
  };
}
