import {
  areaOf,
  nodesOf,
  type Reference,
  referencesIn,
  type Tree,
} from '../../../../verifiers/formulas/syntax.js';
import { placesIn, sizeOf } from '../../../model/areas.js';
import { groupBy } from '../../../model/collections.js';
import { LEAST_SUPPORT } from '../guards.js';
import { confirmed, type Finding, type Routes, type Term, totalOf } from './routes.js';
import { amountKey, type Figure, formulaOf, type Sheet, timeless } from './sheets.js';
import { coreOf, labelledTotals } from './totals.js';

/** Figures down one column or along one row that follow one rule. */
interface Run {
  isColumn: boolean;
  members: Figure[];
  /** How many unknowns the rule has. */
  size: number;
  /** The single figures that the rule reads for a member. An empty cell is undefined. */
  operands(member: Figure): (Figure | undefined)[];
  /** The figures at the ends of the ranges that it reads. */
  ends?(member: Figure): (Figure | undefined)[];
  finding(member: Figure): Finding | undefined;
}

const SHORTEST_RUN = 5;
const DOMINANT_SHARE = 0.75;
const MOST_EXAMPLES = 6;
/** A longer range is a whole column or a ledger, whose ends nobody chose. */
const LONGEST_RANGE = 400;

/**
 * Finds the figures of a sheet that the sheet itself explains: totals by their labels, and runs of one simple rule by a
 * few `examples`, which must then stay on the desk as plain values.
 */
export function deriveFromNeighbours(sheet: Sheet): Routes & { examples: Set<Figure> } {
  const columns = groupBy(sheet.figures, ({ column }) => column);
  const rows = groupBy(sheet.figures, ({ row }) => row);
  const totals = new Set([...columns.values()].flatMap(labelledTotals));
  const findings = new Map([...totals].map((figure): [Figure, Finding] => [figure, byFormula(figure)]));
  const examples = new Set<Figure>();
  const hasFormulas = sheet.figures.some(({ cell }) => cell.formula !== undefined);
  const runs = hasFormulas
    ? formulaRuns(sheet.figures.filter((figure) => !totals.has(figure)))
    : typedRuns(columns);
  for (const run of runs) {
    const [first, last] = [run.members[0], run.members.at(-1)];
    if (!first || !last) continue;
    // Where a line follows two rules, nothing tells which of its cells take which.
    const line = (run.isColumn ? columns.get(first.column) : rows.get(first.row)) ?? [];
    const stretch = line
      .slice(line.indexOf(first), line.indexOf(last) + 1)
      .filter((figure) => !totals.has(figure));
    const shown =
      run.members.length >= DOMINANT_SHARE * stretch.length && examplesOf(run, run.isColumn ? rows : columns);
    if (!shown) continue;
    for (const member of run.members) {
      const finding = run.finding(member);
      if (finding) findings.set(member, finding);
    }
    for (const example of shown)
      for (const figure of [example, ...run.operands(example)]) if (figure) examples.add(figure);
  }
  const pasted = new Set([...examples].filter((figure) => findings.delete(figure)));
  return { ...confirmed(findings), examples: pasted };
}

const byFormula = ({ number }: Figure): Finding => ({ number, route: { kind: 'formula' } });

/**
 * The fewest first members from which a reader can tell the rule. Every operand and each end of a range is at work in
 * two of them. No other line may equal an operand or the result in all of them, unless it does so throughout.
 */
function examplesOf(run: Run, crossing: ReadonlyMap<number, Figure[]>): Figure[] | undefined {
  const { members, isColumn } = run;
  const chosen = new Set<Figure>();
  const valuesOf = (member: Figure): number[] =>
    [member, ...run.operands(member), ...(run.ends?.(member) ?? [])].map((figure) =>
      amountKey(figure?.number ?? 0),
    );
  const values = new Map(members.map((member) => [member, valuesOf(member)]));
  const valueAt = (member: Figure, part: number): number => values.get(member)?.[part] ?? 0;
  const parts = [...(values.values().next().value ?? []).keys()];
  const activity = (member: Figure): number => parts.filter((part) => valueAt(member, part) !== 0).length;
  const ranked = members
    .filter((member) => valueAt(member, 0) !== 0)
    .sort((a, b) => activity(b) - activity(a));

  for (const member of ranked)
    if (
      chosen.size < Math.max(LEAST_SUPPORT, run.size) &&
      ![...chosen].some((other) => other.value === member.value)
    )
      chosen.add(member);
  if (chosen.size < LEAST_SUPPORT) return undefined;
  const positionOf = ({ row, column }: Figure): number => (isColumn ? column : row);
  const across = (member: Figure): Figure[] => crossing.get(isColumn ? member.row : member.column) ?? [];
  for (const part of parts) {
    const atWork = ranked.filter((member) => valueAt(member, part) !== 0);
    const missing = LEAST_SUPPORT - atWork.filter((member) => chosen.has(member)).length;
    for (const member of atWork.filter((other) => !chosen.has(other)).slice(0, Math.max(missing, 0)))
      chosen.add(member);
    const [witness] = atWork.filter((member) => chosen.has(member));
    if (!witness || part > run.operands(witness).length) continue;
    for (const rival of across(witness).map(positionOf)) {
      const differs = (member: Figure): boolean =>
        amountKey(across(member).find((other) => positionOf(other) === rival)?.number ?? 0) !==
        valueAt(member, part);
      const telling = [...chosen].some(differs) ? undefined : members.find(differs);
      if (telling) chosen.add(telling);
    }
  }
  return chosen.size <= MOST_EXAMPLES && members.length - chosen.size >= 3 ? [...chosen] : undefined;
}

function formulaRuns(figures: readonly Figure[]): Run[] {
  const patterns = groupBy(figures, (figure) => {
    const tree = formulaOf(figure);
    return tree && JSON.stringify(tree);
  });
  return [...patterns.values()].flatMap((alike) => {
    const [byColumn, byRow] = [groupBy(alike, ({ column }) => column), groupBy(alike, ({ row }) => row)];
    const isColumn = byRow.size >= byColumn.size;
    return [...(isColumn ? byColumn : byRow).values()].flatMap((members): Run[] => {
      const tree = members[0] && formulaOf(members[0]);
      if (!tree || members.length < SHORTEST_RUN) return [];
      const core = coreOf(tree);
      // A condition that changes any result is part of the rule, and no example shows it.
      const isConditional = (member: Figure): boolean => {
        const result = member.sheet.book.workbook.onSavedValues(core, member);
        return typeof result === 'number' && Math.abs(result - member.number) > 1e-4;
      };
      const size =
        core !== tree && members.some(isConditional) ? undefined : plainSize(core, members, isColumn);
      if (size === undefined) return [];
      const references = referencesIn(core);
      const isSingle = (reference: Reference): boolean =>
        members.every((member) => sizeOf(areaOf(reference, member)) === 1);
      const singles = references.filter(isSingle);
      const ranges = references.filter((other) => !isSingle(other)).map((range) => endsOf(range, members));
      const operands = (member: Figure) => singles.flatMap((single) => figuresAt(single, member));
      const ends = (member: Figure) => ranges.flatMap((range) => range.get(member) ?? []);
      return [{ isColumn, members, size, operands, ends, finding: byFormula }];
    });
  });
}

function figuresAt(reference: Reference, member: Figure): (Figure | undefined)[] {
  const area = areaOf(reference, member);
  const sheet = member.sheet.book.sheet(area.table);
  return sizeOf(area) <= LONGEST_RANGE ? placesIn(area).map(({ row, column }) => sheet.at(row, column)) : [];
}

/**
 * Each member's figures in the outermost cells of a range that hold an amount for any member. Examples in which those
 * are blank do not show how far the range reaches.
 */
function endsOf(range: Reference, members: readonly Figure[]): Map<Figure, (Figure | undefined)[]> {
  const all = members.map((member) => figuresAt(range, member));
  const filled = [...(all[0] ?? []).keys()].filter((at) => all.some((figures) => figures[at]?.number));
  const ends = [...filled.slice(0, 1), ...filled.slice(1).slice(-1)];
  return new Map(members.map((member, position) => [member, ends.map((at) => all[position]?.[at])]));
}

const ADDITIVE = new Set(['+', '-', 'SUM']);
const PLAIN = new Set([...ADDITIVE, '*', '/', 'ROUND', 'AVERAGE']);
const MOST_TERMS = 4;
const MOST_FACTORS = 3;

/** The number of a formula's unknowns, if it is plain enough to be told from a few of its results. */
function plainSize(tree: Tree, members: readonly Figure[], isColumn: boolean): number | undefined {
  const nodes = nodesOf(tree);
  const names = nodes.flatMap((node) => ('name' in node ? [node.name] : []));
  const references = referencesIn(tree);
  const constants = nodes.filter(({ kind }) => kind === 'literal').length;
  const isNear = (reference: Reference): boolean =>
    members.every((member) => {
      const area = areaOf(reference, member);
      if (area.table !== member.table) {
        const other = sizeOf(area) === 1 && member.sheet.book.sheet(area.table).at(area.top, area.left);
        return !other || (member.label !== '' && timeless(other.label) === timeless(member.label));
      }
      const [from, to] = isColumn
        ? [area.top - member.row, area.bottom - member.row]
        : [area.left - member.column, area.right - member.column];
      return from === to && (from === 0 || from === -1);
    });
  const isFixed = ({ top, left, bottom, right, table }: Reference): boolean =>
    table === undefined &&
    (isColumn ? top.fixed && top.at === bottom.at : left.fixed && left.at === right.at);
  const fixed = references.filter(isFixed).length;
  const size = references.length + constants;
  const isPlain =
    names.every((name) => PLAIN.has(name)) &&
    references.length > fixed &&
    fixed + constants <= 1 &&
    size <= (names.every((name) => ADDITIVE.has(name)) ? MOST_TERMS : MOST_FACTORS) &&
    references.every((reference) => isFixed(reference) || isNear(reference));
  return isPlain ? size : undefined;
}

const MOST_TYPED_COLUMNS = 12;
const TYPED_SHARE = 0.9;

/** In a table without formulas: the last column that is a running balance, or the sum or difference of two others. */
function typedRuns(columns: ReadonlyMap<number, Figure[]>): Run[] {
  const positions = [...columns.keys()].sort((a, b) => a - b).slice(-MOST_TYPED_COLUMNS);
  for (const column of positions.toReversed()) {
    const members = (columns.get(column) ?? []).filter(({ sheet, row }) => sheet.row(row)?.data);
    // A column of noughts is the difference of any two equal columns.
    if (members.filter(({ number }) => number !== 0).length < SHORTEST_RUN) continue;
    const order = new Map(members.map((member, position) => [member, position]));
    const others = positions.filter((other) => other !== column);
    const signed = others.flatMap((other) => ([1, -1] as const).map((sign) => ({ column: other, sign })));
    const pairs = signed.flatMap((a) =>
      signed.filter((b) => b.column > a.column && a.sign + b.sign >= 0).map((b) => [a, b]),
    );
    // A step of 1 is a balance in a list that has its latest line first.
    const rules = [
      ...[-1, 1].flatMap((step) =>
        [...signed.map((one) => [one]), ...pairs].map((parts) => ({ step, parts })),
      ),
      ...pairs.map((parts) => ({ step: 0, parts })),
    ];
    for (const { step, parts } of rules) {
      const operands = (member: Figure) => [
        ...(step ? [members[(order.get(member) ?? 0) + step]] : []),
        ...parts.map((part) => member.sheet.at(member.row, part.column)),
      ];
      const signs = [...(step ? [1 as const] : []), ...parts.map(({ sign }) => sign)];
      const finding = (member: Figure): Finding | undefined => {
        const read = operands(member);
        const terms = read.flatMap((figure, position): Term[] =>
          figure ? [{ figure, sign: signs[position] ?? 1 }] : [],
        );
        return terms.length === 0 || (step && !read[0])
          ? undefined
          : { number: totalOf(terms), route: { kind: 'terms', terms } };
      };
      const holds = (member: Figure): boolean =>
        amountKey(finding(member)?.number ?? Number.NaN) === amountKey(member.number);
      if (!members.slice(1, 4).some(holds)) continue;
      const following = members.filter(holds);
      const isAtWork = (part: number): boolean =>
        following.filter((member) => operands(member)[part]?.number).length >= LEAST_SUPPORT;
      if (following.length + 1 >= TYPED_SHARE * members.length && signs.every((_, part) => isAtWork(part)))
        return [{ isColumn: true, members: following, size: signs.length, operands, finding }];
    }
  }
  return [];
}
