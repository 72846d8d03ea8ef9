import { placeName } from '../../../../model/areas.js';
import type { Expectation } from '../../../../model/checks.js';
import { columnLetters } from '../../../../model/world.js';
import type { EvidenceDocument } from '../../../../tasks/evidence.js';
import { type Item, words, write } from '../../../../tasks/items/index.js';
import type { Change, Step } from '../../sources/workbook-versions.js';
import type { Caused } from './causes.js';

const exactly = (value: string | number): Expectation => ({ match: 'exact', anyOf: [value] });
const matchOf = (value: string) => (/^-?\d+(\.\d+)?$/.test(value) ? 'exact' : 'text');

/** Which cell or new row a change is about, whatever its values. */
function targetOf({ list, row, values }: Change): Record<string, Expectation> {
  const table = exactly(list.table);
  if (row === undefined)
    return {
      table,
      [columnLetters(list.keyColumn)]: { match: 'text', anyOf: [values.get(list.keyColumn) ?? ''] },
    };
  const [column = 0] = values.keys();
  return { table, cell: exactly(placeName({ row, column })) };
}

function typing({ change, from }: Caused, down = 0) {
  if (!change) return [];
  const { list, row, values } = change;
  const cells = [...values].map(
    ([column, value]) => [column, words([value], from?.(column), matchOf(value))] as const,
  );
  if (row === undefined) {
    const named = cells.map(([column, value]) => [columnLetters(column), value]);
    return write('insert_row', { sheet: list.sheet, values: Object.fromEntries(named) });
  }
  return cells.flatMap(([column, value]) =>
    write('set_cell', { sheet: list.sheet, cell: placeName({ row: row + down, column }), value }),
  );
}

/** `claimed` has each change as often as a request of the queue accounts for it. */
export function itemOf(
  { source, caused, isTable }: { source: EvidenceDocument; caused: Caused[]; isTable: boolean },
  step: Step,
  claimed: readonly Change[],
): Item {
  const { id, knownAt } = source;
  const unexplained = step.changes.filter((change) => !claimed.includes(change));
  const answer = caused.flatMap((one) => typing(one));
  return {
    id,
    facts: { workbook: step.before.document.id, request: id, ...(knownAt && { received: knownAt }) },
    subjects: [id],
    case: source.case,
    answer,
    doubt:
      (caused.some(({ change }) => !change) &&
        'it gives a figure that the next version does not account for') ||
      (caused.some(({ change }) => claimed.filter((other) => other === change).length > 1) &&
        'the same change was asked for twice'),
    tolerated: unexplained.map(targetOf),
    mistakes: { 'one row too low': caused.flatMap((one) => typing(one, 1)) },
    alternatives: {
      'with a change that has no visible cause': [...answer, ...typing({ change: unexplained[0] })],
    },
    baselines: {
      'copy the figures as they are given': caused.flatMap((one) =>
        isTable || one.isCopied ? typing(one) : [],
      ),
    },
    concealed: step.successors.map((document) => document.id),
  };
}
