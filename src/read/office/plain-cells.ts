import * as XLSX from '@e965/xlsx';

declare module '@e965/xlsx' {
  /** What `read` does with an archive once it is unpacked. */
  export function parse_zip(archive: unknown, options: ParsingOptions): WorkBook;
}

// Nearly all cells of a long sheet are empty, a number or a shared string, and are written in one way. The workbook
// library parses each as it would any cell, which takes most of its time and memory. So each run of such cells is
// handed to it as one placeholder, and is read here wherever the library has put that.

const CELL = String.raw`<c r="([A-Z]{1,3})([1-9]\d{0,6})"(?: s="(\d+)")?(?: t="([ns])")?(?: ?/>|><v>(-?\d[\d.Ee+-]*)</v></c>)`;
const PLAIN_CELL = new RegExp(CELL, 'y');
/** A cell without an address lies next to the one before it, so that one is left to the library. */
const PLAIN_RUN = new RegExp(`(?:${CELL.replace(/\((?!\?)/g, '(?:')}){2,100}(?=<c r="|</row>)`, 'g');
/** The library passes on a type of cell that it does not know. */
const PLACEHOLDER: string = 'run';

const SHEET = /\/xl\/worksheets\/[^/]+\.xml$/i;

/** What the library gives besides its declared types. */
interface Tables extends XLSX.WorkBook {
  Strings?: { t: string; r?: string }[];
  Styles?: { CellXf?: { numFmtId?: number }[] };
  SSF?: Record<number, string>;
}

/** As the library's `read`, for a dense reading of an XLSX file with its styles. */
export function readXlsx(bytes: Buffer, options: XLSX.ParsingOptions): XLSX.WorkBook {
  const archive: { FullPaths: string[]; FileIndex: { content?: Buffer }[] } = XLSX.CFB.read(bytes, {
    type: 'buffer',
  });
  const runs: string[] = [];
  for (const [at, part] of archive.FileIndex.entries())
    if (part.content?.length && SHEET.test(archive.FullPaths[at] ?? ''))
      part.content = withPlaceholders(part.content, runs);
  const book = XLSX.parse_zip(archive, options);
  for (const [name, sheet] of Object.entries(book.Sheets)) {
    const data: XLSX.CellObject[][] = sheet?.['!data'] ?? [];
    const placeholders = data.flatMap((row) => row.filter(({ t }) => t === PLACEHOLDER));
    // The library too drops a sheet that names a string which the file lacks.
    if (!placeholders.every(({ v }) => readRun(runs[Number(v)] ?? '', data, book))) delete book.Sheets[name];
  }
  return book;
}

function withPlaceholders(sheet: Buffer, runs: string[]): Buffer {
  // The library gives the empty cells of an array formula a value.
  if (sheet.includes('t="array"')) return sheet;
  const xml = sheet.toString('latin1').replace(PLAIN_RUN, (run) => {
    const opening = run.slice(0, run.indexOf('"', '<c r="'.length) + 1);
    return `${opening} t="${PLACEHOLDER}"><v>${runs.push(run) - 1}</v></c>`;
  });
  return Buffer.from(xml, 'latin1');
}

function readRun(run: string, data: XLSX.CellObject[][], { Strings, Styles, SSF }: Tables): boolean {
  PLAIN_CELL.lastIndex = 0;
  for (let match = PLAIN_CELL.exec(run); match; match = PLAIN_CELL.exec(run)) {
    const { 1: letters = '', 2: number, 3: style, 4: type, 5: value } = match;
    const [index, column] = [Number(number) - 1, XLSX.utils.decode_col(letters)];
    const shared = type === 's' && value ? Strings?.[Number.parseInt(value, 10)] : undefined;
    if (type === 's' && value && !shared) return false;
    data[index] ??= [];
    data[index][column] = {
      t: shared ? 's' : value ? 'n' : 'z',
      v: shared ? shared.t : value ? Number.parseFloat(value) : undefined,
      r: shared?.r,
      z: SSF?.[Styles?.CellXf?.[Number(style)]?.numFmtId ?? 0],
      // The library has put the cell's comments on what stood in its place.
      c: data[index][column]?.c,
    };
  }
  return true;
}
