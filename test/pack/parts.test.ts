import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { writeEstate } from '../../bench/scale/estate/index.js';
import { addDays, daysBetween } from '../../src/model/dates.js';
import { check } from '../../src/pack/check.js';
import { HalfMiner } from '../../src/pack/half-miner.js';
import { covers, planMonths, planPeriods } from '../../src/pack/parts/by-period.js';
import { DividedHalf, partsFor } from '../../src/pack/parts/divided-half.js';
import { loadOwnEvidence } from '../../src/pack/world/evidence-file.js';
import { openWorld } from '../../src/pack/world/open.js';
import { readKeyedTasks } from '../../src/runtime/half-files.js';
import { View } from '../../src/runtime/world/view.js';
import { Evidence } from '../../src/tasks/evidence.js';
import { built, scratch, write } from '../build/estates.js';
import { smallHalf } from '../support/small-world.js';

const days = Array.from({ length: 250 }, (_, at) => [addDays('2025-01-01', at), 4]);

describe('periods', () => {
  it.each([40, 200, 400])('ask about every day once, and hold at most %i', (size) => {
    const periods = planPeriods(days, size);
    for (const [day] of days) {
      const asking = periods.filter(({ asks }) => covers(asks, day));
      expect(asking).toHaveLength(1);
      expect(covers(asking[0].holds, day)).toBe(true);
    }
    for (const { holds } of periods)
      expect(4 * days.filter(([day]) => covers(holds, day)).length).toBeLessThanOrEqual(size);
    expect(new Set(periods.map(({ holds }) => holds.until)).size).toBe(periods.length);
  });

  it('are not opened for the history of a held-out half, and end on a day that is larger than a part', () => {
    expect(planPeriods(days, 400, '2025-08-01')).toHaveLength(1);
    expect(planPeriods([['2025-01-01', 500]], 100)).toHaveLength(1);
    expect(planPeriods([], 100)).toHaveLength(1);
  });

  it('never cut a month that is wanted whole', () => {
    const opens = planMonths(days, 40).flatMap(({ asks }) => asks.from?.slice(8) ?? []);
    expect(opens).toEqual(Array(8).fill('01'));
  });
});

describe('a window', () => {
  const spec = { hide: [], show: [], inbox: [] };
  const terms = [{ words: ['invoice'], prefix: false }];
  const bothViews = (window) => {
    const file = join(smallHalf().directory, 'world.sqlite');
    const narrowed = openWorld(file, { window, documents: ['log', 'undated', 'inv5', 'inv6'] });
    return [new View(openWorld(file), { ...spec, window }), new View(narrowed, spec)];
  };

  it('shows on a desk exactly what the narrowed world has', () => {
    for (const view of bothViews({ from: '2025-01-05', until: '2025-02-01' })) {
      expect(view.filesUnder('').map(({ id }) => id)).toEqual(['log', 'undated', 'inv5', 'inv6']);
      expect(Object.fromEntries(view.listing('').subfolders)).toEqual({ Books: 1, Notes: 1, Sales: 2 });
      expect(view.hitsFor(terms).map(({ document }) => document)).toEqual(['inv5', 'inv6']);
      expect(view.segmentsOf('log')).toHaveLength(4);
      expect(view.segmentsOf('inv1')).toEqual([]);
    }
  });
});

describe('a divided half', () => {
  const FAMILIES = [
    'apply-cash',
    'book-entry',
    'prepare-payment',
    'who-owes-what',
    'reconcile',
    'trace-thread',
  ];
  const SIZE = 500;
  let pack = '';
  let directory = '';
  let options = {};
  let warnings = [];

  beforeAll(async () => {
    const home = write(scratch(), {
      'recipe.yaml': `version: 1\nwindowDocuments: 100\nfamilies: [${FAMILIES}]\n`,
    });
    const place = { folder: join(home, 'estate'), out: join(home, 'out') };
    await writeEstate(place.folder, 300);
    const result = await built(place, { pipeline: join(home, 'recipe.yaml') });
    ({ pack, warnings } = result);
    directory = join(pack, 'train');
    options = { split: 'train', cut: result.report.split.cut, families: FAMILIES };
  }, 300_000);

  const rulesOf = (tasks) =>
    new Map(
      tasks.flatMap(({ task, key }) =>
        key.checks.flatMap(({ item, rules }) => (item ? [[`${task.family} ${item}`, rules]] : [])),
      ),
    );

  it('gives tasks that pass the proof on the whole world, with the keys of an undivided half', () => {
    const miner = new HalfMiner(directory, options);
    const whole = rulesOf(FAMILIES.flatMap((id) => miner.propose(miner.family(id)).proven));
    miner.close();
    const tasks = readKeyedTasks(directory);
    const inBoth = [...rulesOf(tasks)].filter(([item]) => whole.has(item));
    expect(inBoth.length).toBeGreaterThan(0.8 * whole.size);
    for (const [item, rules] of inBoth) expect(rules).toEqual(whole.get(item));
    expect(new Set(tasks.map(({ task }) => task.id)).size).toBe(tasks.length);
    expect(check(pack).failures).toEqual([]);
  }, 60_000);

  it('tells the operator what brings back the work that spans parts', () => {
    expect(warnings.join()).toContain('raise windowDocuments');
  });

  it('keeps a case that lasts longer than a period, and precedent that is older', () => {
    const evidence = new Evidence(loadOwnEvidence(join(directory, 'evidence.sqlite')));
    const rows = new Map(evidence.records('bank_line', 'posting').map((record) => [record.row, record]));
    const dayOf = (id) => (evidence.document(id) ?? rows.get(id))?.knownAt;
    const longestReach = (family) => {
      const own = readKeyedTasks(directory).filter(({ task }) => task.family === family);
      expect(own.filter(({ task }) => task.view.window)).toEqual([]);
      const reaches = own.flatMap(({ task, key }) =>
        key.proof.evidence.map(({ source }) =>
          daysBetween(dayOf(source) ?? task.view.before, task.view.before),
        ),
      );
      return Math.max(...reaches);
    };
    const half = new DividedHalf(directory, options, SIZE);
    const { window } = half.plan().findLast(({ by }) => by === 'period');
    half.close();
    const period = daysBetween(window.from, options.cut);
    expect(longestReach('who-owes-what')).toBeGreaterThan(period);
    expect(longestReach('book-entry')).toBeGreaterThan(period);
  });

  it('asks about each record in one part, and finds the rest of the half from there', () => {
    const whole = new Evidence(loadOwnEvidence(join(directory, 'evidence.sqlite')));
    const lines = whole.records('bank_line');
    const half = new DividedHalf(directory, options, SIZE);
    const asked = [];
    for (const part of half.plan().filter(({ by }) => by === 'party')) {
      const { evidence, scopeFor } = half.load(part);
      const held = evidence.records('bank_line');
      expect(held.length).toBeLessThan(lines.length);
      asked.push(...held.filter((line) => !scopeFor({}).reachOf(line)).map(({ id }) => id));
      for (const line of lines) {
        const key = `size ${Math.abs(line.record.amount.value.minor)}`;
        const found = [...held, ...evidence.elsewhere(['bank_line'], [key])];
        expect(found.filter(({ id }) => id === line.id)).toHaveLength(1);
        expect(evidence.linksFrom(line.id, 'pays')).toEqual(whole.linksFrom(line.id, 'pays'));
        expect(evidence.counterparty(line.id)?.party.id).toBe(whole.counterparty(line.id)?.party.id);
      }
    }
    half.close();
    expect(asked.sort()).toEqual(lines.map(({ id }) => id).sort());
  });

  it('gives a family that states no division periods, and counts the cases that they cut off', () => {
    const miner = new HalfMiner(directory, options, 200);
    const half = new DividedHalf(directory, options, 200);
    const family = { ...miner.family('apply-cash'), divides: undefined };
    const results = partsFor(family, half.plan()).map((part) => miner.propose(family, part));
    half.close();
    miner.close();
    const tasks = results.flatMap(({ proven }) => proven);
    expect(new Set(tasks.map(({ task }) => task.view.window.until)).size).toBeGreaterThan(1);
    expect(JSON.stringify(results.map(({ counts }) => counts))).toContain('raise windowDocuments');
  }, 60_000);

  it('slices a party that is too large for a part, and marks its account as partial', () => {
    const half = new DividedHalf(directory, options, 30);
    const askedOf = half.plan().flatMap((part) => {
      if (part.by !== 'party') return [];
      const { evidence, scopeFor } = half.load(part);
      const own = evidence.records('invoice').filter((paper) => !scopeFor({}).reachOf(paper));
      return [...new Set(own.flatMap(({ id }) => evidence.counterparty(id)?.party ?? []))];
    });
    half.close();
    const inSeveral = ({ id }) => askedOf.filter((other) => other.id === id).length > 1;
    expect(askedOf.some(inSeveral)).toBe(true);
    for (const party of askedOf.filter(inSeveral)) expect(party.isPartial).toBe(true);
    expect(askedOf.some(({ isPartial }) => !isPartial)).toBe(true);
  });

  it("shows only a period's rows of a long book, under its header, on the desk as in the part", () => {
    const file = join(directory, 'world.sqlite');
    const whole = openWorld(file);
    const half = new DividedHalf(directory, options, 100);
    const part = half.plan().findLast(({ by, window }) => by === 'period' && window.books && window.until);
    const { evidence, narrowing } = half.load(part);
    const [book] = part.window.books;
    const desk = new View(whole, { hide: [], show: [], inbox: [], window: part.window });
    const shown = desk.segmentsOf(book);
    expect(shown).toEqual(openWorld(file, narrowing).segmentsOf(book));
    expect(shown.length).toBeLessThan(whole.segmentsOf(book).length);
    expect(shown[0]).toEqual(whole.segmentsOf(book)[0]);
    expect(evidence.recordsIn(book).flatMap(({ row }) => row ?? [])).toEqual(
      shown.flatMap(({ id, line }) => (line ? id : [])),
    );
    expect([...evidence.rowsBefore(book)].flatMap(({ row }) => row ?? [])).toEqual(
      whole.segmentsOf(book, part.window.from).flatMap(({ id, line }) => (line ? id : [])),
    );
    half.close();
  });
});
