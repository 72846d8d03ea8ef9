import { Calculation } from '../../../../../verifiers/formulas/calculation.js';
import { areaOf, type Tree } from '../../../../../verifiers/formulas/syntax.js';
import { sameOutcome } from '../../../../../verifiers/formulas/values.js';
import { cornerOf, holds, type Place, placeKey, placesIn, sizeOf } from '../../../../model/areas.js';
import type { Scenario } from '../../../../model/checks.js';
import { unique } from '../../../../model/collections.js';
import type { MiningContext } from '../../../../tasks/family.js';
import { MOST_POINTERS } from '../../solvers/formulas/search.js';
import { branchesOf, resized, unfixed, variantsOf } from '../../solvers/formulas/variants.js';
import type { FormulaBlock } from '../../sources/formula-blocks.js';
import { MOST_FILLED_CELLS } from '../../tools/set-formula.js';
import { type Gap, isEchoed, keepValues, referencesOf } from './kept-values.js';
import { type Model, Rerun } from './model.js';

/** A small part of what the grader allows, so that a more roundabout right answer fits too. */
const MOST_STEPS = 150_000;
const FEWEST_SCENARIOS = 3;
const FEWEST_KEPT_FOR_ANY = 3;
const USUAL_SCENARIOS = 4;

/** A block whose rule follows from what stays visible. */
export interface Candidate {
  block: FormulaBlock;
  label: string;
  kept: Place[];
  /** The blind solver's formula. */
  solved: Tree;
  scenarios: Scenario[];
  nearMisses: Record<string, Tree>;
  twins: FormulaBlock[];
  /** The blocks that rest on it, and those that rest on its twins. */
  dependants: Set<FormulaBlock>;
  orphans: Set<FormulaBlock>;
}

export function labelOf({ area }: FormulaBlock, model: Model): string | undefined {
  const [above, beside] = [model.labelOf(cornerOf(area), 'row'), model.labelOf(cornerOf(area), 'column')];
  if (area.left === area.right && area.top < area.bottom) return above;
  return area.top === area.bottom && area.left < area.right ? beside : (beside ?? above);
}

/** The reason why a block makes no item, where that is known without running the solver. */
export function plainRefusal(block: FormulaBlock, model: Model): string | undefined {
  const { tree, area } = block;
  if (!tree) return 'the engine does not reproduce its saved values';
  const references = referencesOf(tree);
  if (references.length === 0 || tree.kind === 'reference') return 'it is only a constant or a link';
  if (references.length > MOST_POINTERS || sizeOf(area) > MOST_FILLED_CELLS) return 'it is too large';
  const values = placesIn(area).map((place) => model.workbook.saved(place));
  if (values.some((value) => typeof value !== 'number') || !values.some(Boolean))
    return 'its values are text, or all zero';
  return labelOf(block, model) ? undefined : 'no label says what it is';
}

export function candidateOf(
  block: FormulaBlock,
  model: Model,
  context: MiningContext,
): Candidate | undefined {
  const { tree, area } = block;
  const label = labelOf(block, model);
  if (!tree || !label) return undefined;
  const refuse = (reason: string): undefined => void context.drop(reason);
  const { blocks, workbook } = model;
  const twins = blocks.twinsOf(block);
  const [dependants, orphans] = [blocks.dependantsOf([block]), blocks.dependantsOf(twins)];
  if (dependants.has(block) || orphans.has(block))
    return refuse('it reads cells that would be emptied with it');

  const hidden = [block, ...twins, ...dependants, ...orphans];
  const places = placesIn(area);
  const isHidden = (place: Place): boolean => hidden.some((other) => holds(other.area, place));
  const gap: Gap = { model, area, places, references: referencesOf(tree), isHidden };
  if (isEchoed(gap)) return refuse('other cells show the same values');
  const afresh = new Calculation(workbook, () => undefined, undefined, MOST_STEPS);
  if (!places.every((place) => sameOutcome(workbook.saved(place), afresh.valueAt(place))))
    return refuse('what it rests on is circular, too large or not reproduced');

  const reruns = [...retyping(gap), ...model.reruns].filter((rerun) => rerun.moves(places));
  if (reruns.length < FEWEST_SCENARIOS) return refuse('changed inputs do not move it');
  const used = new Set(reruns.slice(0, USUAL_SCENARIOS));
  const isCaught = (other: Tree): boolean => {
    const telling = reruns.find((rerun) => rerun.tellsApart(other, places));
    if (telling) used.add(telling);
    return telling !== undefined;
  };

  // Readings that all agree with the first are one answer. Only then is that answer held against the original.
  const { kept, readings } = keepValues(gap);
  const verdicts = unique(
    readings.map((reading) => reruns.some((rerun) => rerun.tellsApart(reading, places))),
  );
  const fitsSaved = (reading: Tree): boolean =>
    places.every((place) => sameOutcome(workbook.saved(place), workbook.onSavedValues(reading, place)));
  const solved = verdicts.length === 1 ? readings[0] : undefined;
  if (!context.witnessed(solved, (answer) => !verdicts[0] && fitsSaved(answer))) return undefined;

  // The solver is told where to look and the agent is not, so each further cell needs a further value to check by.
  if (kept.length < FEWEST_KEPT_FOR_ANY && gap.references.length > kept.length + 1)
    return refuse('too few values to find so many cells by');
  const branches = variantsOf(tree, branchesOf);
  if (!branches.every(isCaught)) return refuse('no changed inputs reach one of its branches');
  const corner = cornerOf(area);
  const slips = {
    'one branch only': branches[0],
    'a range one row short': variantsOf(tree, (part) => resized(part, corner, -1)).filter(isCaught)[0],
    'a $ forgotten': variantsOf(tree, (part) => unfixed(part, corner)).find(isCaught),
  };
  const nearMisses = Object.fromEntries(
    Object.entries(slips).flatMap(([name, slip]) => (slip ? [[name, slip]] : [])),
  );
  const scenarios = [...used].map(({ scenario }) => scenario);
  return { block, label, kept, solved, scenarios, nearMisses, twins, dependants, orphans };
}

/** A scenario in which the rows' keys change places, so that pointing at a look-up's result is not the look-up. */
function retyping({ model, places, references }: Gap): Rerun[] {
  const { workbook, reruns } = model;
  const retyped = references.flatMap((reference) => {
    const read = places.map((place) => areaOf(reference, place)).filter((area) => sizeOf(area) === 1);
    const keys = unique(read.flatMap((area) => workbook.cell(cornerOf(area)) ?? [])).filter(
      ({ saved, source }) => typeof saved === 'string' && !source.formula,
    );
    return keys.length < 2 ? [] : keys.map((cell, at) => [placeKey(cell), keys.at(at - 1)?.source.text]);
  });
  const seed = reruns[0]?.scenario.seed ?? '';
  return retyped.length === 0
    ? []
    : [new Rerun(workbook, { seed, by: 'value', retyped: Object.fromEntries(retyped) })];
}
