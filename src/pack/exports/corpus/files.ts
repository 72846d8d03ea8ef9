import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { groupBy } from '../../../model/collections.js';
import { isIsoDate } from '../../../model/dates.js';
import type { WorldCell, WorldRow } from '../../../model/world.js';
import { isWorkbookFormat } from '../../../runtime/desk/paths.js';
import { type Attachment, emlOf } from '../../../runtime/desk/write/eml.js';
import { pdfOf } from '../../../runtime/desk/write/pdf.js';
import { fitsWorkbook, xlsxOf } from '../../../runtime/desk/write/xlsx.js';
import { printedPages } from '../../../runtime/world/pages.js';
import type { World } from '../../../runtime/world/world.js';
import type { ListedDocument } from '../../world/evidence-file.js';

const MEDIA_TYPES = {
  pdf: 'application/pdf',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  eml: 'message/rfc822',
  txt: 'text/plain; charset=utf-8',
};
type Extension = keyof typeof MEDIA_TYPES;

/** Writes each document as a file, and gives its place by id. Files are named by id, so no text becomes a path. */
export async function writeFiles(
  directory: string,
  world: World,
  documents: readonly ListedDocument[],
): Promise<Map<string, string>> {
  mkdirSync(join(directory, 'files'));
  const held = groupBy(documents, ({ parent }) => parent ?? '');
  const extensions = new Map<string, Extension>();
  const attachment = ({ id, path }: ListedDocument): Attachment => {
    const extension = extensions.get(id) ?? 'txt';
    const bytes = readFileSync(join(directory, placeOf(id, extension)));
    return { name: `${posix.parse(path).name}.${extension}`, mediaType: MEDIA_TYPES[extension], bytes };
  };
  // A message is listed before its attachments, and needs their files.
  for (const { id } of documents.toReversed()) {
    const [extension, bytes] = await rebuilt(world, id, () => (held.get(id) ?? []).map(attachment));
    writeFileSync(join(directory, placeOf(id, extension)), bytes);
    extensions.set(id, extension);
  }
  return new Map([...extensions].map(([id, extension]) => [id, placeOf(id, extension)]));
}

/** Only a workbook's cells have types. Another table's cell gets one where its text is already its plain value. */
function typed(row: WorldRow): WorldRow {
  const cells = row.cells.map((cell): WorldCell => {
    if (cell.type || cell.value !== cell.text) return cell;
    if (isIsoDate(cell.text)) return { ...cell, type: 'date' };
    return cell.text.length <= 15 ? { ...cell, type: 'number' } : cell;
  });
  return { ...row, cells };
}

function placeOf(id: string, extension: Extension): string {
  return `files/${id}.${extension}`;
}

async function rebuilt(
  world: World,
  id: string,
  attachments: () => Attachment[],
): Promise<[Extension, Buffer]> {
  const segments = world.segmentsOf(id);
  const rows = segments.flatMap(({ row }) => row ?? []);
  const mail = segments[0] && world.layoutOf(segments[0].id).mail;
  if (mail) return ['eml', emlOf(world.textOf(id), mail, attachments())];
  const { tables = [], format = '' } = world.file(id) ?? {};
  const names = new Set(tables.map(({ name }) => name));
  // A workbook has no place for the prose around a table.
  const hasProse =
    !/^(?:xls|ods|csv)/.test(format) && segments.some(({ row, text }) => !row && !names.has(text));
  if (!hasProse && fitsWorkbook(rows))
    return ['xlsx', xlsxOf(tables, isWorkbookFormat(format) ? rows : rows.map(typed))];
  const pages = printedPages(world, segments);
  return pages.length > 0 ? ['pdf', await pdfOf(pages)] : ['txt', Buffer.from(`${world.textOf(id)}\n`)];
}
