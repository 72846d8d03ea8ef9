import type { IsoDate } from '../../../../src/model/dates.js';
import { columnLetters } from '../../../../src/model/world.js';
import type { Person } from '../../business/cast.js';
import type { Random } from '../../random.js';
import { type Value, workOut } from '../../render/arithmetic.js';
import { worked } from '../../render/formula-sheets.js';
import type { Cell, Sheet } from '../../render/tables.js';

export interface Input {
  heading: string;
  draw(random: Random): number | string;
  isMoney?: true;
}

/** A name, and then a value for each input. */
export type Row = (string | number)[];

/**
 * A list of named rows with typed and worked columns. In a formula, `B#` is the row's own cell, `B^` the one above
 * and `B:B` the list's whole column. A lower-case word is a setting, and `rates` is the look-up table.
 */
export interface Design {
  title: string;
  keeper: Person;
  note: string;
  issued: IsoDate[];
  /** The list's sheet, and that of the settings and results. */
  sheets: [string, string];
  key: string;
  names: string;
  inputs: Input[];
  /** By heading. */
  columns: Record<string, string>;
  settings: Record<string, [label: string, value: number]>;
  /** By label. */
  results: Record<string, string>;
  /** Headings first. */
  rates?: Row[];
  /** Figures brought forward, by column letter. */
  opening?: Record<string, number>;
}

export const measure = (heading: string, least: number, most: number): Input => ({
  heading,
  draw: (random) => random.int(Math.round(least * 100), Math.round(most * 100)) / 100,
});
export const money = (heading: string, least: number, most: number): Input => ({
  ...measure(heading, least, most),
  isMoney: true,
});
export const count = (heading: string, least: number, most: number): Input => ({
  heading,
  draw: (random) => random.int(least, most),
});
export const oneOf = (heading: string, ...choices: string[]): Input => ({
  heading,
  draw: (random) => random.pick(choices),
});

export function sheetsOf(design: Design, typed: readonly Row[]): Sheet[] {
  const { sheets, opening, settings, rates = [] } = design;
  const [list, side] = sheets;
  const headings = [
    design.key,
    ...design.inputs.map(({ heading }) => heading),
    ...Object.keys(design.columns),
  ];
  const forward = headings.map((_, at) => (at === 0 ? 'Brought forward' : opening?.[columnLetters(at)]));
  const first = opening ? 5 : 4;
  const values: Row[] = typed.map((row) => [...row]);

  /** Without `at`, the cell is on the second sheet. */
  const cellOf = (formula: string, at?: number): Cell => {
    const [toList, toSide] = at === undefined ? [`${list}!`, ''] : ['', `${side}!`];
    const resolve = (name: string): [address: string, value: Value] => {
      const setting = settings[name];
      if (setting) return [`${toSide}$B$${Object.keys(settings).indexOf(name) + 2}`, setting[1]];
      if (name === 'rates')
        return [`Rates!$A$2:$${columnLetters((rates[0]?.length ?? 0) - 1)}$${rates.length}`, rates.slice(1)];
      const [letter = '', mark] = name;
      const column = values.map((row) => row[letter.charCodeAt(0) - 65] ?? Number.NaN);
      if (mark === ':')
        return [`${toList}$${letter}$${first}:$${letter}$${first + values.length - 1}`, column];
      const row = (at ?? 0) - Number(mark === '^');
      return [`${letter}${first + row}`, column[row] ?? opening?.[letter] ?? Number.NaN];
    };
    const value = Number(workOut(formula, (name) => resolve(name)[1]));
    if (!Number.isFinite(value)) throw new Error(`${formula} gives no number in ${design.title}.`);
    if (at !== undefined) values[at]?.push(value);
    return worked(
      formula.replace(/[A-Z][#^]|[A-Z]:[A-Z]|[a-z]+/g, (name) => resolve(name)[0]),
      value,
    );
  };

  const rows: Cell[][] = typed.map((row) => [...row]);
  // A column that rests on a whole column waits for it; a running balance needs the row above finished.
  const formulas = Object.values(design.columns);
  if (opening) for (const [at, row] of rows.entries()) row.push(...formulas.map((text) => cellOf(text, at)));
  else for (const text of formulas) for (const [at, row] of rows.entries()) row.push(cellOf(text, at));
  const results = Object.entries(design.results).map(([label, formula]) => [label, cellOf(formula)]);
  return [
    {
      name: list,
      rows: [[design.title], [], headings, ...(opening ? [forward] : []), ...rows],
      widths: headings.map((heading, at) => (at === 0 ? 28 : heading.length + 3)),
    },
    { name: side, rows: [[side], ...Object.values(settings), [], ...results], widths: [48, 14] },
    ...(rates.length > 0 ? [{ name: 'Rates', rows: rates, widths: [18, 18, 18] }] : []),
  ];
}
