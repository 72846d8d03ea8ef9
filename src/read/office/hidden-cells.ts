import { addA1RangeBounds, parseA1Ref, tokenize } from '@borgar/fx';
import { obtained } from '../../model/collections.js';
import type { Content } from '../../model/content.js';
import { type CellInput, ContentBuilder, type RowInput } from '../content-builder.js';
import { countBelow } from '../sorted.js';
import { type DefinedName, nameExpander } from './defined-names.js';

export interface SheetInput {
  name: string;
  hidden: boolean;
  rows: RowInput[];
  widths?: Record<number, number>;
  /** The cells in hidden rows and columns, and those that their format blanks. */
  unseen: Set<CellInput>;
  /** It has a filter, whose hidden rows no subtotal counts. */
  filtered: boolean;
}

/** These skip text, so they give the same result once hidden text is gone. */
const SKIPS_TEXT = /^(SUM|SUBTOTAL|AVERAGE|MIN|MAX|MEDIAN|COUNT|PRODUCT|STDEV.*|VAR.*|NPV|IRR|LARGE|SMALL)$/;

/** The unseen cells of one column, from the top. */
interface Column {
  rows: number[];
  cells: CellInput[];
  /** How many of the cells before each one hold text. */
  texts: number[];
  /** At each cell, how many more needed ranges start than end. */
  needs: number[];
}

interface Stretch {
  column: Column;
  from: number;
  to: number;
  /** What the function that reads it does with it. */
  use: 'all' | 'numbers' | 'nothing';
}

/**
 * Takes out what the sheets hide, but for the numbers that visible formulas need. A formula that would need more,
 * such as the hidden keys of a lookup, keeps its result and is itself left out.
 */
function removeUnseenCells(sheets: SheetInput[]): void {
  if (sheets.every(({ unseen }) => unseen.size === 0)) return;
  const byName = new Map(
    sheets.map((sheet) => [sheet.name.toLowerCase(), { sheet, columns: columnsOf(sheet) }]),
  );
  const frozen = new Set<CellInput>();
  const skipping: { cell: CellInput; stretch: Stretch }[] = [];
  for (const sheet of sheets.filter(({ hidden }) => !hidden)) {
    for (const cell of sheet.rows.flatMap((row) => row.cells)) {
      if (!cell.formula || sheet.unseen.has(cell)) continue;
      // If its own sheet hides nothing, a formula can reach a hidden cell only by naming another sheet.
      if (sheet.unseen.size === 0 && !cell.formula.includes('!')) continue;
      const stretches = stretchesOf(cell.formula, sheet.name, byName);
      const needsText = stretches.some(
        ({ column, from, to, use }) => use === 'all' && column.texts[to] !== column.texts[from],
      );
      if (needsText || (sheet.unseen.size > 0 && /\b(OFFSET|INDIRECT)\(/i.test(cell.formula)))
        frozen.add(cell);
      else
        for (const stretch of stretches) {
          const { needs } = stretch.column;
          if (stretch.use === 'nothing') skipping.push({ cell, stretch });
          else
            [needs[stretch.from], needs[stretch.to]] = [
              (needs[stretch.from] ?? 0) + 1,
              (needs[stretch.to] ?? 0) - 1,
            ];
        }
    }
  }
  const kept = new Set(
    [...byName.values()].flatMap(({ columns }) => [...columns.values()].flatMap(neededIn)),
  );
  // The rows are no longer marked hidden, so a subtotal would now count what was kept for another formula.
  for (const { cell, stretch } of skipping)
    if (stretch.column.cells.slice(stretch.from, stretch.to).some((other) => kept.has(other)))
      frozen.add(cell);

  for (const sheet of sheets) {
    const changes = (cell: CellInput): boolean => sheet.unseen.has(cell) || frozen.has(cell);
    const shown = (cell: CellInput): CellInput[] => {
      const { formula: _, ...value } = cell;
      if (sheet.unseen.has(cell)) return kept.has(cell) ? [value] : [];
      return [frozen.has(cell) ? value : cell];
    };
    for (const row of sheet.rows) if (row.cells.some(changes)) row.cells = row.cells.flatMap(shown);
  }
}

function columnsOf({ rows, unseen }: SheetInput): Map<number, Column> {
  const columns = new Map<number, Column>();
  for (const { index, cells } of rows) {
    for (const cell of cells) {
      if (!unseen.has(cell) || cell.text === '') continue;
      const column = obtained(columns, cell.column, () => ({ rows: [], cells: [], texts: [0], needs: [] }));
      column.rows.push(index);
      column.cells.push(cell);
      column.texts.push((column.texts.at(-1) ?? 0) + (cell.type ? 0 : 1));
    }
  }
  return columns;
}

function neededIn({ cells, needs }: Column): CellInput[] {
  let open = 0;
  return cells.filter((cell, at) => {
    open += needs[at] ?? 0;
    return open > 0 && cell.type !== undefined;
  });
}

/** The unseen cells that a formula's references take in. */
function stretchesOf(
  formula: string,
  home: string,
  byName: Map<string, { sheet: SheetInput; columns: Map<number, Column> }>,
): Stretch[] {
  const stretches: Stretch[] = [];
  const tokens = tokenize(formula).filter(({ type }) => type !== 'whitespace');
  const calls: { name: string; first?: string }[] = [];
  for (const [at, { type, value }] of tokens.entries()) {
    const before = tokens[at - 1];
    if (value === '(')
      calls.push({
        name: before?.type === 'func' ? before.value.toUpperCase() : '',
        first: tokens[at + 1]?.value,
      });
    else if (value === ')') calls.pop();
    const reference = /^range(_beam|_ternary)?$/.test(type)
      ? parseA1Ref(value, { allowTernary: true })
      : undefined;
    if (!reference || !('range' in reference)) continue;
    const target = byName.get((reference.context?.at(-1) ?? home).toLowerCase());
    if (!target || target.sheet.hidden) continue;
    const { name = '', first } = calls.at(-1) ?? {};
    const isArgument = /^[(,]$/.test(before?.value ?? '') && /^[),]$/.test(tokens[at + 1]?.value ?? '');
    const skipsRows = name === 'SUBTOTAL' && (Number(first) > 100 || target.sheet.filtered);
    const counts = name === 'SUBTOTAL' && Number(first) === 3;
    const use = skipsRows ? 'nothing' : isArgument && SKIPS_TEXT.test(name) && !counts ? 'numbers' : 'all';
    const { top, left, bottom, right } = addA1RangeBounds(reference.range);
    for (const [index, column] of target.columns) {
      if (index < (left ?? 0) || index > (right ?? 0)) continue;
      const [from, to] = [countBelow(column.rows, top ?? 0), countBelow(column.rows, (bottom ?? 0) + 1)];
      if (from < to) stretches.push({ column, from, to, use });
    }
  }
  return stretches;
}

/** The sheets in turn, as their owner saw them. It uses up their rows, so that a long sheet is not held twice. */
export function sheetsContent(sheets: SheetInput[], names: readonly DefinedName[]): Content {
  const expand = nameExpander(names);
  for (const { name, rows } of sheets)
    for (const { index: row, cells } of rows)
      for (const cell of cells)
        if (cell.formula) cell.formula = expand(cell.formula, name, { row, column: cell.column });
  removeUnseenCells(sheets);
  const builder = new ContentBuilder();
  for (const [at, { rows, name, hidden, widths }] of sheets.entries()) {
    if (at > 0) builder.line('');
    builder.table(drained(rows), { name, hidden, widths });
  }
  return builder.build();
}

function* drained(rows: RowInput[]): Iterable<RowInput> {
  rows.reverse();
  for (let row = rows.pop(); row; row = rows.pop()) yield row;
}
