import type { Content } from '../../model/content.js';
import { type CellInput, ContentBuilder, type RowInput } from '../content-builder.js';

/** What word processors, slides and HTML have in common: paragraphs, and tables that hold more of both. */
export type Block = string | FlowTable;

export interface FlowTable {
  rows: FlowCell[][];
}

export interface FlowCell {
  blocks: Block[];
  columnSpan?: number;
}

const WIDEST_SPAN = 1000;

/** A span or repeat count from a file, kept within reason. */
export function boundedCount(attribute: string | undefined): number {
  return Math.min(WIDEST_SPAN, Math.max(1, Number.parseInt(attribute ?? '', 10) || 1));
}

export function flowContent(blocks: Block[]): Content {
  const builder = new ContentBuilder();
  writeFlow(builder, blocks);
  return builder.build();
}

/** Keeps the first of each repeated part, such as a header that every section has. */
export function eachOnce(parts: Block[][]): Block[] {
  return [...new Map(parts.map((part) => [JSON.stringify(part), part])).values()].flat();
}

export function writeFlow(builder: ContentBuilder, blocks: Block[]): void {
  const start = builder.length;
  let wantsGap = false;
  let afterTable = false;
  for (const piece of flatten(blocks)) {
    if (piece === '') {
      wantsGap = true;
      continue;
    }
    const isTable = typeof piece !== 'string';
    if ((wantsGap || (isTable && afterTable)) && builder.length > start) builder.line('');
    if (isTable) builder.table(piece);
    else builder.line(piece);
    wantsGap = false;
    afterTable = isTable;
  }
}

/** Lines and tables of data. A row that only lays out the page becomes its cells' lines, in turn. */
function* flatten(blocks: Block[]): Generator<string | RowInput[]> {
  for (const block of blocks) {
    if (typeof block === 'string') {
      yield* block.split('\n').map((line) => line.trimEnd());
      continue;
    }
    const isFrame = block.rows.every((row) => row.length < 2);
    let rows: RowInput[] = [];
    let index = 0;
    for (const row of block.rows) {
      const data = isFrame ? undefined : dataRows(row);
      if (data) {
        for (const cells of data) rows.push({ index: index++, cells });
        continue;
      }
      if (hasText(rows)) yield rows;
      rows = [];
      for (const cell of row) yield* flatten(isFrame ? cell.blocks : ['', ...cell.blocks, '']);
    }
    if (hasText(rows)) yield rows;
  }
}

function hasText(rows: RowInput[]): boolean {
  return rows.some((row) => row.cells.some((cell) => cell.text !== ''));
}

function dataRows(row: FlowCell[]): CellInput[][] | undefined {
  if (row.some((cell) => cell.blocks.some((block) => typeof block !== 'string'))) return undefined;
  const lines = row.map((cell) =>
    cell.blocks
      .flatMap((block) => String(block).split('\n'))
      .map((line) => line.trim())
      .filter(Boolean),
  );
  const filled = lines.filter((cell) => cell.length > 0);
  const tall = filled.filter((cell) => cell.length > 1);
  const joined = (): CellInput[][] => [placed(row, (at) => lines[at]?.join(' '))];
  if (tall.length === 0) return joined();

  // Labels stacked in one cell beside their figures in the next are rows that were never ruled.
  const [first = []] = tall;
  const isStack = filled.length > 1 && filled.every((cell) => cell.length === first.length);
  if (isStack && tall.some((cell) => cell.every(isFigure))) {
    return first.map((_, line) => placed(row, (at) => lines[at]?.[line]));
  }
  const hasFigure = filled.some((cell) => cell.length === 1 && cell.every(isFigure));
  const isWrapped = filled.length > 2 && (tall.length === 1 || tall.every((cell) => cell.length === 2));
  return hasFigure || isWrapped ? joined() : undefined;
}

function isFigure(text: string): boolean {
  return text.length < 30 && /^(?:[A-Z]{3})?[^\p{L}\d]*\d[^\p{L}]*(?:[A-Z]{2,3}|euros?)?$/u.test(text);
}

function placed(row: FlowCell[], textOf: (at: number) => string | undefined): CellInput[] {
  let next = 0;
  return row.map(({ columnSpan = 1 }, at) => {
    const column = next;
    next += columnSpan;
    return { column, text: textOf(at) ?? '', ...(columnSpan > 1 && { columnSpan }) };
  });
}
