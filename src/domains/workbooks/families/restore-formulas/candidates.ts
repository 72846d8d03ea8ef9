import { Calculation } from '../../../../../verifiers/formulas/calculation.js';
import { areaOf, nodesOf, referencesIn, type Tree } from '../../../../../verifiers/formulas/syntax.js';
import { sameOutcome } from '../../../../../verifiers/formulas/values.js';
import { cornerOf, holds, type Place, placeKey, placesIn, sizeOf } from '../../../../model/areas.js';
import type { Scenario } from '../../../../model/checks.js';
import { unique } from '../../../../model/collections.js';
import { type MiningContext, RIVALLED } from '../../../../tasks/items/index.js';
import type { FormulaBlock } from '../../sources/formula-blocks.js';
import { MOST_FILLED_CELLS } from '../../tools/set-formula.js';
import { type Gap, isEchoed, keepValues } from './kept-values.js';
import { type Model, Rerun } from './model.js';
import { branchesOf, resized, unfixed, variantsOf } from './variants.js';

/** A small part of what the grader allows, so that a more roundabout right answer fits too. */
const MOST_STEPS = 150_000;
const FEWEST_SCENARIOS = 3;
const FEWEST_KEPT_FOR_ANY = 3;
const USUAL_SCENARIOS = 4;
/** A reader can find any arithmetic over so many cells from a few results. Over more, they can find only a sum. */
const MOST_FREE_REFERENCES = 4;
const MOST_REFERENCES = 8;
const SUMS = new Set(['+', '-', 'SUM']);
/** Steps that a label and a result can suggest, and those of which a formula may have only a few. */
const STEPS = new Set([
  ...SUMS,
  '*',
  '/',
  'AVERAGE',
  'MIN',
  'MAX',
  'COUNT',
  'COUNTIF',
  'SUMIF',
  'SUMPRODUCT',
  'INDEX',
  'MATCH',
  'VLOOKUP',
]);
const EXTRA_STEPS = new Set(['ROUND', 'ABS', 'IF', '>', '>=', '<', '<=', 'MONTH', 'YEAR', 'EDATE']);
const MOST_EXTRA_STEPS = 2;
const TAKE_SETTINGS = new Set(['ROUND', 'VLOOKUP', 'MATCH', 'EDATE']);

/** A block whose rule follows from what stays visible. */
export interface Candidate {
  block: FormulaBlock;
  kept: Place[];
  tree: Tree;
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

/** The reason why a block makes no item, where that is known without working anything out. */
export function plainRefusal(block: FormulaBlock, model: Model): string | undefined {
  const { tree, area } = block;
  if (!tree) return 'the engine does not reproduce its saved values';
  const references = referencesIn(tree);
  if (references.length === 0 || tree.kind === 'reference') return 'it is only a constant or a link';
  if (references.length > MOST_REFERENCES || sizeOf(area) > MOST_FILLED_CELLS) return 'it is too large';
  if (!isFindable(tree)) return 'a few of its values could not suggest so intricate a rule';
  const values = placesIn(area).map((place) => model.workbook.saved(place));
  if (values.some((value) => typeof value !== 'number') || !values.some(Boolean))
    return 'its values are text, or all zero';
  return labelOf(block, model) ? undefined : 'no label says what it is';
}

/** The numbers that are typed into a formula, but for 0, 1 and the settings of a function. */
function constantsIn(tree: Tree): unknown[] {
  return nodesOf(tree)
    .flatMap((node) => ('parts' in node && !TAKE_SETTINGS.has(node.name) ? node.parts : []))
    .flatMap((part) => (part.kind === 'literal' && part.value !== 0 && part.value !== 1 ? [part.value] : []));
}

function isFindable(tree: Tree): boolean {
  const steps = nodesOf(tree).flatMap((node) => ('parts' in node ? node.name : []));
  const constants = constantsIn(tree);
  if (referencesIn(tree).length > MOST_FREE_REFERENCES)
    return constants.length === 0 && steps.every((step) => SUMS.has(step));
  const extra = steps.filter((step) => !STEPS.has(step));
  // A typed number must be round enough to be read off the results.
  const isRound = (value: unknown): boolean =>
    typeof value === 'number' && value === Number(value.toPrecision(3));
  return (
    extra.every((step) => EXTRA_STEPS.has(step)) &&
    extra.length + constants.length <= MOST_EXTRA_STEPS &&
    constants.length <= 1 &&
    constants.every(isRound) &&
    // Beside a fixed cell, which is the same in every result, nothing tells how much of the two is typed.
    (constants.length === 0 || !referencesIn(tree).some(({ top, left }) => top.fixed && left.fixed))
  );
}

export function candidateOf(
  block: FormulaBlock,
  model: Model,
  context: MiningContext,
): Candidate | undefined {
  const { tree, area } = block;
  if (!tree) return undefined;
  const refuse = (reason: string): undefined => void context.drop(reason);
  const { blocks, workbook } = model;
  const twins = blocks.twinsOf(block);
  const [dependants, orphans] = [blocks.dependantsOf([block]), blocks.dependantsOf(twins)];
  if (dependants.has(block) || orphans.has(block))
    return refuse('it reads cells that would be emptied with it');

  const hidden = [block, ...twins, ...dependants, ...orphans];
  const places = placesIn(area);
  const isHidden = (place: Place): boolean => hidden.some((other) => holds(other.area, place));
  const gap: Gap = { model, area, places, references: referencesIn(tree), isHidden };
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

  const kept = keepValues(tree, gap, (rival) => reruns.some((rerun) => rerun.tellsApart(rival, places)));
  if (!kept) return refuse(RIVALLED);
  // Each further cell that it reads needs a further value to check by, and a typed number needs two.
  const fewest = Math.max(gap.references.length - 1, 2 * constantsIn(tree).length);
  if (kept.length < Math.min(FEWEST_KEPT_FOR_ANY, fewest))
    return refuse('too few values to find its rule by');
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
  return { block, kept, tree, scenarios, nearMisses, twins, dependants, orphans };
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
