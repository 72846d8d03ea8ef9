import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { mineTasks } from '../../../src/domains/families.js';
import { addDays } from '../../../src/model/dates.js';
import { readEvidence } from '../../../src/pack/world/evidence-reader.js';
import { openWorld } from '../../../src/pack/world/open.js';
import { startEpisode } from '../../../src/runtime/episode.js';
import { View } from '../../../src/runtime/world/view.js';
import { Evidence } from '../../../src/tasks/evidence.js';
import { continueMaker } from '../../../src/tasks/makers/continue/index.js';
import { seeded } from '../../../src/tasks/seeded.js';
import { built, estate, scratch, write } from '../../build/estates.js';

const KINDS = ['materials', 'travel', 'postage', 'cleaning', 'repairs'];
const WORDS = ['timber', 'train tickets', 'stamps', 'window cleaner', 'boiler service'];
const draw = seeded('invited');
const payments = (first) =>
  Array.from({ length: 240 }, (_, n) => {
    const kind = draw(5);
    const amount = `${first + n * 3}.${10 + (n % 90)}`;
    return { n, date: addDays('2024-01-01', n), words: WORDS[kind], kind: KINDS[kind], amount };
  });
const entry = ({ date, words, kind, amount }) =>
  `${date} ${words}\n    expenses:${kind}  $${amount}\n    assets:bank\n`;
const card = payments(3000).map(({ n, date, words, kind, amount }) =>
  [date, n % 9 === 4 ? 'oddment' : n % 9 === 7 ? '' : words, n % 9 === 4 ? '' : kind, amount].join(),
);
const banked = payments(1000);
const place = estate({
  'card.csv': `Date,Description,Category,Amount\n${card.join('\n')}\n`,
  'main.journal': banked.map(entry).join('\n'),
  'statement.csv': `Date,Description,Paid out,Paid in\n${banked.map(({ date, words, amount }) => `${date},${words},${amount},`).join('\n')}\n`,
  'petty.journal': payments(100)
    .map((one) => (one.n % 9 === 4 ? `${one.date} counted\n    assets:bank  $7.77\n` : entry(one)))
    .join('\n'),
});
const RECIPE = 'version: 1\nfamilies: [continue]\ngenerate: { continue: { tasks: 1 } }\n';
await built(place, { pipeline: join(write(scratch(), { 'recipe.yaml': RECIPE }), 'recipe.yaml') });
const world = openWorld(join(place.out, 'pack/train/world.sqlite'));
const evidence = new Evidence(readEvidence(join(place.out, 'pack/train/evidence.sqlite')));

const mined = (maker) =>
  mineTasks(world, evidence, {
    split: 'train',
    families: [maker],
    generate: { [maker]: { settings: { route: 'cheapest', gap: 0 } } },
  }).proven;
const on = (path, jobs) => jobs.filter(({ task }) => task.deliverables[0] === path);
const plain = mined('continue');
const daysOf = ({ task }) => task.brief.match(/\d{4}-\d\d-\d\d/g);
const saying = (word, { task }, view = task.view) =>
  new View(world, view).segmentsOf(task.handIn[0].document).filter(({ text }) => text.includes(word));
function solvedWith({ task, key }, tool, given) {
  const episode = startEpisode(world, task, key);
  for (const call of [...key.solution, { tool, arguments: { file: task.deliverables[0], ...given } }])
    expect(episode.call(call.tool, call.arguments)).toHaveProperty('result');
  return episode.score().reward;
}

test('a label that people left blank in the period may be filled or flagged, and nothing else may change', () => {
  const [job] = on('card.csv', plain);
  const blank = saying('oddment', job);
  const set = (row, column, value) =>
    solvedWith(job, 'set_cells', { cells: [{ row: row.id, column, value }] });
  expect(blank.at(-1).knownAt >= daysOf(job)[0]).toBe(true);
  expect(['travel', '?'].map((value) => set(blank.at(-1), 'Category', value))).toEqual([1, 1]);
  expect(set(blank.at(-1), 'Amount', '5')).toBe(0);
  expect(set(blank[0], 'Category', 'travel')).toBe(0);
});

test('an entry that people left with one line may be given another', () => {
  const [job] = on('petty.journal', plain);
  const lines = saying('$7.77', job);
  const under = ({ id }) => solvedWith(job, 'add_lines', { lines: [{ after: id, text: '    ?  -$7.77' }] });
  expect(under(lines.at(-1))).toBe(1);
  expect(under(lines[0])).toBeLessThan(1);
});

test('the entries that a gap took away may be entered again', () => {
  const { make } = continueMaker;
  vi.spyOn(continueMaker, 'make').mockImplementationOnce(function* (context, catalogue) {
    for (const { search, settings } of make(context, catalogue)) {
      if (settings.hides !== 'rows') continue;
      const latest = search
        .tables()[0]
        .filter(({ day }) => day < search.from)
        .slice(-6);
      yield search.without(new Set(latest.map(({ segment }) => segment)));
      return;
    }
  });
  const [job] = mined('continue');
  const gone = banked.filter(({ date }) => date < daysOf(job)[0] && saying(date, job).length === 0);
  const entering = (some) =>
    solvedWith(job, 'add_lines', { lines: some.map((one) => ({ text: entry(one) })) });
  expect(gone.length).toBeGreaterThan(0);
  expect(job.task.brief).toContain('Gaps before those days');
  expect(entering(gone)).toBe(1);
  expect(entering([banked[0]])).toBeLessThan(1);
});

test('nothing is unknowable in a book whose rows often have no words', () => {
  const jobs = on('card.csv', plain);
  expect(jobs.length).toBeGreaterThan(2);
  expect(jobs.filter(({ task }) => task.origin === 'injected')).toEqual([]);
});

test('a chain has no row without a label, since any label would change its balances', () => {
  const [job] = on('card.csv', mined('chain'));
  const view = { ...job.task.view, before: addDays(job.task.closes.at(-1), 1) };
  expect(saying('oddment', job, view).filter(({ knownAt }) => knownAt >= daysOf(job)[0])).toEqual([]);
});
