import { isIsoDate } from '../../model/dates.js';
import { type CellValue, plainDecimal } from '../../text/cell-values.js';
import { areAlike } from '../colours.js';
import type { CellInput, RowInput } from '../content-builder.js';
import { expandsTooFar, type Limits } from '../limits.js';
import { boundedCount } from '../markup/flow.js';
import { childOf, type Element, elementsOf, findAll, textOf } from '../markup/tree.js';
import { metadataNames } from '../metadata-names.js';
import type { Reading } from '../reader.js';
import type { DefinedName } from './defined-names.js';
import { type SheetInput, sheetsContent } from './hidden-cells.js';
import { OdfStyles } from './odf-styles.js';
import { OdfText } from './odf-text.js';

/** Roughly what a cell costs in memory, to hold repeated cells to the expansion limit. */
const BYTES_PER_CELL = 200;
const MOST_COLUMNS = 16_384;

/** Read here because the workbook library neither marks hidden sheets nor bounds repeated rows. */
export function readOds(content: Element, authors: string[], limits: Limits): Reading {
  const hiddenStyles = findAll(content, 'style')
    .filter((style) => childOf(style, 'table-properties')?.attributes.display === 'false')
    .map((style) => style.attributes.name);
  let allowance = limits.expandedBytes;
  const spend = (cell: CellInput, copies: number): void => {
    allowance -= copies * (BYTES_PER_CELL + cell.text.length);
    if (allowance < 0) throw expandsTooFar();
  };
  const styles = new OdfStyles(content);
  const sheets = findAll(findAll(content, 'spreadsheet')[0], 'table').map((sheet): SheetInput => {
    const { name = '', 'style-name': style } = sheet.attributes;
    const unseen = new Set<CellInput>();
    const filtered = findAll(sheet, 'table-row').some(({ attributes }) => attributes.visibility === 'filter');
    return {
      name,
      hidden: hiddenStyles.includes(style),
      rows: [...rowsOf(sheet, styles, spend, unseen)],
      unseen,
      filtered,
    };
  });
  const spreadsheet = findAll(content, 'spreadsheet')[0];
  const names = [spreadsheet, ...findAll(spreadsheet, 'table')].flatMap(namesOf);
  const commenters = findAll(content, 'creator').map(textOf);
  return { format: 'ods', ...sheetsContent(sheets, names), ...metadataNames([...authors, ...commenters]) };
}

/** The names of the workbook, or of one sheet. One that is relative to a cell is left as it is. */
function namesOf(owner: Element | undefined): DefinedName[] {
  const list = owner && childOf(owner, 'named-expressions');
  return (list ? elementsOf(list) : []).flatMap(({ attributes }) => {
    const { name, expression, 'cell-range-address': range } = attributes;
    const formula = expression ?? `[${range}]`;
    const isRelative = /\.(\$?[A-Z]+|[A-Z]+\$)\d+[:\]]/.test(formula);
    return name && !isRelative ? { name, sheet: owner?.attributes.name, formula: inA1Style(formula) } : [];
  });
}

function repeats(element: Element, of: 'rows' | 'columns'): number {
  return Math.max(1, Number.parseInt(element.attributes[`number-${of}-repeated`] ?? '', 10) || 1);
}

function isShut({ attributes }: Element): boolean {
  return (attributes.visibility ?? 'visible') !== 'visible';
}

/** Its font has the colour of its ground. Unless the sheet is plain, a condition may fill a cell that has no fill. */
function isIllegible({ attributes }: Element, styles: OdfStyles, isPlain: boolean): boolean {
  const style = attributes['style-name'];
  const fill = styles.properties('table-cell', style, 'table-cell')['background-color'];
  const ground = fill?.startsWith('#') ? fill : isPlain ? '#ffffff' : undefined;
  return areAlike(styles.properties('table-cell', style, 'text').color, ground);
}

function* rowsOf(
  sheet: Element,
  styles: OdfStyles,
  spend: (cell: CellInput, copies: number) => void,
  unseen: Set<CellInput>,
): Generator<RowInput> {
  const text = new OdfText(styles);
  const isPlain = findAll(sheet, 'conditional-format').length === 0;
  const shut: boolean[] = [];
  for (const column of findAll(sheet, 'table-column'))
    for (let copy = repeats(column, 'columns'); copy > 0 && shut.length < MOST_COLUMNS; copy--)
      shut.push(isShut(column));
  let index = 0;
  for (const row of findAll(sheet, 'table-row')) {
    const cells: CellInput[] = [];
    const illegible = new Set<number>();
    const height = repeats(row, 'rows');
    let column = 0;
    for (const element of findAll(row, 'table-cell', 'covered-table-cell')) {
      const cell = cellOf(element, column, text);
      const width = repeats(element, 'columns');
      if (cell.text !== '' || cell.formula) {
        spend(cell, width * height);
        if (element.name === 'covered-table-cell' || isIllegible(element, styles, isPlain))
          for (let copy = 0; copy < width; copy++) illegible.add(column + copy);
        for (let copy = 0; copy < width; copy++) cells.push({ ...cell, column: column + copy });
      }
      column += width;
    }
    const isHidden = ({ column: first, columnSpan = 1 }: CellInput): boolean =>
      isShut(row) ||
      illegible.has(first) ||
      (shut[first] === true && !shut.slice(first, first + columnSpan).includes(false));
    for (let copy = 0; copy < height && cells.length > 0; copy++) {
      const own = cells.map((cell) => ({ ...cell }));
      for (const cell of own.filter(isHidden)) unseen.add(cell);
      yield { index: index + copy, cells: own };
    }
    index += height;
  }
}

function cellOf(element: Element, column: number, text: OdfText): CellInput {
  const { formula, 'number-columns-spanned': span } = element.attributes;
  const columnSpan = boundedCount(span);
  return {
    column,
    ...cellValue(element, text),
    ...(formula && { formula: inA1Style(formula) }),
    ...(columnSpan > 1 && { columnSpan }),
  };
}

function cellValue(cell: Element, text: OdfText): CellValue {
  const {
    'value-type': type,
    value,
    formula,
    'date-value': date = '',
    'boolean-value': truth,
  } = cell.attributes;
  const shown = elementsOf(cell)
    .filter(({ name }) => name === 'p')
    .flatMap((line) => text.paragraph(line))
    .filter((line) => typeof line === 'string')
    .join(' ');
  if (type === 'error') return { text: shown, type: 'error' };
  if (type === 'boolean') return { text: truth === 'true' ? 'TRUE' : 'FALSE', type: 'boolean' };
  if (type === 'date' && isIsoDate(date.slice(0, 10))) {
    const time = date.slice(11, 19).replace(/:00$/, '');
    return { text: date.slice(0, 10), type: 'date', ...(/[1-9]/.test(time) && { suffix: ` ${time}` }) };
  }
  const isNumber = type !== 'string' && value && Number.isFinite(Number(value)) && !/^0\d+$/.test(shown);
  return isNumber
    ? { text: plainDecimal(Number(value), formula !== undefined), type: 'number' }
    : { text: shown };
}

/** `of:=SUM([.A1:.A3];[$Costs.B1])` becomes `SUM(A1:A3,Costs!B1)`. */
function inA1Style(formula: string): string {
  return formula.replace(/^(\w+:)?=/, '').replace(/"[^"]*"|\[([^\]]*)\]|;/g, (token, reference?: string) => {
    if (reference === undefined) return token === ';' ? ',' : token;
    return reference.replace(
      /(^|:)\$?('[^']*'|[^.:]*)\./g,
      (_, colon, sheet) => colon || (sheet ? `${sheet}!` : ''),
    );
  });
}
