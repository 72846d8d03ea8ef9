import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { DOMAINS } from '../../src/domains/index.js';
import { link, toLinkInput, withStore } from '../../src/link/index.js';
import { addDays } from '../../src/model/dates.js';
import { scratch } from '../build/folders.js';
import { bank, KEY, ledger, mail, paper, US } from './builders.js';

// There are more rows and links than the store's cache and a list's piece hold.
const sales = Array.from({ length: 600 }, (_, n) => ({
  number: `INV-${1000 + n}`,
  party: ['Acme Ltd', 'Zenith plc', 'Northwind Trading'][n % 3],
  day: addDays('2024-01-01', n >> 1),
  total: 100 + n,
}));
const receipts = sales.map(({ number, party, day, total }) => [addDays(day, 9), total, `${party} ${number}`]);
const inputs = [
  ...sales.map(({ number, party, day, total }) => paper(number, party, day, total)),
  bank(receipts.slice(0, 400), 'first'),
  bank(receipts.slice(300), 'second'),
  ledger(sales.map(({ number, party, day, total }) => [day, party, number, total, 'income'])),
  mail('note'),
].map(toLinkInput);

it('links the same whether the records are in memory, on disk or partly both', () => {
  const [held, ...others] = [2 ** 30, 500_000, 0].map((heldBytes) =>
    link(inputs, { organisation: [US], key: KEY, folder: scratch(), heldBytes }, DOMAINS),
  );
  expect(held.links.filter(({ type, sure }) => type === 'pays' && sure)).toHaveLength(600);
  expect(held.links.filter(({ type, sure }) => type === 'books' && sure)).toHaveLength(1200);
  expect(held.cases).toHaveLength(601);
  for (const other of others) expect(JSON.stringify(other)).toBe(JSON.stringify(held));
});

it('keeps its file from other users, and deletes it', () => {
  const folder = scratch();
  const modes = () => readdirSync(folder).map((name) => statSync(join(folder, name)).mode & 0o777);
  expect(withStore(inputs, DOMAINS, { folder, heldBytes: 0 }, modes)).toEqual([0o600]);
  expect(modes()).toEqual([]);
});
