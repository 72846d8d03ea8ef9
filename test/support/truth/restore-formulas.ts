import { areaName, cornerOf, holds, parseArea, placeName, placesIn } from '../../../src/model/areas.js';
import { derivedId } from '../../../src/model/ids.js';

// Sheet names may have been replaced, so formulas are compared without them.
const bare = (formula) => formula.replace(/('[^']*'|\w+)!/g, '!');

/** Under its last row, a register adds up its net, tax and gross. */
function registerTotals(truth, path) {
  const rows = truth.registerRows.filter(({ file }) => file === path);
  if (rows.length === 0) return [];
  const [first, last] = [rows[0].row + 1, rows.at(-1).row + 1];
  return [...'EFG'].map((column) => ({
    sheet: rows[0].sheet,
    cell: `${column}${last + 1}`,
    formula: `SUM(${column}${first}:${column}${last})`,
  }));
}

export function restoreFormulas(
  { item, rules: [{ document, table, cells, formula }] },
  _task,
  { truth, files },
) {
  const path = files.get(document)?.path;
  const inFile = [...truth.formulas.filter(({ file }) => file === path), ...registerTotals(truth, path)];
  const area = parseArea(cells, table);
  const sheet = inFile.find(
    (known) => known.cell === placeName(cornerOf(area)) && bare(known.formula) === bare(formula),
  )?.sheet;
  return (
    item === derivedId('cells', document, table, areaName(area)) &&
    placesIn(area).every((place) =>
      inFile.some(
        (known) =>
          known.sheet === sheet &&
          holds(parseArea(`${known.cell}:${known.through ?? known.cell}`, table), place),
      ),
    )
  );
}
