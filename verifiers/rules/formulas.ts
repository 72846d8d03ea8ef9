import { cornerOf, holds, type Place, parseArea, placeKey, placesIn } from '../../src/model/areas.js';
import type { Entry, FormulasRule } from '../../src/model/checks.js';
import { perObject } from '../../src/model/collections.js';
import { Calculation, type Edits } from '../formulas/calculation.js';
import { parseFormula } from '../formulas/syntax.js';
import { Fault, type Outcome, sameOutcome } from '../formulas/values.js';
import type { Workbook } from '../formulas/workbook.js';
import { writtenFormulas } from '../formulas/written.js';
import type { Surroundings } from './surroundings.js';

// A group of rollouts, like the proof, hands in the same answer again and again.
const VERDICTS_KEPT = 16;
const LONGEST_ANSWER_KEPT = 5000;
const verdicts = perObject((_: Workbook) =>
  perObject((_: FormulasRule) => new Map<string, string | undefined>()),
);
/** What a rule's own formula gives in its cells, on the real inputs and then in each scenario. */
const expectations = perObject((_: Workbook) => perObject((_: FormulasRule): Outcome[][] => []));

/** Why the written formulas do not behave as the original does, or nothing if they do. */
export function formulasFault(
  rule: FormulasRule,
  entries: readonly Entry[],
  surroundings: Surroundings | undefined,
): string | undefined {
  const workbook = surroundings?.workbook(rule.document);
  if (!workbook || !surroundings) throw new Error('A formulas rule needs its workbook.');
  const kept = verdicts(workbook)(rule);
  const answer = JSON.stringify(entries);
  if (kept.has(answer)) return kept.get(answer);

  // An answer may build on what was written for another item. Its verdict then holds for this episode alone.
  const others = surroundings.entries.filter(
    (entry) =>
      entry.book === rule.book && entry.fields.document === rule.document && !entries.includes(entry),
  );
  let elsewhere: ReturnType<typeof writtenFormulas> | undefined;
  const otherEdits: Edits = (place) => {
    if (!rule.alsoLost.some((area) => holds(area, place))) return undefined;
    elsewhere ??= writtenFormulas(others, workbook.sheets);
    return elsewhere.trees.get(placeKey(place));
  };
  const fault = faultIn(rule, entries, workbook, otherEdits);
  if (!elsewhere && kept.size < VERDICTS_KEPT && answer.length <= LONGEST_ANSWER_KEPT)
    kept.set(answer, fault);
  return fault;
}

function faultIn(
  rule: FormulasRule,
  entries: readonly Entry[],
  workbook: Workbook,
  otherEdits: Edits,
): string | undefined {
  const area = parseArea(rule.cells, rule.table);
  if (!area) throw new Error('A formulas rule has no cells.');
  const places = placesIn(area);
  const { trees, twice } = writtenFormulas(entries, workbook.sheets);
  if (twice) return 'more than one answer was given';
  if (places.some((place) => !trees.has(placeKey(place)))) return 'a cell is still empty';

  const editsOf = (blocks: FormulasRule['given']): Edits => {
    const parsed = blocks.map((block) => parseFormula(block.formula, cornerOf(block.area), workbook.sheets));
    return (place) => parsed[blocks.findIndex((block) => holds(block.area, place))];
  };
  const given = editsOf(rule.given);
  const original = editsOf([{ area, formula: rule.formula }, ...rule.given]);
  const written: Edits = (place) => trees.get(placeKey(place)) ?? given(place) ?? otherEdits(place);
  const byScenario = expectations(workbook)(rule);
  for (const [position, scenario] of [undefined, ...rule.scenarios].entries()) {
    const theirs = new Calculation(workbook, original, scenario);
    const values = byScenario[position] ?? places.map((place) => theirs.valueAt(place));
    byScenario[position] = values;
    const ours = new Calculation(workbook, written, scenario);
    const agrees = (place: Place, at: number): boolean => {
      const expected = values[at] ?? null;
      if (!(expected instanceof Fault)) return sameOutcome(expected, ours.valueAt(place));
      if (!scenario) throw new Error(`A rule's own formula gives ${expected.code}.`);
      // Changed inputs can break the original too, as when a key is no longer in its list.
      return true;
    };
    if (!places.every(agrees)) return scenario ? 'a value differs when the inputs change' : 'a value differs';
  }
  return undefined;
}
