import { describe, expect, it } from 'vitest';
import { inOrder } from '../../src/build/executors/in-order.js';
import { threadsAfterReading } from '../../src/build/executors/size.js';
import { Spool } from '../../src/workspace/spool.js';
import { scratch } from './estates.js';

const GB = 2 ** 30;

describe('the threads after reading', () => {
  it.each([
    ['a small folder stays on the caller', 8, 20, 64, 0],
    ['so does one job', 1, 5_000, 64, 0],
    ['the jobs bound them', 3, 5_000, 64, 3],
    ['the cores bound them', undefined, 5_000, 64, 6],
    ['memory bounds them', 8, 1_000_000, 64, 4],
    ['a large estate gets a heap of its own', 1, 200_000, 64, 1],
    ['even where memory is short', 8, 200_000, 4, 1],
  ])('%s', (_, jobs, documents, memory, threads) => {
    expect(threadsAfterReading(jobs, documents, { cores: 6, memory: memory * GB })).toBe(threads);
  });
});

it.each([0, 1, 20_000])('spools a list of %i in pieces, and gives it back whole', (length) => {
  const spool = Spool.open(scratch());
  const list = Array.from({ length }, (_, at) => [`thread ${at}`]);
  expect([...spool.getList(spool.putList(list))]).toEqual(list);
  spool.close();
});

it.each([
  [1, 9],
  [100, 2],
])('makes chunks of weight %i at most %i ahead, and keeps their order', async (weight, most) => {
  const [results, ahead]: [number[], number[]] = [[], []];
  function* chunks() {
    for (let at = 0; at < 30; at++) {
      ahead.push(at + 1 - results.length);
      yield { members: [at], weight };
    }
  }
  for await (const result of inOrder(chunks(), 1, async (members) => members)) results.push(result);
  expect(results).toEqual([...Array(30).keys()]);
  expect(Math.max(...ahead)).toBe(most);
});
