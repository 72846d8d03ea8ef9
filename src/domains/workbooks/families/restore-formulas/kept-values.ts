import { areaOf, type Reference, type Tree } from '../../../../../verifiers/formulas/syntax.js';
import { sameOutcome } from '../../../../../verifiers/formulas/values.js';
import {
  type Area,
  cornerOf,
  holds,
  meet,
  type Place,
  placeKey,
  placesIn,
  sizeOf,
} from '../../../../model/areas.js';
import { unique } from '../../../../model/collections.js';
import type { Model } from './model.js';
import { misreadings, pointedAt, resized, variantsOf } from './variants.js';

const FIRST_KEPT = 3;
const MOST_KEPT = 6;
const MOST_LOOKALIKES = 60;

/** A block that is to be emptied. */
export interface Gap {
  model: Model;
  area: Area;
  places: readonly Place[];
  references: readonly Reference[];
  isHidden(place: Place): boolean;
}

/**
 * The cells whose values the agent is told: a few, and one more for each rival formula that gives those too. Nothing
 * if a rival is left that `differs` from the original on other inputs.
 */
export function keepValues(tree: Tree, gap: Gap, differs: (rival: Tree) => boolean): Place[] | undefined {
  const { workbook } = gap.model;
  const kept = firstKept(gap);
  const fails = (rival: Tree, place: Place): boolean =>
    !sameOutcome(workbook.saved(place), workbook.onSavedValues(rival, place));
  for (const rival of [...variantsOf(tree, misreadings), ...lookalikesOf(tree, kept, gap)]) {
    if (kept.some((place) => fails(rival, place)) || !differs(rival)) continue;
    const refuting = gap.places.find((place) => fails(rival, place));
    if (!refuting || kept.length >= MOST_KEPT || readsItself(gap)) return undefined;
    kept.push(refuting);
  }
  return kept;
}

/** A running balance reads its own earlier cells, so only an unbroken run from its start can be checked. */
function readsItself({ area, places, references }: Gap): boolean {
  const last = places.at(-1) ?? cornerOf(area);
  return references.some((reference) => meet(areaOf(reference, last), area));
}

function firstKept(gap: Gap): Place[] {
  const { model, places } = gap;
  if (readsItself(gap)) return places.slice(0, FIRST_KEPT + 1);
  const telling = [...new Map(places.toReversed().map((place) => [model.workbook.saved(place), place]))]
    .flatMap(([value, place]) => (value === 0 ? [] : [place]))
    .sort((a, b) => placeKey(a) - placeKey(b));
  const spread = Array.from({ length: FIRST_KEPT }, (_, at) =>
    Math.round((at * (telling.length - 1)) / (FIRST_KEPT - 1)),
  );
  return unique(spread.flatMap((at) => telling[at] ?? []));
}

/** The formula with a range a row longer or shorter, or with another cell that holds the same number. */
function lookalikesOf(tree: Tree, kept: readonly Place[], gap: Gap): Tree[] {
  const { model } = gap;
  const [first = cornerOf(gap.area)] = kept;
  const holding = (value: unknown): Place[] =>
    typeof value === 'number' ? model.cellsHolding(value).filter((cell) => !gap.isHidden(cell)) : [];
  const isLabelled = (cell: Place): boolean =>
    typeof model.workbook.saved({ ...cell, column: cell.column - 1 }) === 'string';
  return variantsOf(tree, (part) => {
    if (part.kind === 'literal') {
      // A typed rate may be what a labelled cell of the sheet holds, and a reader would then point to that cell.
      const isFactor = tree.kind === 'operator' || !Number.isInteger(part.value);
      const labelled = holding(isFactor && part.value !== 1 ? part.value : undefined).filter(
        (cell) => cell.table === first.table && isLabelled(cell),
      );
      return labelled.slice(0, 1).map((cell) => pointedAt(anchored(true), first, cell));
    }
    if (part.kind !== 'reference') return [];
    if (sizeOf(areaOf(part, first)) > 1)
      return [...resized(part, first, 1), ...resized(part, first, -1)].filter(
        (range) => range.kind === 'reference' && !meet(areaOf(range, first), gap.area),
      );
    const valueIn = (place: Place): unknown => model.workbook.saved(cornerOf(areaOf(part, place)));
    const place = kept.find(valueIn) ?? first;
    const own = areaOf(part, place);
    // Nobody mistakes a figure in the middle of a list for a labelled setting.
    const isSetting = part.top.fixed && part.left.fixed && isLabelled(cornerOf(own));
    return holding(valueIn(place))
      .filter((cell) => !isSetting || isLabelled(cell))
      .filter((cell) => !holds(own, cell) && (cell.table === own.table || cell.table === place.table))
      .slice(0, MOST_LOOKALIKES)
      .map((cell) => pointedAt(part, place, cell));
  });
}

function anchored(fixed: boolean): Reference {
  const edge = { at: 0, fixed };
  return { kind: 'reference', top: edge, left: edge, bottom: edge, right: edge };
}

/** Whether cells that stay visible repeat the block, so that pointing at them could pass for the rule. */
export function isEchoed({ model, area, isHidden }: Gap): boolean {
  const { workbook } = model;
  const places = placesIn(area);
  const place = places.find((cell) => workbook.saved(cell)) ?? cornerOf(area);
  return model
    .cellsHolding(workbook.saved(place))
    .filter((cell) => !isHidden(cell))
    .slice(0, MOST_LOOKALIKES)
    .flatMap((cell) => [true, false].map((fixed) => pointedAt(anchored(fixed), place, cell)))
    .some((link) =>
      places.every((cell) => sameOutcome(workbook.saved(cell), workbook.onSavedValues(link, cell))),
    );
}
