import { folded, signOf } from '../../../verifiers/derivations/conditions.js';
import { offsetDate, sameValue } from '../../../verifiers/derivations/index.js';
import { negated } from '../../../verifiers/derivations/values.js';
import { groupBy, perObject, remembering } from '../../model/collections.js';
import { daysBetween } from '../../model/dates.js';
import type { Derivation, TypedRow, ValueType } from '../../model/derivation.js';
import { Fraction } from '../../model/fraction.js';
import { type Candidate, LEAST_SUPPORT, reliability, type Support } from './guards.js';
import type { Columns, Join, Pool } from './matching.js';
import type { Case } from './precedents.js';

/** A case in which each known cell of the row says where it came from. */
export interface Sought extends Case {
  origin(column: string): Derivation;
}

/** A cell that a form can start from: one of the row's own, or one of its matching row. */
interface Input {
  type: ValueType;
  value(found: Case): string | undefined;
  origin(found: Sought): Derivation;
}

interface Form {
  complexity: number;
  value(found: Case): string | undefined;
  derivation(found: Sought): Derivation;
}

type Answer = (found: Case) => string;

const fractionOf = remembering((text) => Fraction.parse(text), 5000);

const NEEDS = 0.9;
const TRIAL = 12;
const MOST_OPERANDS = 10;

/** The copies, look-ups and arithmetic that give a column on the earlier rows. */
export function learnRowForms(
  { name, type }: Columns[number],
  earlier: readonly Case[],
  own: Columns,
  joins: readonly Join[],
  pools: readonly Pool[],
): (sought: Sought) => Candidate[] {
  const filled = earlier.filter(({ row }) => row.cells[name] !== undefined);
  const answer: Answer = ({ row }) => row.cells[name] ?? '';
  const supportOn = (form: Form, tested: readonly Case[]): Support => {
    const support = { right: 0, wrong: 0 };
    for (const found of tested) {
      const value = form.value(found);
      // Nearly any arithmetic gives nought now and then.
      if (value !== undefined && (value !== '0' || answer(found) !== '0'))
        support[sameValue(value, answer(found)) ? 'right' : 'wrong']++;
    }
    return support;
  };
  // One matching row may give a debit and a credit, so each side has its own forms.
  const sides = joins.flatMap((join) =>
    ['++', '+-', '-+', '--'].map((signs) => ({
      inputs: matchedInputs(join),
      applies: ({ match, row }: Case) =>
        match?.join === join &&
        signOf(row.cells[join.own] ?? '') + signOf(match.row.cells[join.other] ?? '') === signs,
    })),
  );
  const learnt = [{ inputs: undefined, applies: () => true }, ...sides].flatMap(({ inputs, applies }) => {
    const cases = filled.filter(applies);
    if (cases.length < LEAST_SUPPORT) return [];
    const alike = [...(inputs ?? []), ...ownInputs(own)].filter((input) => input.type === type);
    const trial = cases.slice(-TRIAL);
    const forms = [
      ...alike.map(copyOf),
      ...(type === 'number' ? arithmetic(alike.slice(0, MOST_OPERANDS), trial, answer) : []),
      ...(type === 'date' ? alike.flatMap((input) => offsets(input, trial, answer)) : []),
      ...lookups(inputs ?? ownInputs(own), pools, type, cases, answer),
    ];
    return forms
      .filter((form) => {
        const { right, wrong } = supportOn(form, trial);
        return right >= wrong;
      })
      .map((form) => ({ applies, form, support: supportOn(form, cases) }))
      .filter(({ support }) => support.right >= LEAST_SUPPORT && reliability(support) >= 0.5);
  });
  return (sought) =>
    learnt.flatMap(({ applies, form, support }) => {
      const value = applies(sought) ? form.value(sought) : undefined;
      if (value === undefined) return [];
      return [
        {
          value,
          support,
          complexity: form.complexity,
          needs: NEEDS,
          derivation: () => form.derivation(sought),
        },
      ];
    });
}

function ownInputs(columns: Columns): Input[] {
  return columns.map(({ name, type }) => ({
    type,
    value: ({ row, known }) => (known.has(name) ? row.cells[name] : undefined),
    origin: (sought) => sought.origin(name),
  }));
}

function matchedInputs({ pool }: Join): Input[] {
  return pool.columns.map(({ name, type }) => ({
    type,
    value: ({ match }) => match?.row.cells[name],
    origin: ({ match }) => ({ op: 'cell', row: match?.row.id ?? '', column: name }),
  }));
}

function copyOf(input: Input): Form {
  return { complexity: 0, value: input.value, derivation: input.origin };
}

function unary(
  input: Input,
  complexity: number,
  work: (value: string) => string | undefined,
  wrap: (of: Derivation) => Derivation,
): Form {
  return {
    complexity,
    value(found) {
      const value = input.value(found);
      return value === undefined ? undefined : work(value);
    },
    derivation: (sought) => wrap(input.origin(sought)),
  };
}

function binary(a: Input, b: Input, op: 'add' | 'subtract' | 'multiply'): Form {
  return {
    complexity: 2,
    value(found) {
      const [x, y] = [fractionOf(a.value(found) ?? ''), fractionOf(b.value(found) ?? '')];
      if (!x || !y) return undefined;
      return op === 'multiply' ? x.times(y).toString(2) : x.plus(op === 'add' ? y : y.negated()).toString();
    },
    derivation(sought) {
      const whole: Derivation = { op, of: [a.origin(sought), b.origin(sought)] };
      return op === 'multiply' ? { op: 'round', of: whole, places: 2 } : whole;
    },
  };
}

function rates(input: Input, trial: readonly Case[], answer: Answer): Form[] {
  const seen = trial.map((found) => (Number(answer(found)) / Number(input.value(found))).toFixed(3));
  return commonest(seen.filter((rate) => ![0, 1, -1].includes(Number(rate)))).flatMap((value) => {
    const rate = Fraction.parse(value);
    if (!rate) return [];
    return unary(
      input,
      2,
      (base) => fractionOf(base)?.times(rate).toString(2),
      (of) => ({ op: 'round', of: { op: 'multiply', of: [of, { op: 'constant', value }] }, places: 2 }),
    );
  });
}

function arithmetic(inputs: Input[], trial: readonly Case[], answer: Answer): Form[] {
  return inputs.flatMap((a, position) => [
    unary(a, 0, negated, (of) => ({ op: 'negate', of })),
    ...rates(a, trial, answer),
    ...inputs
      .slice(0, position)
      .flatMap((b) => [
        binary(a, b, 'add'),
        binary(a, b, 'subtract'),
        binary(b, a, 'subtract'),
        binary(a, b, 'multiply'),
      ]),
  ]);
}

function offsets(input: Input, trial: readonly Case[], answer: Answer): Form[] {
  const gaps = trial.map((found) => daysBetween(input.value(found) ?? answer(found), answer(found)));
  const steps = [
    ...commonest(gaps.filter((days) => days !== 0 && Math.abs(days) < 1000)).map((days) => ({ days })),
    ...[1, 12].map((months) => ({ months })),
    ...[0, 1].map((months) => ({ months, monthEnd: true as const })),
  ];
  return steps.map((by) =>
    unary(
      input,
      1,
      (date) => offsetDate(date, by),
      (of) => ({ op: 'offset', of, ...by }),
    ),
  );
}

/** The value that is seen most often, if it is seen twice. */
function commonest<T>(values: readonly T[]): T[] {
  const [first] = [...groupBy(values, (value) => value).values()].sort((a, b) => b.length - a.length);
  return first && first.length >= LEAST_SUPPORT ? first.slice(0, 1) : [];
}

/** The columns that tell a pool's rows apart, as a list of members, prices or codes has one. */
const keysOf = perObject((pool: Pool) =>
  pool.columns
    .filter(({ type }) => type === 'text')
    .map(({ name }): [string, Map<string, TypedRow[]>] => [
      name,
      groupBy(pool.rows, ({ cells }) => (cells[name] ? folded(cells[name]) : undefined)),
    ])
    .filter(([, index]) => index.size >= (0.8 * pool.rows.length) / pool.tables.length),
);

function lookups(
  inputs: Input[],
  pools: readonly Pool[],
  type: ValueType,
  cases: readonly Case[],
  answer: Answer,
): Form[] {
  const forms: Form[] = [];
  const recent = cases.slice(-4 * TRIAL);
  for (const input of inputs.filter((found) => found.type === 'text'))
    for (const pool of pools)
      for (const [key, index] of keysOf(pool)) {
        const rowsFor = (found: Case): TypedRow[] => index.get(folded(input.value(found) ?? '')) ?? [];
        const hits = recent.filter((found) => rowsFor(found).length > 0);
        for (const { name } of pool.columns.filter((column) => column.type === type && column.name !== key)) {
          const value = (found: Case): string | undefined => {
            const rows = rowsFor(found);
            const first = rows[0]?.cells[name];
            return rows.every(({ cells }) => cells[name] === first) ? first : undefined;
          };
          if (!hits.some((found) => value(found) === answer(found))) continue;
          const derivation = (sought: Sought): Derivation => {
            const rows = new Set(rowsFor(sought));
            const holding = pool.tables.filter((table) => table.rows.some((row) => rows.has(row)));
            const from = holding.map(({ document, table }) => ({ document, table }));
            return {
              op: 'lookup',
              from,
              where: [{ column: key, is: 'equals', value: input.value(sought) ?? '' }],
              column: name,
            };
          };
          forms.push({ complexity: 1, value, derivation });
        }
      }
  return forms;
}
