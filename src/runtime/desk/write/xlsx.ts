import { strToU8, zipSync } from 'fflate';
import { groupBy } from '../../../model/collections.js';
import { isIsoDate } from '../../../model/dates.js';
import { columnLetters, type WorldCell, type WorldRow, type WorldTable } from '../../../model/world.js';
import { containedFormula, worksOnArrays } from './formulas.js';

// Written directly, since spreadsheet libraries add properties and decide for themselves what a text means.

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATION = `${SCHEMAS}/officeDocument/2006/relationships`;
const PART_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

const [MOST_ROWS, MOST_COLUMNS, LONGEST_TEXT, LONGEST_NAME] = [1_048_576, 16_384, 32_767, 31];
const DECIMAL = /^-?(0|[1-9]\d*)(\.\d+)?$/;
const ERROR = /^#(NULL!|DIV\/0!|VALUE!|REF!|NAME\?|NUM!|N\/A)$/;
/** Printable ASCII without any character that XML or the format escapes. */
const PLAIN = /^[ !#-%'-;=?-^`-~]*$/;
const DAY_ZERO = Date.UTC(1899, 11, 30);

export function fitsWorkbook(rows: readonly WorldRow[]): boolean {
  const fits = ({ column, text }: WorldCell): boolean => column < MOST_COLUMNS && text.length <= LONGEST_TEXT;
  return rows.length > 0 && rows.every(({ index, cells }) => index < MOST_ROWS && cells.every(fits));
}

export interface Sheet<Row extends WorldRow = WorldRow> extends Pick<WorldTable, 'widths'> {
  /** The table's position and name in the world. */
  table: number;
  given: string;
  /** Its name in the file, which has rules of its own. */
  name: string;
  rows: Row[];
}

/** A sheet for each table that has rows. */
export function sheetsOf<Row extends WorldRow>(
  tables: readonly WorldTable[],
  rows: readonly Row[],
): Sheet<Row>[] {
  const taken = new Set<string>();
  return [...groupBy(rows, ({ table }) => table)]
    .sort(([a], [b]) => a - b)
    .map(([table, own]) => {
      const { name: given = '', widths } = tables[table] ?? {};
      return { table, given, name: sheetName(given, taken), widths, rows: own };
    });
}

/** A workbook with every cell at its own address. */
export function xlsxOf(tables: readonly WorldTable[], rows: readonly WorldRow[], compressed = true): Buffer {
  // A workbook must have a sheet.
  const some = rows.length > 0 ? rows : [{ table: 0, index: 0, data: false, cells: [] }];
  const sheets = sheetsOf(tables, some).map((sheet, at) => ({
    ...sheet,
    number: at + 1,
    part: `worksheets/sheet${at + 1}.xml`,
  }));
  const names = new Map(sheets.map(({ given, name }) => [given.toLowerCase(), name]));
  const styles = new Styles();
  const override = (part: string, type: string): string =>
    `<Override PartName="/xl/${part}" ContentType="${PART_TYPE}.${type}+xml"/>`;
  const listed = sheets.map(
    ({ name, number }) => `<sheet name="${escaped(name)}" sheetId="${number}" r:id="rId${number}"/>`,
  );
  const parts: Record<string, string> = {
    '[Content_Types].xml': [
      `<Types xmlns="${SCHEMAS}/package/2006/content-types">`,
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
      override('workbook.xml', 'sheet.main'),
      override('styles.xml', 'styles'),
      ...sheets.map(({ part }) => override(part, 'worksheet')),
      '</Types>',
    ].join(''),
    '_rels/.rels': relationships([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATION}"><sheets>${listed.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships([
      ...sheets.map(({ part }) => ['worksheet', part]),
      ['styles', 'styles.xml'],
    ]),
    ...Object.fromEntries(sheets.map((sheet) => [`xl/${sheet.part}`, sheetXml(sheet, names, styles)])),
    'xl/styles.xml': styles.xml(),
  };
  const files = Object.entries(parts).map(([path, xml]) => [
    path,
    strToU8(`<?xml version="1.0" encoding="UTF-8"?>\n${xml}`),
  ]);
  // A zip holds local time, so a local date gives the same bytes in every zone.
  return Buffer.from(
    zipSync(Object.fromEntries(files), { mtime: new Date(1980, 0, 2), level: compressed ? 6 : 0 }),
  );
}

function relationships(targets: string[][]): string {
  const all = targets.map(
    ([type, target], at) => `<Relationship Id="rId${at + 1}" Type="${RELATION}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${all.join('')}</Relationships>`;
}

function sheetName(given: string, taken: Set<string>): string {
  const legal = given.replace(/[\\/?*[\]:\p{Cc}]/gu, ' ');
  for (let copy = 1; ; copy++) {
    const suffix = copy > 1 ? ` (${copy})` : '';
    const name = (legal.slice(0, LONGEST_NAME - suffix.length).replace(/^'+|'+$/g, '') || 'Sheet') + suffix;
    if (taken.has(name.toLowerCase())) continue;
    taken.add(name.toLowerCase());
    return name;
  }
}

/** The cell styles that a workbook uses, numbered in order of first use. */
class Styles {
  /** The quote prefix keeps a text that looks like a formula a text even after someone edits its cell. */
  static readonly TEXT = ' s="1"';
  readonly #formats = new Map<string, number>();

  of(format: string | undefined): string {
    if (!format) return '';
    if (!this.#formats.has(format)) this.#formats.set(format, this.#formats.size);
    return ` s="${2 + (this.#formats.get(format) ?? 0)}"`;
  }

  xml(): string {
    const formats = [...this.#formats.keys()];
    const codes = formats.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode="${escaped(code)}"/>`);
    const styles = formats.map((_, at) => `<xf numFmtId="${164 + at}" applyNumberFormat="1"/>`);
    return `<styleSheet ${MAIN}><numFmts>${codes.join('')}</numFmts>\
<fonts><font><sz val="10"/><name val="Arial"/></font></fonts>\
<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>\
<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs>\
<cellXfs><xf/><xf quotePrefix="1"/>${styles.join('')}</cellXfs>\
<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;
  }
}

function sheetXml({ rows, widths }: Sheet, sheets: ReadonlyMap<string, string>, styles: Styles): string {
  const fitted = new Map<number, number>();
  // A lone cell is a title or a note, which may run over its neighbours.
  for (const { cells } of rows) {
    for (const { column, text, type } of cells)
      fitted.set(
        column,
        Math.max(fitted.get(column) ?? 8, cells.length > 1 || type ? Math.min(50, text.length) : 0),
      );
  }
  // Only the columns in use get a width, since another's would tell of what was written there later.
  const columns = [...fitted]
    .sort(([a], [b]) => a - b)
    .map(
      ([column, width]) =>
        `<col min="${column + 1}" max="${column + 1}" width="${widths?.[column] ?? width + 2}" customWidth="1"/>`,
    );
  const data = rows.map(({ index, cells }) => {
    const written = cells.map((cell) => cellXml(cell, index, sheets, styles)).join('');
    return written && `<row r="${index + 1}">${written}</row>`;
  });
  const layout = columns.length > 0 ? `<cols>${columns.join('')}</cols>` : '';
  return `<worksheet ${MAIN}>${layout}<sheetData>${data.join('')}</sheetData></worksheet>`;
}

function cellXml(cell: WorldCell, row: number, sheets: ReadonlyMap<string, string>, styles: Styles): string {
  const { text, type, format } = cell;
  const place = `${columnLetters(cell.column)}${row + 1}`;
  const address = `r="${place}"`;
  const contained = cell.formula && containedFormula(cell.formula, sheets);
  const kind = contained && worksOnArrays(contained) ? ` t="array" ref="${place}"` : '';
  const formula = contained ? `<f${kind}>${escaped(contained)}</f>` : '';
  const saved = (attributes: string, result: string | number): string =>
    `<c ${address}${attributes}>${formula}<v>${result}</v></c>`;
  if (text === '') return formula && `<c ${address}${styles.of(format)}>${formula}</c>`;
  if (type === 'number' && DECIMAL.test(text)) return saved(styles.of(format), text);
  if (type === 'date' && isIsoDate(text) && text >= '1900-03-01')
    return saved(styles.of(format ?? 'yyyy-mm-dd'), (Date.parse(text) - DAY_ZERO) / 86_400_000);
  if (type === 'boolean') return saved(' t="b"', Number(text === 'TRUE'));
  if (type === 'error' && ERROR.test(text)) return saved(' t="e"', text);
  if (formula) return saved(' t="str"', escaped(text));
  const style = /^\s*[=+\-@]/.test(text) ? Styles.TEXT : '';
  return `<c ${address}${style} t="inlineStr"><is><t xml:space="preserve">${escaped(text)}</t></is></c>`;
}

function escaped(text: string): string {
  if (PLAIN.test(text)) return text;
  return text
    .replace(/(?![\t\n])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ')
    .replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_')
    .replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
