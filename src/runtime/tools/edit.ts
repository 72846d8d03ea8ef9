import { z } from 'zod';
import { FormulaError, parseFormula, UnsupportedFormula } from '../../../verifiers/formulas/syntax.js';
import { type Notation, plainValue } from '../../../verifiers/jobs/values.js';
import { type Place, parsePlace } from '../../model/areas.js';
import { groupBy, largest, obtained, perObject } from '../../model/collections.js';
import { derivedId } from '../../model/ids.js';
import type { Edit } from '../../model/job.js';
import type { Segment, WorldCell, WorldFile } from '../../model/world.js';
import { parseAmount, settleDecimalMark } from '../../text/amounts.js';
import { parseDate, settleDateOrder } from '../../text/dates.js';
import { foldText } from '../../text/folding.js';
import { type Desk, defineTool } from '../tool.js';
import { ToolError } from '../tool-error.js';
import { optional, textArgument } from './arguments.js';
import { columnNamed } from './tables.js';

const MOST_IN_A_CALL = 20_000;
const LONGEST_CELL = 32_767;
const LONGEST_TEXT = 2_000_000;
const IDS_SHOWN = 100;
/** How many of a column's latest cells show its way of writing dates and numbers. */
const PRECEDENTS = 200;

const fileArgument = textArgument('The path of the file, or the id of its document.', 1000);
const tableArgument = optional(textArgument('The name of the sheet. Leave out for the first.'));
const idArgument = textArgument('The id of a row, which read_document shows in brackets.');
const valueArgument = z.preprocess(
  (value) => (typeof value === 'number' && Number.isFinite(value) ? String(value) : (value ?? '')),
  z.string().max(LONGEST_CELL).describe('Text, a number, a date, or a formula that begins with =.'),
);
const linesArgument = z.string().max(LONGEST_TEXT).describe('One or more lines, with their indentation.');
const many = <T>(description: string, one: z.ZodType<T>): z.ZodType<T[]> =>
  z.array(one).min(1).max(MOST_IN_A_CALL).describe(description);

// All plays of a job start from the same lists, so a long book is indexed once.
const rowsByTable = perObject((segments: readonly Segment[]) => groupBy(segments, ({ row }) => row?.table));
const idsByIndex = perObject(
  (rows: readonly Segment[]) => new Map(rows.map(({ id, row }) => [row?.index, id])),
);
const lastIndex = perObject((rows: readonly Segment[]) => largest(rows.map(({ row }) => row?.index ?? 0)));

/** One call's edits of one file. Like a real folder, the desk lets an agent change files that it should not. */
class Editor {
  readonly file: WorldFile;
  readonly #named: ReadonlyMap<string, Segment>;
  readonly #edits: Edit[] = [];
  readonly #notations = new Map<string, Notation>();

  /** `ids` are the rows that the call names. They are found together, without a pass over the book. */
  constructor(
    name: string,
    readonly desk: Desk,
    ids: readonly (string | undefined)[] = [],
  ) {
    const { task, view } = desk;
    const file =
      view.file(task.handIn?.find(({ path }) => path === name)?.document ?? name) ??
      view.filesUnder(name.split('/').slice(0, -1).join('/')).find(({ path }) => path === name);
    if (!file) throw new ToolError(`There is no file "${name}". Give a path or an id from list_documents.`);
    this.file = file;
    const named = view.segmentsAmong(file.id, new Set(ids.filter((id) => id !== undefined)));
    this.#named = new Map(named.map((segment) => [segment.id, segment]));
  }

  segment(id: string): Segment {
    const segment = this.#named.get(id);
    if (!segment) throw new ToolError(`That file has no row with the id "${id}".`);
    return segment;
  }

  table(name: string | undefined): number {
    const { tables } = this.file;
    const shown = [...tables.keys()].filter((table) => this.rowsOf(table).length > 0);
    if (shown.length === 0) throw new ToolError('That file has no table. Use add_lines or replace_lines.');
    const names = shown.map((table) => tables[table]?.name ?? '');
    const table = shown[names.findIndex((other) => name === undefined || foldText(other) === foldText(name))];
    if (table === undefined)
      throw new ToolError(`There is no such table. The tables are: ${names.join(', ')}.`);
    return table;
  }

  rowsOf(table: number): Segment[] {
    return rowsByTable(this.desk.view.segmentsOf(this.file.id)).get(table) ?? [];
  }

  /** A column by its name or else by its letters. */
  column(table: number, name: string): number {
    const described = this.file.tables[table] ?? { name: '', columns: [] };
    const named = described.columns.find((column) => column.name === name);
    if (named) return named.column;
    const lettered = /^[A-Z]{1,2}$/.test(name) ? parsePlace(`${name}1`, table) : undefined;
    return (lettered ?? columnNamed(name, described)).column;
  }

  cell(table: number, row: number, column: number, written: string): WorldCell {
    const text = written.replace(/[\t\r\n]+/g, ' ').trim();
    const formula = text.slice(1);
    if (text.startsWith('=') && this.#isFormula(formula, { table, row, column }))
      return { column, text: '', formula };
    const type = this.file.tables[table]?.columns.find((other) => other.column === column)?.type ?? 'text';
    const value =
      type !== 'text' &&
      text &&
      (plainValue(text, type) ?? plainValue(text, type, this.#notation(table, column)));
    if (value) return { column, text: value, value, type };
    return /^-?(?:0|[1-9]\d{0,14})(?:\.\d+)?$/.test(text)
      ? { column, text, type: 'number' }
      : { column, text };
  }

  add(added: Pick<Extract<Edit, { op: 'add' }>, 'after' | 'text' | 'row'>): string {
    const id = derivedId('row', this.file.id, 'added', this.desk.log.made, this.#edits.length);
    this.#edits.push({ op: 'add', document: this.file.id, id, ...added });
    return id;
  }

  change(id: string, change: { text: string } | { cells: WorldCell[] }): void {
    this.#edits.push({ op: 'change', document: this.file.id, id, ...change });
  }

  remove(id: string): void {
    this.#edits.push({ op: 'remove', document: this.file.id, id });
  }

  save(): { write: string; added?: string[] } {
    const added = this.#edits.filter(({ op }) => op === 'add').map(({ id }) => id);
    const write = this.desk.log.add([], this.#edits);
    return added.length > 0 && added.length <= IDS_SHOWN ? { ...write, added } : write;
  }

  /** What a spreadsheet would refuse is text. What only we cannot work out is refused, so that it is never marked wrong. */
  #isFormula(formula: string, place: Place): boolean {
    try {
      parseFormula(
        formula,
        place,
        this.file.tables.map(({ name }) => name),
      );
      return true;
    } catch (error) {
      if (error instanceof UnsupportedFormula)
        throw new ToolError(`Write the value in place of this formula. ${error.message}`);
      if (error instanceof FormulaError) return false;
      throw error;
    }
  }

  #notation(table: number, column: number): Notation {
    return obtained(this.#notations, `${table} ${column}`, () => {
      const texts = this.rowsOf(table)
        .slice(-PRECEDENTS)
        .flatMap(({ row }) => row?.cells.find((cell) => cell.column === column && cell.value)?.text ?? []);
      return {
        order: settleDateOrder(texts.flatMap((text) => parseDate(text) ?? [])),
        mark: settleDecimalMark(texts.flatMap((text) => parseAmount(text) ?? [])) ?? '.',
      };
    });
  }
}

const addRows = defineTool({
  name: 'add_rows',
  description: 'Adds rows at the end of a table. Each row is an object with a value for each column name.',
  input: z.strictObject({
    file: fileArgument,
    table: tableArgument,
    rows: many('The rows, each with its values by column name.', z.record(z.string(), valueArgument)),
  }),
  run({ file, table: name, rows }, desk) {
    const editor = new Editor(file, desk);
    const table = editor.table(name);
    const standing = editor.rowsOf(table);
    let index = lastIndex(standing);
    for (const values of rows) {
      index++;
      const byColumn = new Map(
        Object.entries(values).map(([name, text]) => [editor.column(table, name), text]),
      );
      const cells = [...byColumn]
        .map(([column, text]) => editor.cell(table, index, column, text))
        .filter(({ text, formula }) => text || formula)
        .sort((a, b) => a.column - b.column);
      editor.add({ after: standing.at(-1)?.id, row: { table, index, data: true, cells } });
    }
    return editor.save();
  },
});

const setCells = defineTool({
  name: 'set_cells',
  description:
    'Writes cells of a table. Name each by its row and column, or by its address. An empty value empties the cell.',
  input: z.strictObject({
    file: fileArgument,
    table: tableArgument,
    cells: many(
      'The cells, each with its value.',
      z.strictObject({
        row: optional(idArgument),
        column: optional(textArgument("The column's name or letters.")),
        cell: optional(textArgument('An address such as B7, in place of row and column.')),
        value: valueArgument,
      }),
    ),
  }),
  run({ file, table: name, cells }, desk) {
    const editor = new Editor(
      file,
      desk,
      cells.map(({ row }) => row),
    );
    const table = editor.table(name);
    const standing = editor.rowsOf(table);
    const ids = new Map<number, string>();
    for (const { row: id, column, cell, value } of cells) {
      const place = cell === undefined ? undefined : parsePlace(cell, table);
      const row = id === undefined ? undefined : editor.segment(id).row;
      if (id !== undefined && row && column !== undefined) {
        const written = editor.cell(row.table, row.index, editor.column(row.table, column), value);
        editor.change(id, { cells: [written] });
      } else if (place) {
        const index = place.row;
        const held =
          ids.get(index) ??
          idsByIndex(standing).get(index) ??
          editor.add({
            after: standing.findLast(({ row }) => row && row.index < index)?.id,
            row: { table, index, data: true, cells: [] },
          });
        ids.set(index, held);
        editor.change(held, { cells: [editor.cell(table, index, place.column, value)] });
      } else throw new ToolError("Each cell needs a table's row and a column, or an address such as B7.");
    }
    return editor.save();
  },
});

const removeRows = defineTool({
  name: 'remove_rows',
  description: 'Removes rows from a table, or lines from a book in text.',
  input: z.strictObject({ file: fileArgument, rows: many('The ids of the rows.', idArgument) }),
  run({ file, rows }, desk) {
    const editor = new Editor(file, desk, rows);
    for (const id of rows) editor.remove(editor.segment(id).id);
    return editor.save();
  },
});

const addLines = defineTool({
  name: 'add_lines',
  description: 'Adds lines or whole entries to a book in text: after a row, or else at the end.',
  input: z.strictObject({
    file: fileArgument,
    lines: many(
      'The pieces of text, each with its place.',
      z.strictObject({ after: optional(idArgument), text: linesArgument }),
    ),
  }),
  run({ file, lines }, desk) {
    const editor = new Editor(
      file,
      desk,
      lines.map(({ after }) => after),
    );
    for (const { after, text } of lines) editor.add({ after: after && editor.segment(after).id, text });
    return editor.save();
  },
});

const replaceLines = defineTool({
  name: 'replace_lines',
  description: 'Replaces all the text of rows in a book in text. A row runs from its id to the next id.',
  input: z.strictObject({
    file: fileArgument,
    lines: many(
      'The rows, each with its new text.',
      z.strictObject({ row: idArgument, text: linesArgument }),
    ),
  }),
  run({ file, lines }, desk) {
    const editor = new Editor(
      file,
      desk,
      lines.map(({ row }) => row),
    );
    for (const { row, text } of lines) {
      if (editor.segment(row).row) throw new ToolError('That is a row of a table. Use set_cells.');
      editor.change(row, { text });
    }
    return editor.save();
  },
});

/** The writes of every job. A folder that is handed in is turned into these same calls. */
export const EDIT_TOOLS = [addRows, setCells, removeRows, addLines, replaceLines];
