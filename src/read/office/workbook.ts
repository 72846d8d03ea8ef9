import * as XLSX from '@e965/xlsx';
import * as codePages from '@e965/xlsx/dist/cpexcel.full.mjs';
import { placeName } from '../../model/areas.js';
import { obtained } from '../../model/collections.js';
import { messageOf } from '../../model/errors.js';
import { asBuffer } from '../../text/bytes.js';
import { type CellValue, plainDecimal, serialValue } from '../../text/cell-values.js';
import type { CellInput, RowInput } from '../content-builder.js';
import { childOf, findAll, parseTree, textOf } from '../markup/tree.js';
import { metadataNames } from '../metadata-names.js';
import { locked, type Reading } from '../reader.js';
import { type SheetInput, sheetsContent } from './hidden-cells.js';
import { isOn } from './word-styles.js';

XLSX.set_cptable(codePages);

/** Formats that make a number an identifier: padded codes, postcodes, telephone and tax numbers. */
const IDENTIFIER_FORMAT = /^0{2,}$|[0#]\\?-[0#]|^0#(" "|\\? )##/;

interface Findings {
  authors: (string | undefined)[];
  unsavedFormulas: number;
}

/** `illegible` has, by sheet, the addresses of cells that their colours hide, which the library does not report. */
export function readWorkbook(
  source: Uint8Array | string,
  format: string,
  illegible?: Map<string, Set<string>>,
): Reading {
  const { book, formulasLost } = open(source);
  const is1904 = Boolean(book.Workbook?.WBProps?.date1904);
  const { Author, LastAuthor, Manager, Company } = book.Props ?? {};
  const findings: Findings = { authors: [Author, LastAuthor, Manager, Company], unsavedFormulas: 0 };
  const lostSheets = book.SheetNames.filter((name) => !book.Sheets[name]).length;
  const sheets = book.SheetNames.map((name, at): SheetInput => {
    const sheet = book.Sheets[name] ?? {};
    return {
      name,
      hidden: Boolean(book.Workbook?.Sheets?.[at]?.Hidden),
      ...takeCells(sheet, is1904, findings, illegible?.get(name)),
      filtered: Boolean(sheet['!autofilter']),
    };
  });
  if (lostSheets === book.SheetNames.length) throw new Error('no sheet could be read');
  const names = (book.Workbook?.Names ?? []).flatMap(({ Name: name, Sheet: at, Ref: formula }) =>
    name && formula ? { name, formula, sheet: at === undefined ? undefined : book.SheetNames[at] } : [],
  );
  const { unsavedFormulas } = findings;
  const gaps = [
    lostSheets > 0 && `${lostSheets} of its ${book.SheetNames.length} sheets are damaged.`,
    unsavedFormulas > 0 && `Formulas in ${unsavedFormulas} of its cells were saved without a result.`,
    formulasLost && 'Its values were read, but its formulas could not be.',
  ].filter(Boolean);
  const partial =
    gaps.length > 0 && `${gaps.join(' ')} Open it in a spreadsheet program and save it again as XLSX.`;
  return {
    format,
    ...sheetsContent(sheets, names),
    ...metadataNames(findings.authors),
    ...(partial && { partial }),
  };
}

/** One formula in an obsolete notation stops the library, so a second try goes without formulas. */
function open(
  source: Uint8Array | string,
  cellFormula = true,
): { book: XLSX.WorkBook; formulasLost: boolean } {
  const options = {
    dense: true,
    cellFormula,
    cellNF: true,
    // Hidden rows and columns are reported only with the styles.
    cellStyles: true,
    cellText: false,
    cellHTML: false,
    sheetStubs: true,
    UTC: true,
  };
  try {
    const book =
      typeof source === 'string'
        ? XLSX.read(source, { ...options, type: 'string' })
        : XLSX.read(asBuffer(source), { ...options, type: 'buffer' });
    return { book, formulasLost: !cellFormula };
  } catch (error) {
    if (/password|encrypt/i.test(messageOf(error))) throw locked('workbook');
    if (!cellFormula) throw error;
    return open(source, false);
  }
}

/** Empties the library's sheet row by row, so that a long one is not held twice. */
function takeCells(
  sheet: XLSX.WorkSheet,
  is1904: boolean,
  findings: Findings,
  illegible = new Set<string>(),
): Pick<SheetInput, 'rows' | 'unseen' | 'widths'> {
  const data: (XLSX.CellObject | undefined)[][] = (sheet['!type'] !== 'chart' && sheet['!data']) || [];
  const [heights, columns, merges] = [sheet['!rows'] ?? [], sheet['!cols'] ?? [], sheet['!merges'] ?? []];
  const spans = new Map(merges.map(({ s, e }) => [data[s.r]?.[s.c], e.c - s.c + 1]));
  const covered = coveredCells(data, merges);
  const [rows, unseen, used] = [[] as RowInput[], new Set<CellInput>(), new Set<number>()];
  const formats = new Map<string, NumberFormat>();
  for (const [index, row] of data.entries()) {
    const cells: CellInput[] = [];
    row?.forEach((cell, column) => {
      if (!cell) return;
      used.add(column);
      for (const comment of cell.c ?? []) findings.authors.push(comment.a);
      if (cell.f && (cell.t === 'z' || cell.v === undefined)) findings.unsavedFormulas += 1;
      const code = typeof cell.z === 'string' ? cell.z : '';
      const format = obtained(formats, code, numberFormat);
      const isBlanked = cell.t === 'n' ? format.blanksNumbers : format.blanksText;
      const columnSpan = spans.get(cell) ?? 1;
      const { text, type, suffix } = cellValue(cell, format, is1904);
      const input: CellInput = type ? { column, text, type } : { column, text };
      if (suffix) input.suffix = suffix;
      if (type && typeof cell.z === 'string' && code !== 'General' && !isBlanked) input.format = code;
      if (cell.f) input.formula = cell.f;
      if (columnSpan > 1) input.columnSpan = columnSpan;
      // A merged cell shows while any of its columns does.
      const isInHiddenColumn =
        isShut(columns[column]) &&
        Array.from({ length: columnSpan }, (_, at) => columns[column + at]).every(isShut);
      const isUnseen =
        isShut(heights[index]) ||
        isInHiddenColumn ||
        isBlanked ||
        covered.has(cell) ||
        (illegible.size > 0 && illegible.has(placeName({ row: index, column })));
      if (isUnseen) unseen.add(input);
      if (text !== '' || cell.f) cells.push(input);
    });
    if (row) row.length = 0;
    if (cells.length > 0) rows.push({ index, cells });
  }
  return { rows, unseen, widths: widthsOf(columns, used) };
}

/** The widths that a sheet sets for the columns that hold something. */
function widthsOf(columns: XLSX.ColInfo[], used: ReadonlySet<number>): SheetInput['widths'] {
  const widths: Record<number, number> = {};
  for (const column of used) {
    const width = columns[column]?.width;
    if (width && !isShut(columns[column])) widths[column] = width;
  }
  return Object.keys(widths).length > 0 ? widths : undefined;
}

/** Merging keeps the values of the cells that it covers, and shows only the first cell's. */
function coveredCells(data: (XLSX.CellObject | undefined)[][], merges: XLSX.Range[]): Set<XLSX.CellObject> {
  const cells = merges.flatMap(({ s, e }) =>
    data.slice(s.r, e.r + 1).flatMap((row, at) => row.slice(at === 0 ? s.c + 1 : s.c, e.c + 1)),
  );
  return new Set(cells.flatMap((cell) => (cell?.v === undefined ? [] : cell)));
}

/** A cell's text without the part that was struck out and corrected. A cell that is struck whole stays, since sums still count it. */
function withoutStruckRuns({ r: rich }: XLSX.CellObject): string | undefined {
  if (typeof rich !== 'string' || !rich.includes('strike')) return undefined;
  const runs = findAll(parseTree(rich, 'xml'), 'r').filter((run) => !isOn(childOf(run, 'rPr', 'strike')));
  return (
    runs
      .map((run) => textOf(childOf(run, 't') ?? ''))
      .join('')
      .trim() || undefined
  );
}

function isShut(line: (XLSX.RowInfo & XLSX.ColInfo) | undefined): boolean {
  return Boolean(line?.hidden) || (line?.hpt ?? 1) < 1 || (line?.width ?? 1) < 0.1;
}

interface NumberFormat {
  code: string;
  isDate: boolean;
  isIdentifier: boolean;
  /** A format such as `;;;` or `"***"` shows nothing of the value. */
  blanksNumbers: boolean;
  blanksText: boolean;
}

function numberFormat(code: string): NumberFormat {
  // The first three sections are for numbers, and the fourth is for text.
  const sections = code.replace(/"[\s*•]*"|\*\*|\[[^\]]*\]|\\? /g, '').split(';');
  return {
    code,
    isDate: XLSX.SSF.is_date(code),
    isIdentifier: IDENTIFIER_FORMAT.test(code),
    blanksNumbers: sections.slice(0, 3).every((section) => section === '') && /[;"*]/.test(code),
    blanksText: sections[3] === '',
  };
}

function cellValue(cell: XLSX.CellObject, format: NumberFormat, is1904: boolean): CellValue {
  const { t: type, v: value } = cell;
  if (type === 'z' || value === undefined) return { text: '' };
  if (type === 'b') return { text: value ? 'TRUE' : 'FALSE', type: 'boolean' };
  if (type === 'e') return { text: XLSX.utils.format_cell(cell) || '#N/A', type: 'error' };
  if (value instanceof Date) return { text: value.toISOString().slice(0, 10), type: 'date' };
  if (typeof value !== 'number') return { text: withoutStruckRuns(cell) ?? String(value) };
  if (!Number.isFinite(value)) return { text: '#NUM!', type: 'error' };

  const date = format.isDate ? serialValue(value, format.code, is1904) : undefined;
  if (date) return date;
  const plain = plainDecimal(value, cell.f !== undefined);
  const shown =
    Number.isInteger(value) && value > 0 && format.isIdentifier ? XLSX.utils.format_cell(cell) : plain;
  return shown === plain ? { text: plain, type: 'number' } : { text: shown };
}
