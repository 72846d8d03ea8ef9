import { unique } from '../../model/collections.js';
import type { TypedTable } from '../../model/derivation.js';
import { type Scope, sourceOf } from './bind.js';
import { filled } from './conditions.js';
import { tableName, tablesNamed } from './desk.js';
import type { Written } from './editions.js';
import type { Answer } from './file.js';
import { type Formula, parseFormula, printFormula } from './formula.js';
import { isPattern } from './patterns.js';

const MOST_FORMS = 400;

const quoted = (value: string): string => printFormula({ is: 'text', value });

/** The formulas that are tried on the documents at a hint, simplest first. */
export function hintedForms(
  answer: Answer,
  { type }: Written,
  given: ReadonlyMap<string, Written>,
  scope: Scope,
): Formula[] {
  const keys = [...given].map(([name, written]) => ({ blank: `{${name}}`, type: written.type }));
  const forms = answer.hint.flatMap((hint) => {
    const { documents, table } = sourceOf(filled(hint, scope.blanks), scope);
    const patterns = [
      ...(isPattern(answer.wrote) ? [answer.wrote] : []),
      `${answer.ask} {${type}}`,
      ...keys.map(({ blank }) => `${blank} {${type}}`),
    ].map(quoted);
    const inProse = patterns.flatMap((pattern) => [
      `quote(${quoted(hint)}, ${pattern})`,
      ...(type === 'number' ? [`sum(${quoted(hint)}, ${pattern}, known in period)`] : []),
    ]);
    const inTables = tablesNamed(table, documents.at(-1) ?? '', scope.desk).flatMap((one) =>
      tableForms(quoted(table ? hint : `${hint}#${tableName(one, scope.desk)}`), one, type, keys),
    );
    return [...inProse, ...inTables];
  });
  const signed = type === 'number' ? forms.flatMap((form) => [form, `-${form}`]) : forms;
  return unique(signed)
    .sort((a, b) => a.split(', ').length - b.split(', ').length)
    .slice(0, MOST_FORMS)
    .map(parseFormula);
}

function tableForms(
  source: string,
  { columns }: TypedTable,
  type: Written['type'],
  keys: { blank: string; type: Written['type'] }[],
): string[] {
  const named = (wanted: Written['type']): string[] =>
    columns.flatMap((column) => (column.type === wanted ? quoted(column.name) : []));
  const byKey = keys.flatMap((key) => named(key.type).map((column) => `, ${column} = ${key.blank}`));
  const byDate = ['', ...named('date').map((column) => `, ${column} in period`)];
  const filters = ['', ...byKey].flatMap((key) => byDate.map((date) => key + date));
  const copies = named(type).flatMap((column) =>
    byKey.flatMap((key) =>
      ['lookup', 'precedent', 'last'].map((name) => `${name}(${source}, ${column}${key})`),
    ),
  );
  if (type !== 'number') return copies;
  const sums = named('number').flatMap((column) =>
    filters.flatMap((filter) =>
      ['', `, ${column} > 0`, `, ${column} < 0`].map((sign) => `sum(${source}, ${column}${filter}${sign})`),
    ),
  );
  return [...copies, ...sums, ...filters.map((filter) => `count(${source}${filter})`)];
}
