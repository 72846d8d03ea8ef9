import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { openWorld } from '../../src/pack/world/open.js';
import { prove } from '../../src/tasks/proof/index.js';
import * as changes from '../../verifiers/rules/changes.js';
import * as fields from '../../verifiers/rules/fields.js';
import * as formulas from '../../verifiers/rules/formulas.js';
import * as rows from '../../verifiers/rules/rows.js';
import * as sums from '../../verifiers/rules/sums.js';
import { mined, workbook } from '../support/small-workbooks.js';
import { smallHalf } from '../support/small-world.js';

const { directory, ...allocations } = smallHalf();
const world = openWorld(join(directory, 'world.sqlite'));
afterEach(() => vi.restoreAllMocks());
afterAll(() => {
  world.close();
  rmSync(directory, { recursive: true });
});

const exactly = (value) => ({ match: 'exact', anyOf: [value] });

/** Five lines to book, graded by one kind of rule. */
function booking(ruleFor) {
  const { task, key } = structuredClone(allocations);
  task.tools.push('book_line');
  key.solution = task.items.map(({ id }) => ({
    tool: 'book_line',
    arguments: { item: id, account: `for ${id}` },
  }));
  key.proof.choice = undefined;
  for (const check of key.checks.slice(0, -1))
    check.rules = [{ book: 'codings', ...ruleFor({ account: exactly(`for ${check.item}`) }) }];
  return { world, task, key };
}

function restoring() {
  const counts = [13, 7, 29, 3, 11];
  const lines = counts.map((count, at) => [
    `part ${at}`,
    count,
    at + 1.25,
    [`B${at + 2}*C${at + 2}`, count * (at + 1.25)],
  ]);
  const total = [
    'Total',
    undefined,
    undefined,
    ['SUM(D2:D6)', lines.reduce((all, line) => all + line[3][1], 0)],
  ];
  const sheets = { Order: [['Part', 'Count', 'Price', 'Amount'], ...lines, total] };
  const found = mined('restore-formulas', [workbook('book', sheets)]);
  return { world: found.world, ...found.proven[0] };
}

const KINDS = {
  fields: [fields, () => booking((expected) => ({ type: 'fields', expected }))],
  rows: [rows, () => booking((row) => ({ type: 'rows', expected: [row] }))],
  changes: [changes, () => booking((row) => ({ type: 'changes', expected: [row], tolerated: [] }))],
  sums: [sums, () => ({ world, ...allocations })],
  formulas: [formulas, restoring],
};

const WEAKENINGS = {
  'takes anything': () => () => undefined,
  'takes nothing': () => () => 'it is wrong',
  'overlooks extra entries':
    (sound) =>
    (rule, entries, ...rest) =>
      entries.some((_, at) => !sound(rule, entries.slice(0, at + 1), ...rest)) ? undefined : 'it is wrong',
};

const cases = Object.keys(KINDS).flatMap((kind) => Object.keys(WEAKENINGS).map((how) => [kind, how]));

// A formula that is set twice is simply replaced, so there an extra entry is no mistake.
test.each(cases.filter(([kind, how]) => kind !== 'formulas' || how !== 'overlooks extra entries'))(
  'the proof rejects a %s rule that %s',
  (kind, how) => {
    const [grader, make] = KINDS[kind];
    const made = make();
    expect(prove(made.world, made.task, made.key).failure).toBeUndefined();
    const name = `${kind}Fault`;
    const weakened = WEAKENINGS[how](grader[name]);
    vi.spyOn(grader, name).mockImplementation(weakened);
    expect(prove(made.world, made.task, made.key).failure).toMatch(
      how === 'takes nothing' ? /^solution/ : /^(guesser|lazy|mutant)/,
    );
  },
);

test('the proof rejects a formulas rule that tries only the real inputs', () => {
  const made = restoring();
  const sound = formulas.formulasFault;
  vi.spyOn(formulas, 'formulasFault').mockImplementation((rule, ...rest) =>
    sound({ ...rule, scenarios: [] }, ...rest),
  );
  expect(prove(made.world, made.task, made.key).failure).toMatch(/^mutant/);
});
