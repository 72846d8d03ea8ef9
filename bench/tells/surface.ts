import { unzipSync } from 'fflate';
import { groupBy } from '../../src/model/collections.js';
import type { Segment, WorldCell } from '../../src/model/world.js';
import { type DeskFile, plainBytes, tableRows } from '../../src/runtime/desk/layout.js';
import type { World } from '../../src/runtime/world/world.js';
import { postingIn } from '../../src/tasks/jobs/journal-text.js';
import { Workbook } from '../../verifiers/formulas/workbook.js';

/** A text without its words, digits and sign. A sign is what an amount says, and not how it is written. */
const formOf = (text: string): string =>
  text
    .replaceAll('-', '')
    .replace(/\p{L}+/gu, 'a')
    .replace(/\d/g, '9');

function digitsOf(text: string): string[] {
  const digits = text.replace(/\D/g, '').replace(/^0+/, '');
  const zeros = digits.length - digits.replace(/0+$/, '').length;
  return [
    `first ${digits[0]}`,
    `second ${digits[1]}`,
    `last ${digits.at(-1)}`,
    `length ${digits.length}`,
    `zeros ${zeros}`,
    `form ${formOf(text)}`,
  ];
}

/** What a book shows without being read: its ids, order, formats, digits, saved results and the file's own marks. */
export class Surface {
  readonly segments: readonly Segment[];
  readonly #file: string[];
  readonly #inFile: Map<string, readonly WorldCell[]>;
  readonly #workbook?: Workbook;
  readonly #forms: Map<string, string[]>;

  constructor(
    world: World,
    readonly file: DeskFile,
  ) {
    this.segments = file.segments;
    const bytes = plainBytes(world, file);
    const marks =
      file.form === 'xlsx'
        ? [Object.keys(unzipSync(bytes)).join(), bytes.readUInt32LE(10)]
        : [bytes.includes('\r'), bytes.at(-1), bytes.includes('\n\n\n')];
    this.#file = marks.map((mark, at) => `file ${at} ${mark}`);
    this.#inFile = new Map(
      file.form === 'txt' ? [] : tableRows(world, file).map(({ id, cells }) => [id, cells]),
    );
    if (file.form === 'xlsx')
      this.#workbook = new Workbook(
        file.document.tables.map(({ name }) => name),
        this.segments.flatMap(({ row }) => row ?? []),
      );
    this.#forms = groupBy(
      this.segments.flatMap((segment) => this.#figures(segment).map(formOf)),
      (form) => form,
    );
  }

  /** Rows with the same outline are of one kind, such as the debit lines of a ledger. */
  outline(at: number, column?: number): string {
    const { row, text = '' } = this.segments[at] ?? {};
    if (!row) return [/^\d/.test(text), !!postingIn(text)?.amount].join();
    const cells = row.cells.filter((cell) => column === undefined || cell.column === column);
    return [
      row.table,
      row.data,
      ...cells.map((cell) => `${cell.column} ${cell.type} ${Number(cell.value ?? cell.text) === 0}`),
    ].join();
  }

  /** With `column`, those of one cell of a workbook. */
  features(at: number, column?: number): string[] {
    const [before, segment, after] = [-1, 0, 1].map((step) => this.segments[at + step]);
    if (!segment) return [];
    const { id, row, knownAt = '', text } = segment;
    const cells = (row?.cells ?? []).filter((cell) => column === undefined || cell.column === column);
    const isStale = ({ column }: WorldCell): boolean => {
      const cell = row && this.#workbook?.cell({ table: row.table, row: row.index, column });
      return !!cell?.source.formula && !this.#workbook?.liveFormula(cell);
    };
    const formatIn = (other: Segment | undefined, { column }: WorldCell): string | undefined =>
      this.#inFile.get(other?.id ?? '')?.find((cell) => cell.column === column)?.format;
    const figures = this.#figures(segment, column);
    return [
      ...this.#file,
      `id ${id.replace(/[\da-f]/g, '9')}`,
      `id starts ${id.split('_')[1]?.[0]}`,
      `gap ${Math.min(2, (row?.index ?? 0) - (before?.row?.index ?? 0))} ${Math.min(2, (after?.row?.index ?? 0) - (row?.index ?? 0))}`,
      `order ${knownAt !== ''} ${(before?.knownAt ?? '') <= knownAt} ${knownAt <= (after?.knownAt ?? knownAt)}`,
      `stale ${cells.some(isStale)} ${cells.some((cell) => cell.formula && cell.text === '')}`,
      `format ${cells.every((cell) => formatIn(segment, cell) === formatIn(before, cell))}`,
      `spacing ${row ? '' : /\s$/.test(text)} ${cells.some(({ formula }) => /\s|[a-z]\d/.test(formula?.replace(/'.*?'|".*?"/g, '') ?? ''))}`,
      `aligned ${row ? '' : Math.sign(this.#width(segment) - this.#width(after))}`,
      ...figures.flatMap(digitsOf),
      ...figures.map(
        (figure) => `rarity ${Math.round(Math.log2(this.#forms.get(formOf(figure))?.length ?? 1))}`,
      ),
    ];
  }

  #width(segment: Segment | undefined): number {
    const { account = '', gap = '', amount = '' } = postingIn(segment?.text ?? '') ?? {};
    return gap.length > 2 ? (account + gap + amount).length : 0;
  }

  #figures({ row, text }: Segment, column?: number): string[] {
    if (!row) return [postingIn(text)?.amount ?? ''].filter(Boolean);
    const isFigure = (cell: WorldCell): boolean => !!Number(cell.type === 'number' ? cell.text : cell.value);
    return row.cells
      .filter((cell) => isFigure(cell) && (column === undefined || cell.column === column))
      .map((cell) => cell.text);
  }
}
