import { expect, test } from 'vitest';
import {
  findBankAccounts,
  withBankAccount,
} from '../../../../../src/domains/books/extract/revisions/bank-accounts.js';
import { revised } from './estate.js';
import { lines } from './support.js';

const AMOUNTS = [40, -12, 55, -7, -31, 18, -9, 64];
const day = (position: number, lag = 0) => `2025-03-${10 + position * 2 + lag}`;
const entry = (position: number, account: string, amount: number, against: string, rest = '') =>
  lines(`${day(position)} Quillby`, `  ${account}  ${amount}.00 EUR${rest}`, `  ${against}`);
const journal = (account: string, against = (amount, _at) => (amount > 0 ? 'income:dues' : 'expenses:ink')) =>
  AMOUNTS.map((amount, at) => entry(at, account, amount, against(amount, at))).join('\n');
const STATEMENT = `<OFX><STMTRS><CURDEF>EUR${AMOUNTS.map(
  (amount, at) => `<STMTTRN><DTPOSTED>${day(at, 1).replaceAll('-', '')}<TRNAMT>${amount}</STMTTRN>`,
).join('')}</STMTRS></OFX>`;
const banksIn = ({ records }) => [
  ...new Set(
    records.filter(({ accountClass }) => accountClass === 'bank').map(({ account }) => account.value),
  ),
];
const banks = async (book: string, others = {}) =>
  banksIn((await revised({ book, ...others }, findBankAccounts)).book);

test('the account that matches the statement is a bank account, whatever its name', async () => {
  const till = entry(0, 'assets:cash', 3, 'income:dues');
  for (const name of ['assets:fernhollow', 'club:sales desk']) {
    expect(await banks(till + journal(name))).toEqual(['assets:cash']);
    expect(await banks(till + journal(name), { statement: STATEMENT })).toEqual(['assets:cash', name]);
  }
});

test('an account that the same money only passes through is not', async () => {
  const book = journal('assets:transit') + journal('assets:fernhollow', () => 'assets:transit');
  expect(await banks(book, { statement: STATEMENT })).toEqual(['assets:fernhollow']);
});

test('with no statement, it is the account on one side of most entries, in any language', async () => {
  expect(await banks(journal('assets:fernhollow'))).toEqual(['assets:fernhollow']);
  const against = (amount, at) => `${amount > 0 ? 'tulot' : 'menot'}:k${at}`;
  expect(await banks(journal('varat:tili', against))).toEqual(['varat:tili']);
});

test('but not a control account, or a loan', async () => {
  expect(await banks(journal('k:400', (amount, at) => (amount > 0 ? 'k:100' : `k:6${at}`)))).toEqual([]);
  expect(await banks(journal('liabilities:loan'))).toEqual([]);
});

test('stated balances show a second one, which holds in the books of other years', async () => {
  const card = [1, 2, 3].map((at) =>
    entry(at, 'liabilities:marrow', -5, 'expenses:ink', ` = ${-5 * at} EUR`),
  );
  const books = await revised(
    { now: journal('assets:bank') + card.join(''), old: entry(0, 'liabilities:marrow', -2, 'expenses:ink') },
    findBankAccounts,
  );
  expect(banksIn(books.now)).toEqual(['assets:bank', 'liabilities:marrow']);
  expect(banksIn(books.old)).toEqual(['liabilities:marrow']);
});

test('a stated account is marked, and one that the book lacks gives nothing', async () => {
  const { book } = await revised({ book: entry(0, 'assets:Tin', 3, 'income:dues') }, () => []);
  expect(banksIn(withBankAccount(book, ' Assets:tin'))).toEqual(['assets:Tin']);
  expect(withBankAccount(book, 'assets:jar')).toBeUndefined();
});
