import { parsePlace } from '../../../src/model/areas.js';
import { sameSet } from './context.js';

export function nextVersion({ item, rules: [{ expected }] }, task, { truth, world, files, idOf }) {
  const known = truth.workbookChanges.filter(({ source }) => source === files.get(item)?.path);
  const workbook = task.items[0].facts.workbook;
  const rows = world.segmentsOf(workbook).flatMap(({ row }) => (row?.table === 0 ? [row] : []));
  const header = rows.find(({ cells }) => cells.length > 3);
  const textAt = (row, column) => row?.cells.find((cell) => cell.column === column)?.text;
  const keyed = expected.flatMap(({ table: _, cell, value, A: name, ...figures }) => {
    if (!cell)
      return Object.entries(figures).map(([letter, { anyOf }]) =>
        [name.anyOf[0], textAt(header, parsePlace(`${letter}1`, 0).column), anyOf[0]].join(),
      );
    const { row, column } = parsePlace(cell.anyOf[0], 0);
    return [
      [
        textAt(
          rows.find(({ index }) => index === row),
          0,
        ),
        textAt(header, column),
        value.anyOf[0],
      ].join(),
    ];
  });
  // A name may have been replaced, in the key as in the sheet. Its figures are then all that can be compared.
  const figuresOf = (lines) => lines.map((line) => line.split(',').slice(1).join());
  const wanted = known.map(({ name, heading, value }) => [name, heading, value].join());
  const isRenamed = keyed.some(
    (line) => !truth.workbookChanges.some(({ name }) => line.startsWith(`${name},`)),
  );
  return (
    known.every((change) => idOf(change.workbook) === workbook) &&
    (isRenamed ? sameSet(figuresOf(keyed), figuresOf(wanted)) : sameSet(keyed, wanted))
  );
}
