import type { Table, TextRange } from '../../model/content.js';
import { isMoney } from './money-evidence.js';
import { type DraftRow, keysAsHeader, spanOf, toTable, trimmed } from './ranges.js';
import { BALANCE, type Run, type RunLine } from './runs.js';
import { bestFit, commonShape, type Fit, type Shape } from './shape.js';
import { tagColumns } from './tags.js';
import { isTag, type Token } from './tokens.js';
import { wordColumns } from './word-columns.js';

interface Entry {
  line: RunLine;
  notes: RunLine[];
  /** Missing where the line does not have the shape, or has it in two ways. */
  fit?: Fit;
}

interface Column {
  kind: 'date' | 'number' | 'words' | 'notes' | 'tags';
  key?: TextRange;
  cells: (TextRange | undefined)[];
}

const FEWEST_ENTRIES = 3;

function entriesOf({ lines }: Run, shape: Shape): Entry[] {
  const entries: Entry[] = [];
  for (const line of lines) {
    if (line.role === 'note') entries.at(-1)?.notes.push(line);
    else if (line.role === 'entry' || line.role === 'dated')
      entries.push({ line, notes: [], fit: bestFit(line.fits, shape) });
  }
  return entries;
}

/** A journal has dated lines too, but its amounts stand under them. */
function isRegular({ lines, alone, continues }: Run, entries: Entry[], fits: Fit[]): boolean {
  return (
    fits.length >= (alone || continues ? 1 : FEWEST_ENTRIES) &&
    fits.length >= entries.length * 0.7 &&
    fits.length >= lines.filter(({ role }) => role === 'other').length
  );
}

/** A sign that stands apart from its number is one only where the lines differ in it. On all, it is a separator. */
function withSigns(text: string, numbers: (Token | undefined)[]): (TextRange | undefined)[] {
  const before = ({ start }: Token): string => text.slice(Math.max(0, start - 12), start);
  const signs = numbers.map((number) => number && /(?<!\S)[-+−] +$/.exec(before(number))?.[0]);
  const known = numbers.filter((number) => number !== undefined);
  const plus = signs.some((sign) => sign?.startsWith('+'));
  const afterWords = known.some((number) => /[\p{L})] - $/u.test(before(number)));
  const attached = known.some(({ start }) => /[-−]/.test(text.charAt(start)));
  const areSigns = !attached && (plus || (!afterWords && signs.filter(Boolean).length < known.length));
  return numbers.map((number, at) =>
    number && !number.unsure
      ? { start: number.start - (areSigns ? (signs[at]?.length ?? 0) : 0), end: number.end }
      : undefined,
  );
}

function columnsOf(text: string, entries: Entry[], { kinds }: Shape): Column[] {
  const fitted = entries.flatMap(({ fit }) => fit ?? []);
  const position = new Map(fitted.map((fit, at) => [fit, at]));
  const byEntry = (cells: Column['cells']): Column['cells'] =>
    entries.map(({ fit }) => fit && cells[position.get(fit) ?? -1]);
  const placed = [...kinds, undefined].flatMap((kind, at): Column[] => {
    const words = wordColumns(
      text,
      fitted.map((fit) => fit.words[at] ?? []),
    );
    const values = fitted.map((fit) => fit.values[at]);
    return [
      ...words.map((cells): Column => ({ kind: 'words', cells: byEntry(cells) })),
      ...(kind === 'date' || kind === 'number'
        ? [{ kind, cells: byEntry(kind === 'date' ? values : withSigns(text, values)) }]
        : []),
    ];
  });
  const notes = entries.map((entry) => trimmed(text, spanOf(entry.notes) ?? { start: 0, end: 0 }));
  const tags = tagColumns(
    text,
    entries.map(({ line, fit }) => (fit ? line.tokens.filter(isTag) : [])),
  );
  const rest: Column[] = [
    ...(notes.some(Boolean) ? [{ kind: 'notes' as const, cells: notes }] : []),
    ...tags.map((column): Column => ({ kind: 'tags', ...column })),
  ];
  // Comments and balances need a column for their words, even where the entries have only tags.
  return placed.some(({ kind }) => kind === 'words')
    ? [...placed, ...rest]
    : [...placed, { kind: 'words', cells: [] }, ...rest];
}

/** The words of a line that is no entry go to the first column of words. A balance also has its number and date. */
function otherRow(text: string, line: RunLine, columns: Column[]): DraftRow {
  const cells: DraftRow['cells'] = [];
  const first = (kind: Column['kind']): number => columns.findIndex((column) => column.kind === kind);
  const numbers = line.tokens.filter(({ kind }) => kind === 'number');
  const [number] = numbers.length > 1 ? numbers.filter(({ money }) => money) : numbers;
  if (!number || !BALANCE.test(line.text) || numbers.filter(({ money }) => money).length > 1) {
    cells[first('words')] = trimmed(text, line);
    return { ...line, cells };
  }
  cells[columns.findLastIndex(({ kind }) => kind === 'number')] = number;
  const sides = [
    { start: line.start, end: number.start },
    { start: number.end, end: line.end },
  ].flatMap((side) => trimmed(text, side) ?? []);
  [cells[first('words')], cells[columns.length]] = sides;
  return { ...line, cells };
}

/** An entry that could not be cut keeps its date, so that it is reported as a line without an amount. */
function unreadRow(text: string, { line }: Entry, columns: Column[]): DraftRow['cells'] {
  const cells: DraftRow['cells'] = [];
  cells[columns.findIndex(({ kind }) => kind === 'date')] = line.tokens.find(({ kind }) => kind === 'date');
  cells[columns.findIndex(({ kind }) => kind === 'words')] = trimmed(text, line);
  return cells;
}

function labelsOf(columns: Column[]): Record<number, string> {
  const of = (...kinds: Column['kind'][]): number[] =>
    columns.flatMap(({ kind, key }, at) => (kinds.includes(kind) && !key ? at : []));
  const filled = (at: number): number => columns[at]?.cells.filter(Boolean).length ?? 0;
  const labels: Record<number, string> = {};
  const [[date], numbers, [tags]] = [of('date'), of('number'), of('tags')];
  if (date !== undefined) labels[date] = 'Date';
  if (numbers[0] !== undefined && numbers.length === 1) labels[numbers[0]] = 'Amount';
  if (tags !== undefined) labels[tags] = 'Tags';
  // Where several columns of words are all filled, their values must show which is the narrative.
  const full = of('words').filter((at) => filled(at) >= filled(date ?? 0) * 0.9);
  const narrative = of('words', 'notes').filter((at) => full.length < 2 || !full.includes(at));
  for (const [position, at] of narrative.entries())
    labels[at] = narrative.length > 1 ? `Description ${position + 1}` : 'Description';
  return labels;
}

/** A run of lines that repeat one order of date, amounts and words, with tags anywhere among them. */
export function shapedTable(text: string, run: Run, isBook: boolean): Table | undefined {
  const shape = commonShape(run.lines.filter(({ role }) => role === 'entry').map(({ fits }) => fits));
  const entries = shape ? entriesOf(run, shape) : [];
  const fits = entries.flatMap(({ fit }) => fit ?? []);
  if (!shape || !isRegular(run, entries, fits) || !(isBook || isMoney(text, run, fits))) return undefined;
  const columns = columnsOf(text, entries, shape);
  const rows = new Map(
    entries.map((entry, at): [RunLine, DraftRow] => [
      entry.line,
      {
        start: entry.line.start,
        end: (entry.notes.at(-1) ?? entry.line).end,
        cells:
          entry.fit && !entry.fit.values.some(({ unsure }) => unsure)
            ? columns.map(({ cells }) => cells[at])
            : unreadRow(text, entry, columns),
      },
    ]),
  );
  const drafts = run.lines.flatMap((line) =>
    line.role === 'note' ? [] : (rows.get(line) ?? otherRow(text, line, columns)),
  );
  const keys = columns.map(({ key }) => key);
  const headed = keys.some(Boolean);
  return toTable(headed ? [keysAsHeader(drafts[0]?.start ?? 0, keys), ...drafts] : drafts, {
    layout: 'lines',
    headed,
    labels: labelsOf(columns),
  });
}
