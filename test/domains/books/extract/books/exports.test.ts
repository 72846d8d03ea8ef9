import { describe, expect, it } from 'vitest';
import { lines, read } from './support.js';

describe('Unix times', () => {
  it.each([
    ['timestamp', ''],
    ['Time', '000'],
    ['paidAt', '.25'],
    ['created', ''],
  ])('are dates under "%s"', async (heading, tail) => {
    const book = await read(
      lines(
        `${heading},Payee,Amount`,
        `1741089600${tail},Oakum Rope,12.50`,
        `1741219199${tail},Brindle Tools,80.10`,
        `1741392000${tail},Hall Trust,37.00`,
      ),
    );
    expect(book.show('list_row', 'date', 'amount')).toEqual([
      '2025-03-04 | 12.50',
      '2025-03-05 | 80.10',
      '2025-03-08 | 37.00',
    ]);
    expect(book.warnings.join()).toContain('UTC');
  });

  it('are dates in JSON', async () => {
    const rows = [-12.5, 80.15, -37.25].map((amount, at) => ({
      ts: 1741089600 + at * 86400,
      memo: `Stall ${at}`,
      amount,
    }));
    expect((await read(JSON.stringify(rows))).show('bank_line', 'date')).toEqual([
      '2025-03-04',
      '2025-03-05',
      '2025-03-06',
    ]);
  });

  it('are not seen in ids of ten digits', async () => {
    const book = await read(
      lines('Payment ID,Payee,Amount', '1741089600,Oakum Rope,12.50', '1741219199,Hall Trust,37.00'),
    );
    expect(book.records).toEqual([]);
  });
});

describe('QIF', () => {
  const qif = `!Account|NClub current|TBank|^|!Type:Bank|D3/ 4'25|T-1,212.50|N104|PAnn Example|MHall hire|LRent|^|D3/18'25|T80.00|PBo Sample|LDues|^|D3/19' 5|U-30.00|T-30.00|POakum Rope|SRope|$-10.00|SPaint|$-20.00|^|!Type:Memorized|KP|T-5.00|PCy Specimen|^`;

  it.each(['\n', '\r\n'])('gives a line for each transaction', async (end) => {
    const book = await read(qif.replaceAll('|', end));
    expect(book.show('bank_line', 'date', 'amount', 'party', 'category')).toEqual([
      '2025-03-04 | -1212.50 | Ann Example | Rent',
      '2025-03-18 | 80.00 | Bo Sample | Dues',
      '2005-03-19 | -30.00 | Oakum Rope | ',
    ]);
  });

  it('keeps splits and other sections, with each name apart from its code', async () => {
    const { text } = await read(qif.replaceAll('|', '\n'));
    expect(text).toContain('S: Paint; $: -20.00');
    expect(text).toContain('P: Cy Specimen');
  });

  it('says so where day and month cannot be told apart', async () => {
    const book = await read(lines('!Type:Cash', 'D03/04/2025', 'T-4.00', 'POakum Rope', '^'));
    expect(book.of('bank_line')).toEqual([]);
    expect(book.warnings.join()).toContain('day first or month first');
  });
});

describe('tokens', () => {
  it('takes the value in a currency, and not the quantity', async () => {
    const book = await read(
      lines(
        'Date,Type,Sender,Amount,Asset,EUR Amount',
        '2025-03-04,IN,Oakum Rope,50,WREN,3.917397',
        '2025-03-05,IN,Hall Trust,300,WREN,23.504387',
      ),
    );
    expect(book.show('bank_line', 'amount')).toEqual(['3.92', '23.50']);
  });

  it('takes no payments from a list of holdings', async () => {
    const book = await read(
      lines(
        'Timestamp,Name,Amount,Symbol',
        '2025-03-04,Main vault,507.970729,WREN',
        '2025-03-04,Side vault,12,QUIL',
      ),
    );
    expect(book.records).toEqual([]);
  });
});

it.each([
  ['Expense type', ['INVOICE', 'CHARGE', 'RECEIPT'], false],
  ['Category', ['Paid', 'Pending', 'On hold'], false],
  ['Zone', ['Lisbon', 'Kenya', 'Oslo'], false],
  ['Branch', ['Netherby', 'Overby', 'Asterby'], false],
  ['Category', ['Lisbon', 'Kenya', 'Oslo'], true],
  ['Zone', ['Paint', 'Rent', 'Travel'], true],
])('under "%s", whether %j are categories is %s', async (heading, values, isCoded) => {
  const rows = Array.from(
    { length: 9 },
    (_, at) => `2025-03-0${at + 1},Firm ${'ABCDEFGHI'[at]} Ltd,${at + 11}.50,${values[at % 3]}`,
  );
  const book = await read(lines(`Date,Supplier,Amount,${heading}`, ...rows));
  expect(book.show('list_row', 'category').slice(0, 3)).toEqual(isCoded ? values : ['', '', '']);
});

it('keeps a list of payments a list beside an undated summary of income', async () => {
  const book = await read(
    lines(
      '## Income',
      '| Heading | Sum |\n| --- | --- |\n| Dues | $90.00 |\n| Bar | $12.00 |\n',
      '## Expenses',
      '| Date | Payee | Cost |\n| --- | --- | --- |',
      '| 2025-03-04 | Oakum Rope | $12.50 |\n| 2025-03-05 | Hall Trust | $37.00 |\n| 2025-03-06 | Brindle Tools | $8.00 |',
    ),
  );
  expect(book.show('list_row', 'amount')).toEqual(['12.50', '37.00', '8.00']);
});

it('ends a list of payments at a bullet of the list around it', async () => {
  const book = await read(
    lines(
      '# Minutes of 4 March 2025\n',
      '- Payments made:',
      '    - Hall Trust, hire  £37.50',
      '    - Oakum Rope, twine  £12.00',
      '- Cash in the tin: £80.00',
    ),
  );
  expect(book.show('list_row', 'amount')).toEqual(['37.50', '12.00']);
});

it('reads a month of one line beside a fuller month, but no lone line under another heading', async () => {
  const book = await read(
    lines(
      '# 2024 expenses\n\n## March',
      '- 2024-03-01 Oakum Rope: $12.50\n- 2024-03-14 Hall Trust: $37.00\n- 2024-03-19 Brindle: $8.25\n',
      '## April\n- 2024-04-02 Oakum Rope: $5.00\n',
      '## Ideas\n- 2024-06-01 Summer fair: $90.00',
    ),
  );
  expect(book.show('bank_line', 'amount')).toEqual(['-12.50', '-37.00', '-8.25', '-5.00']);
});

it('takes the payee from after "to" where the amount comes first', async () => {
  const book = await read(
    lines(
      '# Minutes of 4 March 2025\n',
      '## Bills paid',
      '* $85.00 to Oakum Rope for twine',
      '* $42.10 to Ann Example',
    ),
  );
  expect(book.show('list_row', 'party')).toEqual(['Oakum Rope', 'Ann Example']);
});
