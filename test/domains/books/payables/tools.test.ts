import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { openWorld } from '../../../../src/pack/world/open.js';
import { startEpisode } from '../../../../src/runtime/episode.js';
import { smallHalf } from '../../../support/small-world.js';

const { directory, task, key } = smallHalf();
const world = openWorld(join(directory, 'world.sqlite'));
const start = (...tools) => startEpisode(world, { ...task, tools: [...task.tools, ...tools] }, key);
afterAll(() => {
  world.close();
  rmSync(directory, { recursive: true });
});

const item = 'pay1';
const transfer = { item, payee: 'Acorn Fictions', amount: 10 };

test('where invoices are approved, the bank takes one only while its approval and posting stand', () => {
  const episode = start('approve', 'pay');
  expect(episode.call('pay', transfer).error).toMatch(/approved/);
  const { write } = episode.call('approve', { item }).result;
  expect(episode.call('pay', transfer).error).toMatch(/posted/);
  episode.call('post_journal', {
    item,
    lines: [
      { account: '5000', debit: 10 },
      { account: '2100', credit: 10 },
    ],
  });
  expect(episode.call('pay', transfer)).toHaveProperty('result');
  expect(episode.call('pay', { ...transfer, item: 'pay2' }).error).toMatch(/approved/);
  episode.call('undo', { write });
  expect(episode.call('pay', transfer).error).toMatch(/approved/);
});

test('an invoice and a balance come back with their totals', () => {
  const episode = start('create_invoice', 'set_balance');
  const invoice = {
    item,
    customer: 'Acorn',
    lines: [{ quantity: 7.5, price: '40.10' }],
    tax: 60,
    due: '2025-04-01',
  };
  expect(episode.call('create_invoice', invoice).result.total).toBe('360.75');
  const open_items = [
    { invoice: 'inv1', amount: 10 },
    { invoice: 'inv2', amount: '-2.5' },
  ];
  expect(episode.call('set_balance', { item, open_items }).result.balance).toBe('7.50');
});

test.each([
  ['pay', { ...transfer, amount: -10 }, /more than zero/],
  ['pay', { ...transfer, invoices: ['secret'] }, /No document/],
  ['dispute', { item, line: 0, reason: 'price', amount: 1 }, /line/],
  ['dispute', { item, line: '2', reason: 'price', amount: '1.234' }, /not an amount/],
  ['set_balance', { item, open_items: [{ invoice: 'later', amount: 1 }] }, /No document/],
  [
    'create_invoice',
    { item, customer: 'A', lines: [{ quantity: '1,5', price: 1 }], tax: 0, due: '2025-04-01' },
    /not a quantity/,
  ],
  [
    'create_invoice',
    { item, customer: 'A', lines: [{ quantity: 1, price: 1 }], tax: 0, due: '01/04/2025' },
    /not a date/,
  ],
])('%s refuses %j', (tool, args, message) => {
  const episode = start(tool);
  expect(episode.call(tool, args).error).toMatch(message);
  expect(episode.writes()).toEqual([]);
});
