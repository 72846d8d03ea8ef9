import { posix } from 'node:path';
import type { Deliverable } from '../../model/job.js';
import type { WorldFile } from '../../model/world.js';

export const BRIEF_FILE = 'BRIEF.md';

/** The kinds of file that a document can be written as. Each is also its extension. */
export type Form = 'xlsx' | 'csv' | 'pdf' | 'eml' | 'txt';

const TEXT_FORMATS = /^(?:text|xml|ofx|mt940)$/;
const OWN_EXTENSIONS: Record<Form, RegExp> = {
  xlsx: /\.xlsx$/i,
  csv: /\.[ct]sv$/i,
  pdf: /\.pdf$/i,
  eml: /\.eml$/i,
  txt: /\.(?:txt|md)$/i,
};
/** File systems allow 255 bytes, and a name may still gain an extension and a number. */
const LONGEST_NAME_BYTES = 230;

export const isWorkbookFormat = (format: string): boolean => /^(?:xls|ods)/.test(format);

/** The form of a workbook or a delimited file. These are the files whose cells can be read back. */
export function tableFormOf({ format, tables }: WorldFile): 'xlsx' | 'csv' | undefined {
  if (tables.length === 0) return undefined;
  if (isWorkbookFormat(format)) return 'xlsx';
  return format === 'csv' ? 'csv' : undefined;
}

/** A table that stood in a text is handed in as a delimited file. */
export function deliverableForm(file: WorldFile, kind: Deliverable['kind']): Form {
  if (kind === 'journal') return 'txt';
  return tableFormOf(file) ?? 'csv';
}

/** Where a table lies in a job's folder, if it is one that a job can ask to have edited. */
export function editablePath(file: WorldFile): string | undefined {
  const isEditable = tableFormOf(file) || (file.format === 'text' && file.tables.length === 1);
  return isEditable ? pathAs(file, deliverableForm(file, 'table')) : undefined;
}

/**
 * A document's own path, made safe. One that changes its form keeps its whole name and gains an extension, as in
 * `receipt.jpg.pdf`, so that other documents' mentions of it still lead to it.
 */
export function pathAs({ path, format, tables }: WorldFile, form: Form): string {
  const folders = path.split('/').map(safeName);
  const name = folders.pop() ?? '_';
  const isAsWritten = form === 'txt' && TEXT_FORMATS.test(format) && tables.length === 0;
  // A message is a file, so the folder of its attachments needs another name.
  const place = folders.map((folder) => folder.replace(/\.(?:eml|msg)$/i, ' attachments'));
  return [...place, isAsWritten || OWN_EXTENSIONS[form].test(name) ? name : `${name}.${form}`].join('/');
}

/** Gives each file a path that no other file or folder has, also where case does not count. `reserved` ones stay free. */
export function distinctPaths(paths: readonly string[], reserved: readonly string[]): string[] {
  const folded = (path: string): string => path.normalize().toLowerCase();
  const taken = new Set(reserved.map(folded));
  for (const path of [...paths, ...reserved])
    for (let folder = posix.dirname(path); folder !== '.'; folder = posix.dirname(folder))
      taken.add(folded(folder));
  return paths.map((path) => {
    const extension = posix.extname(path);
    let free = path;
    for (let copy = 2; taken.has(folded(free)); copy++)
      free = `${path.slice(0, path.length - extension.length)} (${copy})${extension}`;
    taken.add(folded(free));
    return free;
  });
}

export function safeName(given: string): string {
  const name = given.replace(/[\\:*?"<>|\p{Cc}\p{Cs}]/gu, '_').replace(/[. ]+$/, '') || '_';
  if (Buffer.byteLength(name) <= LONGEST_NAME_BYTES) return name;
  const extension = /\.\w{1,8}$/.exec(name)?.[0] ?? '';
  const start = Buffer.from(name).toString('utf8', 0, LONGEST_NAME_BYTES - extension.length);
  return start.replace(/\ufffd+$/, '') + extension;
}
