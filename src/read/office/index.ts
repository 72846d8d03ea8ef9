import { constants } from 'node:buffer';
import { posix } from 'node:path';
import { asBuffer, startsWith } from '../../text/bytes.js';
import { decodeText, headText } from '../../text/encodings.js';
import type { ZipEntry } from '../archive/zip.js';
import { pictureChildren } from '../image/illustrations.js';
import { type Limits, tooManyRows } from '../limits.js';
import { type Element, findAll, parseTree } from '../markup/tree.js';
import { locked, type Reader, type Reading, Unreadable, Unsupported } from '../reader.js';
import { illegibleCells } from './cell-colours.js';
import { readDocx, readFlatWord } from './docx.js';
import { readOdf } from './odf.js';
import { readOds } from './ods.js';
import { Package } from './package.js';
import { readPptx } from './pptx.js';
import { sheetPictures } from './sheet-pictures.js';

const EMBEDDED = /\/embeddings\/[^/]+\.(docx|xlsx|pptx|doc|xls|ppt|pdf)$/i;

/** Whether an archive has the part by which an Office or OpenDocument file is known. */
export function isPackage(entries: readonly ZipEntry[]): boolean {
  return entries.some(({ name }) => /^(?:\[Content_Types\]\.xml|mimetype)$/i.test(name));
}

/** Gives nothing for an archive that is no office document. */
export async function readPackage(
  bytes: Uint8Array,
  entries: ZipEntry[],
  limits: Limits,
): Promise<Reading | undefined> {
  if (!isPackage(entries)) return undefined;
  if (entries.some(({ name, size }) => /\.(?:xml|rels)$/i.test(name) && size > constants.MAX_STRING_LENGTH))
    throw new Unreadable(
      'A part of it unpacks to over 500 million characters. Split it, or save its sheets as CSV.',
    );
  const file = new Package(entries);
  const reading = file.has('[Content_Types].xml')
    ? await readOoxml(bytes, file, limits)
    : readOpenDocument(file, limits);
  if (!reading) return undefined;
  return { ...reading, children: [...(reading.children ?? []), ...file.children(EMBEDDED)] };
}

async function readOoxml(bytes: Uint8Array, file: Package, limits: Limits): Promise<Reading> {
  const usual = ['word/document.xml', 'xl/workbook.xml', 'ppt/presentation.xml'].find((path) =>
    file.has(path),
  );
  const main = file.relations('').find(({ type }) => type === 'officeDocument')?.path ?? usual ?? '';
  if (main.startsWith('word/')) return readDocx(file, main);
  if (main.startsWith('ppt/')) return readPptx(file, main);
  if (!main.startsWith('xl/'))
    throw new Unsupported('It is an Office package of a kind that is not read. Save it as PDF.');
  // The workbook library trusts the archive, so each part's size and checksum are proved first.
  let rows = 0;
  for (const entry of file.entries) {
    const part = asBuffer(entry.unpack());
    if (/^xl\/worksheets\/[^/]+\.xml$/i.test(entry.name)) rows += rowsWithValues(part);
    if (rows > limits.tableRows) throw tooManyRows(limits);
  }
  const { readWorkbook } = await import('./workbook.js');
  const reading = readWorkbook(bytes, main.endsWith('.bin') ? 'xlsb' : 'xlsx', illegibleCells(file, main));
  return { ...reading, children: pictureChildren(sheetPictures(file, main), reading.text) };
}

/** The library would take gigabytes to parse a sheet that is past the limit, so its rows are counted first. */
function rowsWithValues(sheet: Buffer): number {
  let rows = 0;
  for (let at = sheet.indexOf('</v>'); at >= 0; at = sheet.indexOf('</v>', at)) {
    at = sheet.indexOf('</row>', at);
    if (at < 0) break;
    rows++;
  }
  return rows;
}

function readOpenDocument(file: Package, limits: Limits): Reading | undefined {
  const kind = /opendocument\.(text|spreadsheet|presentation|graphics)/.exec(file.text('mimetype'))?.[1];
  if (!kind) return undefined;
  if (file.text('META-INF/manifest.xml').includes('encryption-data')) throw locked('document');
  const content = file.requiredXml('content.xml');
  if (kind === 'spreadsheet') return readOds(content, file.authors(), limits);
  inlineSheets(content, file);
  return readOdf(`od${kind.charAt(0)}`, content, file.xml('styles.xml'), file);
}

/** An invoice's lines are often a spreadsheet object, which is stored in a folder of its own. */
function inlineSheets(content: Element, file: Package): void {
  const seen = new Set<string>();
  for (const object of findAll(content, 'object')) {
    const path = posix.join(object.attributes.href ?? 'none', 'content.xml');
    if (!seen.has(path)) object.children.push(...findAll(file.xml(path), 'spreadsheet'));
    seen.add(path);
  }
}

/** Workbooks and documents saved as one XML file, often under the name `.xls` or `.doc`. */
export const flatOfficeReader: Reader = {
  format: 'xml',
  accepts: (bytes) => flatRoot(bytes) !== undefined,
  async read(bytes, { limits }) {
    const root = flatRoot(bytes);
    const xml = decodeText(bytes, /encoding=["']([\w-]+)/.exec(headText(bytes, 200))?.[1]);
    if (!xml.includes(`</${root}`))
      throw new Unreadable('The file ends before its XML closes, so it was cut short. Export it again.');
    if (root?.endsWith('Workbook')) {
      const { readWorkbook } = await import('./workbook.js');
      return readWorkbook(`<?xml version="1.0"?>${xml.replace(/^\s*<\?xml[^>]*>/, '')}`, 'xls');
    }
    const tree = parseTree(xml, 'xml');
    if (root === 'w:wordDocument') return readFlatWord(tree);
    return xml.includes('<office:spreadsheet') ? readOds(tree, [], limits) : readOdf('odt', tree, tree);
  },
};

function flatRoot(bytes: Uint8Array): string | undefined {
  const head = headText(bytes);
  const root = /^\s*(?:<\?[^>]*>\s*)*<((?:\w+:)?Workbook|office:document|w:wordDocument)\s/.exec(head)?.[1];
  return /urn:schemas-microsoft-com:office|urn:oasis:names:tc:opendocument|wordml/.test(head)
    ? root
    : undefined;
}

export const compoundReader: Reader = {
  format: 'ole',
  accepts: (bytes) => startsWith(bytes, '\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1'),
  read: async (bytes) => (await import('./compound.js')).readCompound(bytes),
};

/** Excel 2 to 4 wrote its records without a wrapper, and accounting packages still do. */
export const bareWorkbookReader: Reader = {
  format: 'xls',
  accepts: (bytes) =>
    bytes[0] === 9 &&
    [0, 2, 4, 8].includes(bytes[1] ?? 1) &&
    [4, 6, 8, 16].includes(bytes[2] ?? 0) &&
    bytes[3] === 0,
  read: async (bytes) => (await import('./workbook.js')).readWorkbook(bytes, 'xls'),
};
