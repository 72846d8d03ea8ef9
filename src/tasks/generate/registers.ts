import type { Application } from '../../model/application.js';
import { columnLetters } from '../../model/world.js';
import { filtersOn, OWN_PARAMETERS } from '../../runtime/tools/applications/signature.js';
import { foldWords } from '../../text/folding.js';
import { type Column, readColumn } from './columns.js';
import { assignTypes } from './field-types.js';
import type { Sheet, SheetRow } from './sheets.js';

const MOST_FIELDS = 20;
const LONGEST_NAME = 36;

/** An application, with the records that walks run on. */
export interface Register {
  application: Application;
  rows: readonly SheetRow[];
  everyRow: number[];
  /** Those that a question may rest on. */
  columns: Column[];
}

export function registersOf(sheets: readonly Sheet[]): Register[] {
  const names = new Set<string>();
  const registers = sheets.flatMap((sheet): Register[] => {
    const all = sheet.columns
      .map((column) => readColumn(sheet, column))
      .filter(({ rowsWith }) => rowsWith.size > 0);
    const kept = new Set(all.toSorted((a, b) => Number(b.fit) - Number(a.fit)).slice(0, MOST_FIELDS));
    const columns = all.filter((column) => kept.has(column));
    const fit = columns.filter((column) => column.fit);
    if (fit.length < 2) return [];
    const parameters = new Set(OWN_PARAMETERS);
    for (const { field } of columns) {
      const uses = (name: string): string[] => [
        name,
        ...filtersOn({ ...field, name }).map((filter) => filter.name),
      ];
      field.name = freeName(
        slug(field.label, `column_${columnLetters(field.column).toLowerCase()}`),
        parameters,
        uses,
      );
      field.type = field.form;
    }
    const { title, sources, rows } = sheet;
    const name = freeName(slug(title.replace(/ \(all \d+ files\)/, ''), 'table'), names, (free) => [free]);
    return [
      {
        application: { name, title, sources, fields: columns.map(({ field }) => field) },
        rows,
        everyRow: [...rows.keys()],
        columns: fit,
      },
    ];
  });
  assignTypes(registers);
  return registers;
}

function slug(text: string, fallback: string): string {
  const words = foldWords(text).filter((word) => /^[a-z0-9]+$/.test(word));
  const name = /^[a-z]/.test(words[0] ?? '') ? words : [fallback, ...words];
  return name.join('_').slice(0, LONGEST_NAME).replace(/_$/, '');
}

function freeName(wanted: string, taken: Set<string>, uses: (name: string) => string[]): string {
  for (let number = 1; ; number++) {
    const name = number === 1 ? wanted : `${wanted}_${number}`;
    // A column may well be headed "Constructor", which every object of arguments already has.
    if (uses(name).some((use) => taken.has(use) || use in {})) continue;
    for (const use of uses(name)) taken.add(use);
    return name;
  }
}
