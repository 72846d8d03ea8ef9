import { type Place, parsePlace } from '../../src/model/areas.js';
import { obtained } from '../../src/model/collections.js';
import { FormulaError, parseFormula, type Reference, referencesInText, type Tree } from './syntax.js';

/** What all copies of one formula share. Most formulas are copies, so each is parsed and analysed only once. */
export class CopiedFormula {
  #parsed?: Tree | FormulaError;
  #references?: Reference[];

  constructor(
    /** As it reads in the first cell that was seen to hold it. */
    readonly text: string,
    private readonly place: Place,
    private readonly sheets: readonly string[],
  ) {}

  get parsed(): Tree | FormulaError {
    try {
      this.#parsed ??= parseFormula(this.text, this.place, this.sheets);
    } catch (error) {
      if (!(error instanceof FormulaError)) throw error;
      this.#parsed = error;
    }
    return this.#parsed;
  }

  /** All that its text names, even if it cannot be worked out. */
  get references(): readonly Reference[] {
    this.#references ??= referencesInText(this.text, this.place, this.sheets);
    return this.#references;
  }
}

/** The distinct formulas of a workbook with these sheets. */
export class Copies {
  readonly #known = new Map<string, CopiedFormula>();
  /** The sheets as one value, which is quick to compare. */
  readonly names: string;

  constructor(readonly sheets: readonly string[]) {
    this.names = JSON.stringify(sheets);
  }

  of(formula: string, { table, row, column }: Place): CopiedFormula {
    const place = { table, row, column };
    const pattern = `${table}!${relativeText(formula, place)}`;
    return obtained(this.#known, pattern, () => new CopiedFormula(formula, place, this.sheets));
  }
}

/** Text that is equal for copies of one formula. Whole rows and columns are rare, and so left tied to their cell. */
function relativeText(formula: string, { row, column }: Place): string {
  const text = formula.replace(
    /"[^"]*"|'[^']*'|(?<![\w.$])(\$?)([A-Z]{1,3})(\$?)(\d+)(?![\w.(!])/g,
    (whole, fixedColumn: string, letters: string | undefined, fixedRow: string, digits: string) => {
      const target = letters && parsePlace(letters + digits, 0);
      if (!target) return whole;
      return `{${fixedColumn ? letters : target.column - column},${fixedRow}${fixedRow ? digits : target.row - row}}`;
    },
  );
  return /[^}]:|[a-z]\$?\d/.test(text.replace(/"[^"]*"|'[^']*'|\w+!/g, ''))
    ? `${row},${column} ${formula}`
    : text;
}
