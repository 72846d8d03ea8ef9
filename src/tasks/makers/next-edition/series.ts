import { compareText, groupBy } from '../../../model/collections.js';
import type { WorldFile } from '../../../model/world.js';
import { tableFormOf } from '../../../runtime/desk/paths.js';
import type { World } from '../../../runtime/world/world.js';
import {
  lengthInMonths,
  monthsNamedIn,
  type Period,
  periodNamed,
  periodOfFile,
} from '../../../text/periods.js';
import { type Edition, FigureIndex } from '../../derive/figures/edition.js';
import { Book, type Figure, keyOf, type Sheet, timeless } from '../../derive/figures/sheets.js';

/** An edition that has others before it, and can therefore be asked for. */
export interface NextEdition extends Edition {
  book: Book;
  /** What recurs: a whole file, a sheet in each of several files, a sheet of one workbook, or a line of a table. */
  recurs: 'report' | 'sheet of a file' | 'sheet of a workbook' | 'line';
  /** The rows of its own document that tell of later periods. */
  later: string[];
  laterTables: Set<number>;
}

const KEPT_BOOKS = 12;
const MOST_BEFORE = 6;

const nameInBook = (figure: Figure): string => `${figure.sheet.key}\t${keyOf(figure)}`;
const figuresOf = (sheets: readonly Sheet[]): Figure[] => sheets.flatMap(({ figures }) => figures);
const indexed = (sheets: readonly Sheet[]): FigureIndex => new FigureIndex(figuresOf(sheets), nameInBook);

/** Whether two editions have mostly the same labels. */
function areAlike(a: FigureIndex, b: FigureIndex): boolean {
  const shared = a.figures.filter((figure) => b.named(a.nameOf(figure))).length;
  return shared > 0 && 2 * shared >= Math.min(a.figures.length, b.figures.length);
}

function chained<E extends Edition>(editions: E[]): E[] {
  for (const [position, edition] of editions.entries())
    edition.previous = editions
      .slice(Math.max(0, position - 3), position)
      .findLast(({ own }) => areAlike(own, edition.own));
  return editions;
}

export const hasDatedRows = ({ book, table }: Sheet): boolean =>
  book.file.tables[table]?.columns.some(({ type }) => type === 'date') ?? false;

/** The series of an estate. Only the files that were read last are held. */
export class Series {
  readonly #world: World;
  readonly #books = new Map<string, Book>();
  readonly #periods: Map<WorldFile, Period>;
  readonly #byEnd: Map<string, WorldFile[]>;
  readonly #byLength: Map<string, WorldFile[]>;
  /** Those with tables, by period. */
  readonly files: WorldFile[];

  constructor(world: World) {
    this.#world = world;
    const files = world.filesUnder('').filter(({ tables }) => tables.length > 0);
    this.#periods = new Map(
      files.flatMap((file) =>
        [periodOfFile(file.path) ?? []].flat().map((period) => [file, period] as const),
      ),
    );
    const endOf = (file: WorldFile): string | undefined => this.#periods.get(file)?.to;
    this.files = files.sort((a, b) => compareText(endOf(a) ?? '', endOf(b) ?? ''));
    this.#byEnd = groupBy(this.files, endOf);
    this.#byLength = groupBy(this.files, (file) => this.#kindOf(file));
  }

  /** A file's editions that have an earlier one. Of a file that is not `isAskable`, only the monthly sheets are sought. */
  editionsIn(file: WorldFile, isAskable: boolean): NextEdition[] {
    if (!isAskable && !hasMonths(file)) return [];
    const book = this.#book(file);
    const monthly = monthlySheets(book);
    const found = monthly.length > 0 ? monthly : [...this.#acrossFiles(file), ...periodLines(book)];
    return found.filter(({ previous }) => previous);
  }

  #book(file: WorldFile): Book {
    const book = this.#books.get(file.id) ?? new Book(file, this.#world);
    this.#books.delete(file.id);
    this.#books.set(file.id, book);
    const [oldest = ''] = this.#books.keys();
    if (this.#books.size > KEPT_BOOKS) this.#books.delete(oldest);
    return book;
  }

  /** Workbooks are told apart by their sheets, since people rename the files. Other reports go by their names. */
  #kindOf(file: WorldFile): string | undefined {
    const period = this.#periods.get(file);
    return period && `${lengthInMonths(period)} ${tableFormOf(file) === 'xlsx' ? '' : timeless(file.path)}`;
  }

  #acrossFiles(file: WorldFile): NextEdition[] {
    const period = this.#periods.get(file);
    if (!period) return [];
    const names = new Set(file.tables.map(({ name }) => timeless(name)));
    const before = (this.#byLength.get(this.#kindOf(file) ?? '') ?? []).filter(
      (other) =>
        (this.#periods.get(other)?.to ?? '') < period.from &&
        3 * other.tables.filter(({ name }) => names.has(timeless(name))).length >=
          Math.min(names.size, other.tables.length),
    );
    if (before.length === 0) return [];
    const ofEachPeriod = new Map(before.map((other) => [this.#periods.get(other)?.to, other]));
    const books = [...[...ofEachPeriod.values()].slice(-MOST_BEFORE), file].map((other) => this.#book(other));
    const isWorkbook = tableFormOf(file) === 'xlsx';
    const editions = books.flatMap((book) => (isWorkbook ? this.#sheetsOf(book) : [this.#reportOf(book)]));
    return [...groupBy(editions, ({ sheets }) => (isWorkbook ? sheets[0]?.key : '')).values()]
      .filter((series) => new Set(series.map(({ book }) => book)).size === series.length)
      .flatMap(chained)
      .filter(({ book }) => book.file === file);
  }

  #sheetsOf(book: Book): NextEdition[] {
    const [sheets, period] = [book.reports(), this.#periods.get(book.file)];
    return sheets.map((sheet) =>
      sheetEdition(
        sheet,
        sheets.filter((other) => other !== sheet),
        { period, recurs: 'sheet of a file' },
      ),
    );
  }

  #reportOf(book: Book): NextEdition {
    const period = this.#periods.get(book.file);
    const sheets = book.reports().filter((sheet) => !hasDatedRows(sheet));
    const others = (this.#byEnd.get(period?.to ?? '') ?? [])
      .filter(
        (other) =>
          this.#kindOf(other) !== this.#kindOf(book.file) &&
          (this.#periods.get(other)?.from ?? '') >= (period?.from ?? ''),
      )
      .slice(0, MOST_BEFORE)
      .flatMap((other) => this.#book(other).reports());
    return {
      book,
      sheets,
      period,
      own: indexed(sheets),
      beside: indexed(others),
      recurs: 'report',
      later: [],
      laterTables: new Set(),
    };
  }
}

function sheetEdition(
  sheet: Sheet,
  others: readonly Sheet[],
  rest: Pick<NextEdition, 'recurs'> & Partial<NextEdition>,
): NextEdition {
  let beside: FigureIndex | undefined;
  return {
    book: sheet.book,
    sheets: [sheet],
    own: new FigureIndex(sheet.figures, keyOf),
    get beside() {
      beside ??= indexed(others);
      return beside;
    },
    later: [],
    laterTables: new Set(),
    ...rest,
  };
}

const hasMonths = (file: WorldFile): boolean =>
  tableFormOf(file) === 'xlsx' &&
  file.tables.filter(({ name }) => monthsNamedIn(name).length > 0).length >= 3;

/** Those of a workbook's monthly sheets that have an earlier one. */
export const monthlyEditions = (book: Book): NextEdition[] =>
  monthlySheets(book).filter(({ previous }) => previous);

/** The sheets of a workbook that gains one each month, in either direction. */
function monthlySheets(book: Book): NextEdition[] {
  const sheets = hasMonths(book.file) ? book.reports() : [];
  const monthOf = ({ name }: Sheet): number => monthsNamedIn(name)[0] ?? 0;
  const [longest = []] = [...groupBy(sheets.filter(monthOf), ({ key }) => key).values()].sort(
    (a, b) => b.length - a.length,
  );
  if (longest.length < 3) return [];
  const steps = longest
    .slice(1)
    .map((sheet, position) => (monthOf(sheet) - monthOf(longest[position] ?? sheet) + 12) % 12);
  const ordered = 2 * steps.filter((step) => step > 6).length > steps.length ? longest.toReversed() : longest;
  const others = sheets.filter((sheet) => !ordered.includes(sheet));
  return chained(
    ordered.map((sheet, position) => {
      const laterSheets = ordered.slice(position + 1);
      const later = laterSheets.flatMap(({ rows }) => rows.map(({ id }) => id));
      return sheetEdition(sheet, others, {
        recurs: 'sheet of a workbook',
        later,
        laterTables: new Set(laterSheets.map(({ table }) => table)),
      });
    }),
  );
}

/** The lines of tables that gain one for each period. Those of one period in one document are one edition. */
function periodLines(book: Book): NextEdition[] {
  const lines = book.reports().flatMap((sheet) => {
    if (sheet.figures.some(({ cell }) => cell.formula !== undefined)) return [];
    const all = [...groupBy(sheet.figures, ({ row }) => row)].map(([row, figures]) => {
      const [first] = sheet.row(row)?.cells ?? [];
      const period = first && first.text.length <= 20 ? periodNamed(first.text) : undefined;
      const isPeriod = period && period.from < period.to;
      return {
        id: figures[0]?.segment ?? '',
        period: isPeriod ? period : undefined,
        figures: figures.filter(({ column }) => column !== first?.column),
      };
    });
    const periods = new Set(all.flatMap(({ period }) => period?.to ?? []));
    const dated = all.filter(({ period }) => period).length;
    return periods.size >= 3 && periods.size === dated && 2 * dated > all.length ? all : [];
  });
  const byLength = groupBy(lines, ({ period }) => period && lengthInMonths(period));
  return [...byLength.values()].flatMap((alike) => {
    const byPeriod = [...groupBy(alike, ({ period }) => period?.to)].sort(([a], [b]) => compareText(a, b));
    return chained(
      byPeriod.map(([, own]): NextEdition => {
        const figures = own.flatMap((line) => line.figures);
        const period = own[0]?.period;
        // A line without a period is a total or an average, which takes in the later ones.
        const later = lines
          .filter((line) => !line.period || line.period.to >= (period?.from ?? ''))
          .map(({ id }) => id);
        return {
          book,
          period,
          sheets: [...new Set(figures.map(({ sheet }) => sheet))],
          own: new FigureIndex(figures, ({ table, column }) => `${table}\t${column}`),
          beside: indexed([]),
          recurs: 'line',
          later,
          laterTables: new Set(),
        };
      }),
    );
  });
}
