import { posix } from 'node:path';
import { translateFormulaToA1, translateFormulaToR1C1 } from '@borgar/fx';
import { decodeXML } from 'entities';
import { isDateFormat } from 'numfmt';
import { type Place, parsePlace, placeName } from '../../../model/areas.js';
import type { WorldCell } from '../../../model/world.js';
import { plainDecimal, serialValue } from '../../../text/cell-values.js';
import { tooLarge } from './folder.js';
import { type Allowance, type SavedRow, type SavedSheet, weightOf } from './saved.js';
import { damagedWorkbook, openZip } from './zip.js';

// Only cells are read: no macro, link, picture or entity is looked at. A general XML parser is not used, since it
// keeps a stack and a tree whose size the file's author would choose.

const LONGEST_FORMULA = 8192;
/** The formats that have a number and no code in the file, and show a date. */
const isBuiltInDate = (id: number): boolean => (id >= 14 && id <= 17) || id === 22;

class Element {
  constructor(
    private readonly tag: string,
    /** What stands between its tags, as it is written. */
    readonly inner: string,
    /** Where the search for the next one begins. */
    readonly end: number,
  ) {}

  attribute(key: string): string | undefined {
    const { tag } = this;
    for (let at = tag.indexOf(key); at >= 0; at = tag.indexOf(key, at + 1)) {
      const start = at + key.length + 2;
      if (tag[start - 2] !== '=' || !(tag[at - 1] === ' ' || /[\s:]/.test(tag.charAt(at - 1)))) continue;
      const value = tag.slice(start, tag.indexOf(tag.charAt(start - 1), start));
      return value.includes('&') ? decodeXML(value) : value;
    }
    return undefined;
  }
}

/** The elements of one name, which must not be nested in each other. */
function* elements(xml: string, name: string): Generator<Element> {
  for (let element = first(xml, name); element; element = first(xml, name, element.end)) yield element;
}

function first(xml: string, name: string, from = 0): Element | undefined {
  for (let at = xml.indexOf('<', from); at >= 0; at = xml.indexOf('<', at + 1)) {
    const named = at + name.length + 1;
    if (!xml.startsWith(name, at + 1) || !' >/\t\r\n'.includes(xml[named] ?? '<')) continue;
    const opened = xml.indexOf('>', named);
    const isEmpty = xml[opened - 1] === '/';
    const end = isEmpty || opened < 0 ? opened : xml.indexOf(`</${name}>`, opened);
    if (end < 0) throw damagedWorkbook();
    return new Element(xml.slice(named, opened), isEmpty ? '' : xml.slice(opened + 1, end), end);
  }
  return undefined;
}

function decoded(xml: string): string {
  if (!/[&_]/.test(xml)) return xml;
  return decodeXML(xml).replace(/_x([\da-f]{4})_/gi, (_, code: string) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
}

function richText(xml: string): string {
  const phonetic = xml.indexOf('<rPh');
  let text = '';
  for (const { inner } of elements(phonetic < 0 ? xml : xml.slice(0, phonetic), 't')) text += decoded(inner);
  return text;
}

interface Book {
  strings: string[];
  /** By style, whether it shows a number as a date. */
  dateStyles: boolean[];
  is1904: boolean;
  /** Programs that do not calculate ask for this, and save no result or a 0. */
  lacksResults: boolean;
  spend(cells: number): void;
}

export function readXlsx(bytes: Buffer, allowance: Allowance): SavedSheet[] {
  const member = openZip(bytes, allowance.bytes);
  // Some writers give every element a namespace prefix.
  const part = (path: string): string => member(path)?.replace(/<(\/?)\w{1,20}:/g, '<$1') ?? '';
  let left = allowance.cells;
  const spend = (cells: number): void => {
    left -= cells;
    if (left < 0) throw tooLarge();
  };
  const all = <T>(xml: string, name: string, read: (element: Element) => T): T[] =>
    Array.from(elements(xml, name), (element) => {
      spend(1);
      return read(element);
    });

  const workbook = part('xl/workbook.xml');
  const related = all(part('xl/_rels/workbook.xml.rels'), 'Relationship', (element) => ({
    id: element.attribute('Id'),
    type: posix.basename(element.attribute('Type') ?? ''),
    path: posix.resolve('/xl', element.attribute('Target') ?? '').slice(1),
  }));
  const partOfType = (type: string): string => part(related.find((other) => other.type === type)?.path ?? '');
  const styles = partOfType('styles');
  const isDate = new Map(
    all(first(styles, 'numFmts')?.inner ?? '', 'numFmt', (element) => [
      Number(element.attribute('numFmtId')),
      showsDate(element.attribute('formatCode') ?? ''),
    ]),
  );
  const isOn = (element: string, name: string): boolean =>
    /^(?:1|true)$/.test(first(workbook, element)?.attribute(name) ?? '');
  const book: Book = {
    strings: all(partOfType('sharedStrings'), 'si', ({ inner }) => richText(inner)),
    dateStyles: all(first(styles, 'cellXfs')?.inner ?? '', 'xf', (element) => {
      const id = Number(element.attribute('numFmtId'));
      return isDate.get(id) ?? isBuiltInDate(id);
    }),
    is1904: isOn('workbookPr', 'date1904'),
    lacksResults: isOn('calcPr', 'fullCalcOnLoad'),
    spend,
  };
  const paths = new Map(related.map(({ id, path }) => [id, path]));
  const sheets = all(workbook, 'sheet', (element) => {
    const xml = part(paths.get(element.attribute('id')) ?? '');
    if (!/<\/\w+sheet>\s*$/.test(xml.slice(-200))) throw damagedWorkbook();
    return { name: decoded(element.attribute('name') ?? ''), rows: rowsOf(xml, book) };
  });
  if (sheets.length === 0) throw damagedWorkbook();
  return sheets;
}

function showsDate(code: string): boolean {
  return code.length < 256 && /[dy]/i.test(code) && isDateFormat(code);
}

function rowsOf(xml: string, book: Book): SavedRow[] {
  const rows: SavedRow[] = [];
  const shared = new Map<string | undefined, string>();
  let index = -1;
  for (const row of elements(xml, 'row')) {
    index = parsePlace(`A${row.attribute('r')}`, 0)?.row ?? index + 1;
    const cells: WorldCell[] = [];
    let column = -1;
    for (const element of elements(row.inner, 'c')) {
      column = parsePlace(element.attribute('r') ?? '', 0)?.column ?? column + 1;
      if (element.inner === '') continue;
      const written = first(element.inner, 'f');
      const formula = written && formulaOf(written, { row: index, column }, shared);
      book.spend(weightOf({ formula }));
      const isDate = book.dateStyles[Number(element.attribute('s') ?? 0)] ?? false;
      const value = formula && book.lacksResults ? { text: '' } : savedValue(element, isDate, book);
      if (formula) cells.push({ column, ...value, formula, ...(isDate && { format: 'yyyy-mm-dd' }) });
      else if (value.text.trim()) cells.push({ column, ...value });
    }
    if (cells.length > 0) rows.push({ index, cells });
  }
  return rows;
}

/** Excel writes a copied formula once, and the other cells name it by a number. */
function formulaOf(
  element: Element,
  place: Pick<Place, 'row' | 'column'>,
  shared: Map<string | undefined, string>,
): string {
  const written = decoded(element.inner).replace(/^=/, '');
  if (written.length > LONGEST_FORMULA) throw tooLarge();
  if (element.attribute('t') !== 'shared') return written;
  const address = placeName(place);
  try {
    if (written) shared.set(element.attribute('si'), translateFormulaToR1C1(written, address));
    return written || translateFormulaToA1(shared.get(element.attribute('si')) ?? '', address);
  } catch {
    throw damagedWorkbook();
  }
}

function savedValue(element: Element, isDate: boolean, book: Book): Pick<WorldCell, 'text' | 'type'> {
  const [type, { inner }] = [element.attribute('t') ?? 'n', element];
  if (type === 'inlineStr') return { text: richText(inner) };
  const text = decoded(first(inner, 'v')?.inner ?? '');
  if (text === '' || type === 'str') return { text };
  if (type === 's') return { text: book.strings[Number(text)] ?? '' };
  if (type === 'b') return { text: /^(?:1|true)$/.test(text) ? 'TRUE' : 'FALSE', type: 'boolean' };
  if (type === 'd') return { text: text.slice(0, 10), type: 'date' };
  if (type === 'e' || !Number.isFinite(Number(text))) return { text, type: 'error' };
  const date = isDate ? serialValue(Number(text), 'yyyy', book.is1904) : undefined;
  return date ?? { text: plainDecimal(Number(text)), type: 'number' };
}
