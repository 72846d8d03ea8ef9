import * as XLSX from '@e965/xlsx';
import * as codePages from '@e965/xlsx/dist/cpexcel.full.mjs';
import { messageOf } from '../../model/errors.js';
import { asBuffer } from '../bytes.js';
import { type CellInput, ContentBuilder, type RowInput } from '../content-builder.js';
import { metadataNames } from '../metadata-names.js';
import { locked, type Reading } from '../reader.js';
import { type CellValue, plainDecimal, serialValue } from './cell-values.js';

XLSX.set_cptable(codePages);

/** Formats that make a number an identifier: padded codes, postcodes, telephone and tax numbers. */
const IDENTIFIER_FORMAT = /^0{2,}$|[0#]\\?-[0#]|^0#(" "|\\? )##/;

interface Findings {
  authors: (string | undefined)[];
  unsavedFormulas: number;
}

export function readWorkbook(source: Uint8Array | string, format: string): Reading {
  const { book, formulasLost } = open(source);
  const is1904 = Boolean(book.Workbook?.WBProps?.date1904);
  const { Author, LastAuthor, Manager, Company } = book.Props ?? {};
  const findings: Findings = { authors: [Author, LastAuthor, Manager, Company], unsavedFormulas: 0 };
  const builder = new ContentBuilder();
  let lostSheets = 0;
  for (const [at, name] of book.SheetNames.entries()) {
    const sheet = book.Sheets[name];
    if (!sheet) lostSheets += 1;
    if (at > 0) builder.line('');
    builder.table(sheet ? rowsOf(sheet, is1904, findings) : [], {
      name,
      hidden: Boolean(book.Workbook?.Sheets?.[at]?.Hidden),
    });
  }
  if (lostSheets === book.SheetNames.length) throw new Error('no sheet could be read');
  const { unsavedFormulas } = findings;
  const gaps = [
    lostSheets > 0 && `${lostSheets} of its ${book.SheetNames.length} sheets are damaged.`,
    unsavedFormulas > 0 && `Formulas in ${unsavedFormulas} of its cells were saved without a result.`,
    formulasLost && 'Its values were read, but its formulas could not be.',
  ].filter(Boolean);
  const partial =
    gaps.length > 0 && `${gaps.join(' ')} Open it in a spreadsheet program and save it again as XLSX.`;
  return { format, ...builder.build(), ...metadataNames(findings.authors), ...(partial && { partial }) };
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

function* rowsOf(sheet: XLSX.WorkSheet, is1904: boolean, findings: Findings): Generator<RowInput> {
  if (sheet['!type'] === 'chart') return;
  const spans = new Map((sheet['!merges'] ?? []).map(({ s, e }) => [`${s.r}:${s.c}`, e.c - s.c + 1]));
  const data: (XLSX.CellObject | undefined)[][] = sheet['!data'] ?? [];
  for (const [index, row] of data.entries()) {
    const cells: CellInput[] = [];
    row?.forEach((cell, column) => {
      if (!cell) return;
      for (const comment of cell.c ?? []) findings.authors.push(comment.a);
      if (cell.f && (cell.t === 'z' || cell.v === undefined)) findings.unsavedFormulas += 1;
      const columnSpan = spans.get(`${index}:${column}`) ?? 1;
      cells.push({
        column,
        ...cellValue(cell, is1904),
        ...(cell.f && { formula: cell.f }),
        ...(columnSpan > 1 && { columnSpan }),
      });
    });
    yield { index, cells };
  }
}

function cellValue(cell: XLSX.CellObject, is1904: boolean): CellValue {
  const { t: type, v: value } = cell;
  if (type === 'z' || value === undefined) return { text: '' };
  if (type === 'b') return { text: value ? 'TRUE' : 'FALSE', type: 'boolean' };
  if (type === 'e') return { text: XLSX.utils.format_cell(cell) || '#N/A', type: 'error' };
  if (value instanceof Date) return { text: value.toISOString().slice(0, 10), type: 'date' };
  if (typeof value !== 'number') return { text: String(value) };
  if (!Number.isFinite(value)) return { text: '#NUM!', type: 'error' };

  const format = typeof cell.z === 'string' ? cell.z : '';
  const date = XLSX.SSF.is_date(format) ? serialValue(value, format, is1904) : undefined;
  if (date) return date;
  const plain = plainDecimal(value, cell.f !== undefined);
  const shown =
    Number.isInteger(value) && value > 0 && IDENTIFIER_FORMAT.test(format)
      ? XLSX.utils.format_cell(cell)
      : plain;
  return shown === plain ? { text: plain, type: 'number' } : { text: shown };
}
