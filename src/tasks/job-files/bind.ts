import { meets } from '../../../verifiers/derivations/conditions.js';
import { compareText } from '../../model/collections.js';
import type { Condition, Derivation, TypedRow, TypedTable } from '../../model/derivation.js';
import type { World } from '../../runtime/world/world.js';
import { type Blanks, conditionsOf, literal, shiftIn } from './conditions.js';
import { columnIn, type Desk, filesAt, noTable, segmentsNamed, tablesNamed } from './desk.js';
import type { Edition } from './editions.js';
import { type Formula, printFormula } from './formula.js';
import { firstMatch, isPattern, type Match, PATTERN_ADVICE, parsePattern } from './patterns.js';
import { malformed, Refusal } from './refusal.js';

/** What a formula is bound to: one row of one period, and its desk. */
export interface Scope {
  world: World;
  desk: Desk;
  edition: Edition;
  blanks: Blanks;
  /** Where the player finds a given value. */
  given(name: string): Derivation | undefined;
}

type Call = Formula & { is: 'call' };

const PRECEDENTS = 3;
const ARITHMETIC = { '+': 'add', '-': 'subtract', '*': 'multiply', '/': 'divide' } as const;

/** The derivation that a formula stands for on one desk. Throws `Refusal`. */
export function bind(formula: Formula, scope: Scope): Derivation {
  const shift = shiftIn(formula);
  if (shift) return { op: 'offset', of: bind(shift.of, scope), ...shift.by };
  if (formula.is === 'number') return { op: 'constant', value: formula.value };
  if (formula.is === 'negate') return { op: 'negate', of: bind(formula.of[0], scope) };
  if (formula.is === 'call') return bindCall(formula, scope);
  if (formula.is === 'binary' && formula.name in ARITHMETIC) {
    const op = ARITHMETIC[formula.name as keyof typeof ARITHMETIC];
    return { op, of: [bind(formula.of[0], scope), bind(formula.of[1], scope)] } as Derivation;
  }
  return (
    (formula.is === 'blank' ? scope.given(formula.value) : undefined) ??
    malformed(
      `${printFormula(formula)} is no value here. Use a function, a number, a given value or an earlier answer.`,
    )
  );
}

function bindCall(call: Call, scope: Scope): Derivation {
  const [first, second] = call.of;
  const argument = (part: Formula | undefined): Formula =>
    part ?? malformed(`${printFormula(call)} lacks an argument.`);
  const inProse = second?.is === 'text' && isPattern(second.value);
  switch (call.name) {
    case 'round': {
      const places = second ? literal(second, scope.blanks) : '0';
      if (!/^\d$/.test(places)) malformed('round takes a value and its number of decimals.');
      return { op: 'round', of: bind(argument(first), scope), places: Number(places) };
    }
    case 'month_end':
      return { op: 'offset', of: bind(argument(first), scope), monthEnd: true };
    case 'quote':
      return (matchesOf(call, scope).at(-1) ?? nothing(call)).quote;
    case 'sum':
      if (!inProse) return { op: 'sum', ...selectionOf(call, argument(second), scope).filter };
      return { op: 'add', of: atLeast(1, matchesOf(call, scope), call).map(({ quote }) => quote) };
    case 'count': {
      const { from, where } = selectionOf(call, undefined, scope).filter;
      return { op: 'count', from, where };
    }
    case 'lookup':
      return { op: 'lookup', ...selectionOf(call, argument(second), scope).filter };
    case 'last':
    case 'precedent': {
      const { filter, tables } = selectionOf(call, argument(second), scope);
      const { column, where } = filter;
      const rows = byDay(
        tables.flatMap((table) => table.rows).filter((row) => row.cells[column] && meets(row, where)),
      );
      if (call.name === 'last') return { op: 'cell', row: (rows.at(-1) ?? nothing(call)).id, column };
      return {
        op: 'precedent',
        rows: atLeast(2, rows, call)
          .slice(-PRECEDENTS)
          .map(({ id }) => id),
        column,
        where,
      };
    }
    default:
      return malformed(
        `There is no function ${call.name}. Use quote, sum, count, lookup, last, precedent, round or month_end.`,
      );
  }
}

const byDay = (rows: TypedRow[]): TypedRow[] => rows.sort((a, b) => compareText(a.day ?? '', b.day ?? ''));

function nothing(call: Call): never {
  const inProse = call.of.some((part) => part.is === 'text' && isPattern(part.value));
  throw new Refusal(
    'wrong',
    `${printFormula(call)} finds nothing on the desk.${inProse ? ` ${PATTERN_ADVICE}` : ''}`,
  );
}

function atLeast<T>(count: number, found: T[], call: Call): T[] {
  return found.length >= count ? found : nothing(call);
}

/** The documents on the desk that a function's first argument names, and the table after its `#`. */
export function sourceOf(
  path: string,
  { world, desk, edition }: Scope,
): { documents: string[]; table?: string } {
  const at = path.includes('#') && filesAt(path, world).length === 0 ? path.lastIndexOf('#') : path.length;
  const place = path.slice(0, at);
  const own =
    place === 'this'
      ? [edition.document]
      : place === 'previous'
        ? [edition.previous ?? []].flat()
        : undefined;
  const named = own ?? filesAt(place, world).map(({ id }) => id);
  const documents = named.filter((id) => desk.view.file(id));
  if (documents.length > 0) return { documents, table: path.slice(at + 1) || undefined };
  const [absent] = named;
  if (!absent) return malformed(own ? 'No document comes before this one.' : `No document is at "${place}".`);
  const day = world.firstKnownOf(absent)?.knownAt;
  throw new Refusal('future', `${world.file(absent)?.path} is not on the desk: ${absence(day, edition)}`);
}

/** Why something that is known from a day, or from none, is not on an edition's desk, and what to do. */
export function absence(day: string | undefined, edition: Edition): string {
  if (!edition.day || (day && day < edition.day))
    return 'it is the outcome itself, or is hidden. Use other evidence.';
  if (!day) return 'it has no date, so it may be from the future. Use dated evidence.';
  const advice = day === edition.day ? ', or "day: after" for what the same day brought' : '';
  return `it is known from ${day}, and the desk is the morning of ${edition.day}. Use earlier evidence${advice}.`;
}

/** The first match in each document, oldest first. A test is of `known`, the day from which the match is known. */
function matchesOf(call: Call, scope: Scope): Match[] {
  const [source, words, ...tests] = call.of;
  if (!source || !words) return malformed(`${printFormula(call)} needs a path and a pattern.`);
  const pattern = parsePattern(literal(words, scope.blanks));
  const where = tests.flatMap((test) => conditionsOf(test, scope.blanks));
  if (where.some(({ column }) => column !== 'known'))
    malformed('With a pattern, a test is of "known", as in: known in period.');
  const { documents, table } = sourceOf(literal(source, scope.blanks), scope);
  const searched = documents.map((id) => segmentsNamed(table, id, scope.desk));
  if (table && searched.every(({ length }) => length === 0))
    noTable([], table, documents.at(-1) ?? '', scope.desk);
  return searched
    .flatMap((segments) => firstMatch(pattern, segments) ?? [])
    .filter(({ segment: { id, knownAt } }) =>
      meets({ id, segment: id, cells: knownAt ? { known: knownAt } : {} }, where),
    )
    .sort((a, b) => compareText(a.segment.knownAt ?? '', b.segment.knownAt ?? ''));
}

function selectionOf(
  call: Call,
  wanted: Formula | undefined,
  scope: Scope,
): {
  tables: TypedTable[];
  filter: { from: Pick<TypedTable, 'document' | 'table'>[]; where: Condition[]; column: string };
} {
  const { desk, blanks } = scope;
  const [source = call, ...rest] = call.of;
  const { documents, table: name } = sourceOf(literal(source, blanks), scope);
  const where = rest.slice(wanted ? 1 : 0).flatMap((test) => conditionsOf(test, blanks));
  const column = wanted ? literal(wanted, blanks) : '';
  const needed = [...(wanted ? [column] : []), ...where.map((one) => one.column)];
  const tables = documents
    .flatMap((id) => tablesNamed(name, id, desk))
    .filter((table) => needed.every((one) => columnIn(table, one)));
  const [first] = tables;
  if (!first) return noTable([...new Set(needed)], name, documents.at(-1) ?? '', desk);
  const spelt = (one: string): string => columnIn(first, one)?.name ?? one;
  return {
    tables,
    filter: {
      from: tables.map(({ document, table }) => ({ document, table })),
      where: where.map((one) => ({ ...one, column: spelt(one.column) })),
      column: spelt(column),
    },
  };
}
