import { describe, expect, test } from 'vitest';
import { followIncludes } from '../../../../../src/domains/books/extract/revisions/includes.js';
import { formatMoney } from '../../../../../src/model/money.js';
import { revised } from './estate.js';
import { lines, read } from './support.js';

const spend = (amount: string, day = '2025-03-04') =>
  lines(`${day} Quillby`, `    expenses:ink  ${amount}`, '    assets:bank', '');
const shown = ({ records }) =>
  records.map(
    ({ account, amount }) => `${account.value} ${formatMoney(amount.value)} ${amount.value.currency}`,
  );
const witnesses = (book) => book.of('posting').map(({ amount }) => amount.confirmedBy.join('+'));

describe('amounts', () => {
  test.each([
    ['', '-$1', '-1.00 USD'],
    ['', '$-1', '-1.00 USD'],
    ['', '- £ 1,250', '-1250.00 GBP'],
    ['', 'EUR 1 200,5', '1200.50 EUR'],
    ['', '¥1,200', '1200.00 XXX'],
    ['', '1.250 KWD', '1.250 KWD'],
    ['', '2.500 EUR', '2.50 EUR'],
    ['', '12 PEN', '12.00 PEN'],
    ['', '1.5E2 CHF', '150.00 CHF'],
    ['', '($4.50 * 3)', '13.50 USD'],
    ['', '(10 + 20) / 7 EUR', '4.29 EUR'],
    ['', '3 "green ink" @ $1.10', '3.30 USD'],
    ['', '-7 GBP @@ 8.12 EUR', '-8.12 EUR'],
    ['', '4 QQX {1,050.25 USD, 2024-01-02} @ 9 USD', '4201.00 USD'],
    ['', '10.33 USD @ 0.9123 EUR', '9.42 EUR'],
    ['commodity 1.000,00 EUR', '2.500 EUR', '2500.00 EUR'],
    ['commodity EUR\n  format 1,000.00 EUR', '2,500 EUR', '2500.00 EUR'],
    ['decimal-mark ,', '2,500 EUR', '2.50 EUR'],
    ['D 1.000,00 SEK', '2.500', '2500.00 SEK'],
  ])('%s: %s', async (directive, written, expected) => {
    expect(shown(await read(lines(directive, spend(written))))[0]).toBe(`expenses:ink ${expected}`);
  });

  test.each(['2,500 EUR', '3 hours', '$1.0.0', '$1.234', '(1 / 0) EUR', '4 QQX {}'])(
    '%s costs only its own entry',
    async (written) => {
      const book = await read(spend('$4') + spend(written, '2025-03-05') + spend('$6', '2025-03-06'));
      expect(book.show('posting', 'amount')).toEqual(['4.00', '-4.00', '6.00', '-6.00']);
      expect(book.warnings).toEqual([expect.stringContaining('2025-03-05 Quillby')]);
    },
  );

  test('hours that balance among themselves leave the money whole', async () => {
    const book = await read(spend('$4\n    leave:due  2 hours\n    leave:earned  -2 hours'));
    expect(book.show('posting', 'amount')).toEqual(['4.00', '-4.00']);
  });

  test('an exchange with no price balances, and confirms nothing', async () => {
    const book = await read(lines('2025-03-04 Bureau', '  assets:purse  90 EUR', '  assets:bank  -80 GBP'));
    expect(shown(book)).toEqual(['assets:purse 80.00 GBP', 'assets:bank -80.00 GBP']);
    expect(witnesses(book)).toEqual(['', '']);
  });
});

test('tabs, flags, codes, tags and every kind of date', async () => {
  const book = await read(
    lines(
      'Y 2024',
      '12/30=1/4\t! (88) Quillby | Ink',
      '\t* expenses:ink\t$5\t; project: fair',
      ';\texpenses:old\t$9',
      '\tassets:bank\t; date:2025-01-03',
      '2025.2.1 Card',
      '\texpenses:tea $2.00',
      '\t; Payee: Marrowgate',
      '\tassets:bank  ; [2/3]',
      '2/30 Nobody',
      '\texpenses:tea  $2',
      '\tassets:bank',
    ),
  );
  expect(book.show('posting', 'date', 'amount', 'party', 'reference', 'costCentre')).toEqual([
    '2024-12-30 | 5.00 | Quillby | 88 | fair',
    '2025-01-03 | -5.00 | Quillby | 88 | ',
    '2025-02-01 | 2.00 | Marrowgate |  | ',
    '2025-02-03 | -2.00 | Card |  | ',
  ]);
  expect(book.warnings).toEqual([expect.stringContaining('2/30 Nobody')]);
});

test('comments, forecasts, rules and virtual postings are not booked', async () => {
  const book = await read(
    lines(
      `comment drafts\n${spend('$1')}end comment`,
      `test\n${spend('$2')}end test`,
      '~ monthly\n  expenses:rent  $3\n  assets:bank',
      '= expenses:ink\n  (budget)  -1',
      'P 2025-01-01 EUR $1.10',
      '2025-03-04 Quillby\n  expenses:ink  $4\n  (budget:ink)  $-4\n  [pot:a]  $4\n  [pot:b]\n  assets:bank',
    ),
  );
  expect(shown(book)).toEqual(['expenses:ink 4.00 USD', 'assets:bank -4.00 USD']);
  expect(book.warnings).toEqual([]);
});

test('aliases, parents, a default account and declared types', async () => {
  const book = await read(
    lines(
      'account kitty  ; type: C',
      'account club:out\n  ; type: X',
      'account kitty:tin\n  alias tin',
      'alias /^club:exp(\\w+)/ = club:out:\\1',
      'bucket kitty',
      'apply account club',
      '2025-03-04 Quillby\n  expo  $4',
      'end apply account',
      '2025-03-05 Float\n  tin  $4\n  kitty',
    ),
  );
  expect(book.show('posting', 'account', 'accountClass')).toEqual([
    'club:out:o | expense',
    'kitty | bank',
    'kitty:tin | bank',
    'kitty | bank',
  ]);
});

describe('stated balances', () => {
  const entry = (day: number, comment: string, amount: string, onBank = '') =>
    lines(`2025/03/0${day}\tQuillby${comment}`, `\tCosts:Ink\t${amount}`, `\tFunds:Main\t${onBank}`);

  test('in comments confirm the entries that lead to them, and no others', async () => {
    const balances = ['; $90.00', '; $80.00', '; $75.00', '; balance: 65.00', '; $55.00'];
    const book = await read(balances.map((comment, day) => entry(day + 1, comment, '$10.00')).join('\n'));
    expect(witnesses(book).join()).toBe(',,balance,balance,,,balance,balance,balance,balance');
    expect(book.show('posting', 'balance').slice(0, 2)).toEqual(['', '90.00']);
    expect(book.warnings).toEqual([expect.stringMatching(/2025-03-03, which is out by 5\.00/)]);
  });

  test('a comment that repeats the amount is none', async () => {
    const book = await read([4, 7, 9].map((n) => entry(n, `; $${n}.00`, `$${n}.00`)).join('\n'));
    expect(witnesses(book).join('')).toBe('');
  });

  test('an assignment gives an amount, and only an assertion confirms one', async () => {
    const book = await read(
      entry(1, '', '', '= $50') + entry(2, '', '', '$-8 = $42') + entry(3, '', '', '= $40'),
    );
    expect(book.show('posting', 'amount').join()).toBe('-50.00,50.00,8.00,-8.00,2.00,-2.00');
    expect(witnesses(book).join()).toBe(',,balance,balance,,');
  });

  test('an assignment of a bare zero empties the account', async () => {
    const book = await read(entry(1, '', '$5') + entry(2, '', '', '= 0'));
    expect(shown(book).slice(2)).toEqual(['Costs:Ink -5.00 USD', 'Funds:Main 5.00 USD']);
  });

  test('an assignment after an unread entry is not guessed', async () => {
    const book = await read(entry(1, '', '$5') + entry(2, '', '$?') + entry(3, '', '', '= $40'));
    expect(book.show('posting', 'amount').join()).toBe('5.00,-5.00');
  });

  test("beancount's hold at the start of the day, over the accounts below, and fill a pad", async () => {
    const book = await read(
      lines(
        '2025-01-01 open Assets:Bank EUR',
        '2025-01-01 pad Assets:Bank Equity:Opening',
        '2025-01-02 * "Quillby" "Ink; blue" #fair ^inv-7\n  Expenses:Ink 4 EUR\n  Assets:Bank:Giro',
        '2025-01-02 balance Assets:Bank 100 EUR',
        '2025-01-03 balance Assets:Bank 96.00 EUR',
      ),
    );
    expect(book.show('posting', 'amount', 'text', 'reference')).toEqual([
      '100.00 |  | ',
      '-100.00 |  | ',
      '4.00 | Ink; blue | inv-7',
      '-4.00 | Ink; blue | inv-7',
    ]);
    expect(witnesses(book).join()).toBe(',,balance,balance');
  });
});

test('notes that quote an entry are no journal', async () => {
  const notes = Array.from({ length: 8 }, (_, step) => `Step ${step} is to type what the bank shows.`);
  expect((await read(lines(...notes, spend('$4')))).kind).toBeUndefined();
});

describe('include', () => {
  test("a child keeps to its parent's directives, and its own stay with it", async () => {
    const books = await revised(
      {
        'books (old)/main.journal': lines(
          'Y 2023',
          'include ../setup.inc',
          'include y/*.journal',
          'include y/a.journal',
        ),
        'setup.inc': lines('D 1.000,00 EUR', 'alias assets:bank = assets:giro'),
        'books (old)/y/a.journal': `alias expenses:ink = expenses:office\n${spend('1.200', '3/4')}`,
        'books (old)/y/b.journal': lines('3/5 Count', '  expenses:ink', '  assets:bank  = -1.250'),
      },
      followIncludes,
    );
    expect(Object.values(books).flatMap(shown)).toEqual([
      'expenses:office 1200.00 EUR',
      'assets:giro -1200.00 EUR',
      'expenses:ink 50.00 EUR',
      'assets:giro -50.00 EUR',
    ]);
    expect(books['books (old)/y/b.journal']).toMatchObject({
      kind: 'ledger',
      date: '2023-03-05',
      warnings: [],
    });
  });

  test('a cycle counts each entry once, and a path out of the estate is reported', async () => {
    const books = await revised(
      { a: `include b\ninclude ../c\n${spend('$1')}`, b: `!include a\n${spend('$2')}`, c: spend('$3') },
      followIncludes,
    );
    expect(Object.values(books).map(({ records }) => records.length)).toEqual([2, 2, 2]);
    expect(books.a.warnings).toEqual([expect.stringContaining('"../c"')]);
    expect(books.b.warnings).toEqual([]);
  });
});

test("keeps an entry whose narration runs over a line's end", async () => {
  const book = await read(
    lines('2025-03-04 * "Quillby" "Ink and', 'paper"', '  Expenses:Ink  4.00 EUR', '  Assets:Bank'),
  );
  expect(shown(book)).toEqual(['Expenses:Ink 4.00 EUR', 'Assets:Bank -4.00 EUR']);
});
