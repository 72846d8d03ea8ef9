import { areaName, cornerOf, holds, parseArea, placeName, placesIn } from '../../../src/model/areas.js';
import { derivedId } from '../../../src/model/ids.js';

// Sheet names may have been replaced, so formulas are compared without them.
const bare = (formula) => formula.replace(/('[^']*'|\w+)!/g, '!');

export function restoreFormulas(
  { item, rules: [{ document, table, cells, formula }] },
  _task,
  { truth, files },
) {
  const inFile = truth.formulas.filter(({ file }) => file === files.get(document)?.path);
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
