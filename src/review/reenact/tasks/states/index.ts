import { FILINGS } from '../../../../domains/books/tools/move.js';
import { typedValue } from '../../../../domains/workbooks/tools/set-cell.js';
import { placeName } from '../../../../model/areas.js';
import { groupBy } from '../../../../model/collections.js';
import { derivedId } from '../../../../model/ids.js';
import type { Blank, Call } from '../../../../model/task.js';
import { columnLetters } from '../../../../model/world.js';
import { ToolError } from '../../../../runtime/tool-error.js';
import type { World } from '../../../../runtime/world/world.js';
import type { Piece, Work } from '../work.js';
import { differences, type Sheets } from './differences.js';
import { formulaPieces } from './formulas.js';
import { typedText } from './rows.js';

/** A folder's two states, pseudonymised. Only the earlier one is in the world. */
export interface States {
  brief: string;
  /** The path of the earlier state's folder, and the documents in it. */
  root: string;
  documents: string[];
  /** The later state of each workbook that changed. */
  workbooks: { document: string; after: Sheets }[];
  /** The folders below the root in which a document newly lies. */
  filings: { document: string; folders: string[] }[];
}

/** Nothing is dated this early, so the view holds only the documents that it names. */
const BEFORE_ALL = '1000-01-01';
const LONGEST_VALUE = 300;

const CONVENTIONS = {
  set_cell: 'Type over a cell with set_cell, under the item for its sheet, at the address that it has now.',
  insert_row: 'Add a row to a list with insert_row, giving its typed cells and no others.',
  set_formula: 'Formulas are wanted only in the cells that the queue lists.',
  move: 'File each document of the queue with move.',
};

/** A task can change one workbook, so several changed workbooks make a task each. */
export function worksOf(states: States, world: World): { works: Work[]; ungraded: string[] } {
  const parts = states.workbooks.map(({ document, after }) => workbookPart(document, after, world));
  const changed = parts.filter(({ pieces }) => pieces.length > 0);
  const filed = { pieces: states.filings.map((filing) => filingPiece(filing, states.root)), blank: [] };
  const groups = (
    changed.length > 1 ? [...changed, filed].map((part) => [part]) : [[...changed, filed]]
  ).filter((group, at) => at === 0 || group.some(({ pieces }) => pieces.length > 0));
  const works = groups.map((group): Work => {
    const pieces = group.flatMap((part) => part.pieces);
    const used = new Set(pieces.flatMap(({ calls }) => calls.map(({ tool }) => tool)));
    const tools = [
      ...(used.has('set_cell') || used.has('insert_row') ? ['set_cell', 'insert_row'] : []),
      ...(used.has('set_formula') ? ['set_formula', 'fill', 'recalculate'] : []),
      ...(used.has('move') ? ['move'] : []),
    ];
    const closing = [
      `The files are in the folder ${states.root}.`,
      ...(groups.length > 1 ? ['Your part is what the queue holds; colleagues see to the rest.'] : []),
      ...Object.entries(CONVENTIONS).flatMap(([tool, words]) => (tools.includes(tool) ? words : [])),
    ];
    const blank = group.flatMap((part): Blank[] => part.blank);
    const view = { before: BEFORE_ALL, hide: [], show: states.documents, ...(blank.length > 0 && { blank }) };
    return { brief: `${states.brief.trim()}\n\n${closing.join(' ')}`, view, tools, pieces };
  });
  return { works, ungraded: parts.flatMap(({ ungraded }) => ungraded) };
}

function filingPiece({ document, folders }: States['filings'][number], root: string): Piece {
  const whole = folders.map((folder) => (folder ? `${root}/${folder}` : root));
  // A brief names a folder as its writer saw it, from inside the root.
  const anyOf = [...whole, ...folders.filter(Boolean)];
  return {
    id: document,
    facts: { document },
    subjects: [document],
    calls: [{ tool: 'move', arguments: { item: document, folder: whole[0] } }],
    rules: [{ type: 'fields', book: FILINGS, expected: { folder: { match: 'text', anyOf } } }],
  };
}

function workbookPart(
  document: string,
  after: Sheets,
  world: World,
): { pieces: Piece[]; blank: Blank[]; ungraded: string[] } {
  const names = world.file(document)?.tables.map(({ name }) => name) ?? [];
  const before = { names, rows: world.segmentsOf(document).flatMap(({ row }) => row ?? []) };
  const found = differences(before, after);
  const ungraded = [...found.ungraded];
  const typeable = (value: string, where: string): boolean => {
    if (canBeTyped(value)) return true;
    ungraded.push(`the value for ${where}, which the tools do not take`);
    return false;
  };
  const edits = [
    ...found.cells.flatMap(({ table, value, ...place }) => {
      const cell = placeName(place);
      return typeable(value, `${names[table]}!${cell}`) ? [{ table, tool: 'set_cell', cell, value }] : [];
    }),
    ...found.rows.flatMap(({ table, cells }) => {
      const values = cells
        .map((cell) => [columnLetters(cell.column), typedText(cell)] as const)
        .filter(([column, value]) => typeable(value, `column ${column} of a new row of ${names[table]}`));
      return values.length > 0 ? [{ table, tool: 'insert_row', values: Object.fromEntries(values) }] : [];
    }),
  ];
  const typed = [...groupBy(edits, ({ table }) => table)].map(([table, own]): Piece => {
    const [id, sheet] = [derivedId('work', document, table), names[table] ?? ''];
    const calls = own.map(
      ({ table: _, tool, ...rest }): Call => ({ tool, arguments: { item: id, sheet, ...rest } }),
    );
    return { id, facts: { workbook: document, sheet }, subjects: [document], calls };
  });
  const formulas = formulaPieces(document, before, found.formulas);
  return {
    pieces: [...typed, ...formulas.pieces],
    blank: formulas.emptied.map((area) => ({ ...area, document })),
    ungraded: [...ungraded, ...formulas.ungraded],
  };
}

function canBeTyped(value: string): boolean {
  try {
    return value !== '' && value.length <= LONGEST_VALUE && typedValue(value) === value;
  } catch (error) {
    if (error instanceof ToolError) return false;
    throw error;
  }
}
