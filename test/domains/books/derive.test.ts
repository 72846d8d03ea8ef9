import { describe, expect, test } from 'vitest';
import { namesParty, solveAllocation } from '../../../src/domains/books/derive/allocation.js';
import { learnFilingScheme } from '../../../src/domains/books/derive/filing-scheme.js';
import { deriveEntry } from '../../../src/domains/books/derive/journal.js';
import { leadingWords } from '../../../src/domains/books/families/keep-register/short-names.js';
import { dealQueues, takeKeptQueues } from '../../../src/tasks/queues.js';
import { wordSearch } from '../../../src/tasks/solvers/most-alike.js';
import { windowsOf } from '../../../src/tasks/windows.js';
import { evaluate } from '../../../verifiers/derivations/index.js';

describe('allocation', () => {
  const items = [
    { id: 'a', number: 'INV-2025-0101', open: 5000 },
    { id: 'b', number: 'INV-2025-0102', open: 5000 },
    { id: 'c', number: 'INV-2025-0103', open: 7300 },
    { id: 'credit', number: 'CN-7', open: -1100 },
  ];
  test.each([
    ['a unique amount', 'BACS', 7300, { c: 7300 }],
    ['a netted credit', 'BACS', 6200, { c: 7300, credit: -1100 }],
    ['equal amounts told apart by a short reference', 'REF 102', 5000, { b: 5000 }],
    ['a part payment', 'INV20250103', 3000, { c: 3000 }],
    ['equal amounts with no reference', 'BACS 2025', 5000, undefined],
    ['an amount that nothing makes', 'BACS', 1234, undefined],
  ])('%s', (_, narrative, amount, expected) => {
    for (const order of [items, items.toReversed()]) {
      const answer = solveAllocation(narrative, amount, order);
      expect(answer && Object.fromEntries(answer)).toEqual(expected);
    }
    expect(solveAllocation(narrative, amount, [])).toBeUndefined();
  });

  test('a name that the bank cut short still names the party', () => {
    expect(namesParty('FP QUILLWORTHY STA', ['Quillworthy Stationers Ltd'])).toBe(true);
    expect(namesParty('BANK CHARGES', ['Quillworthy Stationers Ltd'])).toBe(false);
  });
});

test('a journal follows what each line supplied, and needs two precedents for each account', () => {
  const rows = new Map();
  const money = (minor) => ({ value: { minor, currency: 'GBP' } });
  const booked = (id, ...lines) => {
    const net = lines.reduce((total, [, amount]) => total + amount, 0);
    const nets = new Map([
      ...lines.map(([, amount, account]) => [account, amount]),
      ['2201', net / 5],
      ['2100', -net * 1.2],
    ]);
    rows.set(id, { total: String(net * 1.2), tax: String(net / 5) });
    for (const [at, [, amount]] of lines.entries()) rows.set(`${id}#${at}`, { amount: String(amount) });
    for (const account of nets.keys()) rows.set(id + account, { account });
    const record = {
      total: money(net * 1.2),
      tax: money(net / 5),
      lines: lines.map(([value, amount]) => ({ description: { value }, amount: money(amount) })),
    };
    const postings = [...nets.keys()].map((value) => ({ id: id + value, record: { account: { value } } }));
    return { paper: { id, record }, nets, postings };
  };
  const derived = (entry, earlier) =>
    [...entry.nets.keys()].map((code) => {
      const { account, net } = deriveEntry(entry, earlier)(code);
      return [account, net]
        .map((part) => part && evaluate(part, { row: (id) => ({ cells: rows.get(id) }) }))
        .join();
    });
  const earlier = ['a', 'b'].flatMap((id) => [
    booked(`${id}1`, ['Oak boards', 1000, '5000']),
    booked(`${id}2`, ['Saw sharpening', 500, '7800']),
  ]);
  const mixed = booked('c', ['Oak boards', 2000, '5000'], ['Saw sharpening', 1000, '7800']);
  expect(derived(mixed, earlier)).toEqual(['5000,2000', '7800,1000', '2201,600', '2100,-3600']);
  expect(derived(mixed, earlier.slice(0, 2)).slice(0, 2)).toEqual([',2000', ',1000']);
  expect(derived(booked('d', ['Kettle', 1000, '5000']), earlier)[0]).toBe('5000,');
  expect(derived(booked('e', ['Oak boards', 1000, '7800']), earlier)[0]).toBe('7800,');
});

test('a filing scheme is learnt only where the tree keeps to one', () => {
  const filed = (folderOf) =>
    ['a', 'b', 'c'].flatMap((party) =>
      ['2024', '2025', '2025'].map((year, at) => ({
        id: party + at,
        kind: 'invoice',
        traits: { party, year },
        folder: folderOf(party, year, at),
      })),
    );
  const asked = { kind: 'invoice', traits: { party: 'b', year: '2024' } };
  const folderIn = (tree, ...taken) => learnFilingScheme(tree)(asked, new Set(taken))[0]?.folder;
  expect(folderIn(filed((party) => party))).toBe('b');
  expect(folderIn(filed((_, year) => year))).toBe('2024');
  expect(folderIn(filed((party, _, at) => party + at))).toBeUndefined();
  expect(
    folderIn(
      filed((party) => party),
      'b0',
      'b1',
    ),
  ).toBeUndefined();
});

test('taking one item away changes at most its own window and a neighbour', () => {
  const items = Array.from({ length: 300 }, (_, at) => ({
    id: `i${at}`,
    date: new Date(Date.UTC(2025, 0, 1 + at)).toISOString().slice(0, 10),
  }));
  const groups = (given) =>
    windowsOf(given, ({ date }) => date).map(({ members }) => members.map(({ id }) => id).join());
  const before = groups(items);
  expect(before.length).toBeGreaterThan(20);
  expect(
    before.filter((group) => !groups(items.toSpliced(40, 1)).includes(group)).length,
  ).toBeLessThanOrEqual(2);
});

test('no label fills more than half of a queue, and what is left out is counted', () => {
  const items = [...'aaaaaaaaabbc'].map((label, at) => ({
    id: `i${at}`,
    label,

    solution: [],
    heuristics: {},
  }));
  const dropped = [];
  const queues = dealQueues(items, (reason) => dropped.push(reason));
  expect(
    queues.map((queue) =>
      queue
        .map(({ label }) => label)
        .sort()
        .join(''),
    ),
  ).toEqual(['aaabbc']);
  expect(dropped).toHaveLength(6);
});

test('an earlier queue is kept only if all its items are still there', () => {
  const kept = new Map(
    [
      ['a', 'b'],
      ['c', 'd'],
    ].flatMap((queue) => queue.map((id) => [id, queue])),
  );
  const { queues, rest } = takeKeptQueues(
    [...'bace'].map((id) => ({ id })),
    kept,
  );
  expect({ queues, rest }).toEqual({
    queues: [[{ id: 'a' }, { id: 'b' }]],
    rest: [{ id: 'c' }, { id: 'e' }],
  });
});

test('a word search gives the one that shares the rarest word', () => {
  const earlier = ['oak gate repair', 'pine shelf repair', 'pine gate estimate', 'pine door repair'];
  const search = wordSearch(earlier, (text) => text.split(' '));
  expect(search.mostAlike(['oak', 'pine'])).toBe('oak gate repair');
});

test('a name may be cut after any word that names somebody', () => {
  expect(leadingWords('The Acorn, Birch & Co')).toEqual([
    'The Acorn',
    'The Acorn, Birch',
    'The Acorn, Birch & Co',
  ]);
});
