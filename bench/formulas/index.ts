import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import * as XLSX from '@e965/xlsx';
import { type Place, placeName } from '../../src/model/areas.js';
import { groupBy, sum } from '../../src/model/collections.js';
import { textAt } from '../../src/model/content.js';
import { cellsOf } from '../../src/pack/world/tables.js';
import { oneLine } from '../../src/read/content-builder.js';
import { closeReaders, readDocuments } from '../../src/read/index.js';
import { Calculation, type Edits } from '../../verifiers/formulas/calculation.js';
import { Fault, type Outcome } from '../../verifiers/formulas/values.js';
import { Workbook } from '../../verifiers/formulas/workbook.js';
import { recalculatedCopies } from './libreoffice.js';

const USAGE = 'Usage: npm run bench -- formulas <folder>... [--cache <folder>] [--misses]';
const AGREES = 'agrees';
const ERROR = 'LibreOffice gives an error';
const LINK = 'refused: It reads another workbook';

/** The share of real workbooks' formulas to which the engine gives the value that LibreOffice gives. */
export async function run(args: string[]): Promise<void> {
  const { values, positionals: folders } = parseArgs({
    args,
    allowPositionals: true,
    options: { cache: { type: 'string', default: 'out/bench/formulas' }, misses: { type: 'boolean' } },
  });
  const files = folders.filter(existsSync).flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((path) => /\.(xls[xm]?|ods)$/i.test(path))
      .map((path) => join(folder, path)),
  );
  if (files.length === 0 || !folders.every(existsSync)) {
    console.error(`${USAGE}\nEach folder must exist, and one must hold a workbook.`);
    process.exitCode = 2;
    return;
  }
  const copies = recalculatedCopies(files, values.cache);
  const counts = new Map<string, number>();
  let books = 0;
  for (const [at, file] of files.entries()) {
    const [workbook, copy = ''] = [await workbookIn(file), copies[at]];
    if (!existsSync(copy)) console.log(`LibreOffice could not open ${file}.`);
    const verdicts = groupBy(existsSync(copy) ? verdictsOn(workbook, copy) : [], ({ verdict }) => verdict);
    if (verdicts.size > 0) books++;
    for (const [verdict, cells] of verdicts) {
      counts.set(verdict, (counts.get(verdict) ?? 0) + cells.length);
      if (values.misses && ![AGREES, ERROR, LINK].includes(verdict))
        console.log(`${file}: ${cells.length} × ${verdict}, such as ${cells[0]?.example}`);
    }
  }
  await closeReaders();

  for (const [verdict, count] of [...counts].sort((a, b) => b[1] - a[1])) console.log(`${count}\t${verdict}`);
  const count = (verdict: string): number => counts.get(verdict) ?? 0;
  const share = (of: number): string =>
    `${count(AGREES)} of ${of} (${((100 * count(AGREES)) / of).toFixed(2)}%)`;
  const valued = sum([...counts.values()]) - count(ERROR);
  console.log(`Formula cells that LibreOffice gives a value, in ${books} workbooks: ${share(valued)} agree.`);
  console.log(
    `Without links to absent workbooks, which it fills from a cache: ${share(valued - count(LINK))}.`,
  );
}

/** The workbook as Deskwork's own reader gives it, hidden sheets included. */
async function workbookIn(file: string): Promise<Workbook> {
  const [document] = await readDocuments(readFileSync(file));
  if (!document?.tables) return new Workbook([], []);
  return new Workbook(
    document.tables.map(({ name }) => (name ? textAt(document, name) : '')),
    document.tables.flatMap(({ rows }, table) =>
      rows.map((row) => ({ table, index: row.index, data: true, cells: cellsOf(document, row, undefined) })),
    ),
  );
}

/** Every formula is worked out from the inputs. A refused one is a miss, and passes LibreOffice's result on. */
function* verdictsOn(workbook: Workbook, copy: string): Generator<{ verdict: string; example: string }> {
  const peer = XLSX.read(readFileSync(copy), {
    dense: true,
    cellText: false,
    cellHTML: false,
    cellFormula: false,
  });
  const sheets = new Map(peer.SheetNames.map((name) => [oneLine(name), peer.Sheets[name]]));
  const theirsAt = ({ table, row, column }: Place): XLSX.CellObject | undefined =>
    sheets.get(workbook.sheets[table] ?? '')?.['!data']?.[row]?.[column];
  const formulaAt: Edits = (place) => {
    const value = workbook.refusalAt(place) && theirsAt(place)?.v;
    return typeof value === 'number' ? { kind: 'literal', value } : workbook.formulaAt(place);
  };
  const calculation = new Calculation(workbook, formulaAt, undefined, Number.POSITIVE_INFINITY);
  for (const cell of workbook.cells()) {
    if (cell.source.formula === undefined) continue;
    const sheet = workbook.sheets[cell.table] ?? '';
    const theirs = theirsAt(cell);
    const [ours, refusal] = [calculation.valueAt(cell), workbook.refusalAt(cell)];
    const compared = agree(ours, theirs?.v)
      ? AGREES
      : ours instanceof Fault
        ? `gives ${ours.code}`
        : 'differs';
    yield {
      verdict: theirs?.t === 'e' ? ERROR : refusal ? `refused: ${refusal.message.split('.')[0]}` : compared,
      example: `${sheet}!${placeName(cell)} =${cell.source.formula.slice(0, 150)}: ${JSON.stringify(ours)}, not ${theirs?.v}`,
    };
  }
}

/** Numbers agree to nine digits, and texts but for the spaces around them, which the reader drops. */
function agree(ours: Outcome, theirs: unknown): boolean {
  if (typeof ours === 'string') return oneLine(ours) === oneLine(String(theirs ?? ''));
  if (ours instanceof Fault || typeof theirs === 'string') return false;
  return Math.abs(Number(ours) - Number(theirs)) <= 1e-7 + 1e-9 * Math.abs(Number(ours));
}
