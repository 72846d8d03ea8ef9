import { expect, it } from 'vitest';
import { printed, read } from './build.js';

const ITEMS =
  'Date          Type       Reference    Outstanding\n05/02/2025    Invoice    A-17              120.00';

it.each([
  ['Statement of Account\nStatement date    31/03/2025', 'Total outstanding    120.00'],
  ['Payment Reminder\nDate: 31 March 2025', 'The invoice is overdue.'],
  ['Statement\nBalance as at 2025-03-31', 'Total due    120.00'],
])('dates %j by its own day', (head, foot) => {
  expect(read(printed(`Pellow Print\n${head}\n\n${ITEMS}\n\n${foot}`))).toMatchObject({
    kind: 'account_statement',
    date: '2025-03-31',
  });
});

it('does not take a bank statement for one, whatever its narratives say', () => {
  const page = `Statement\nDate: 31 March 2025\nOpening balance    10.00\n\n05/03/2025    Overdue invoice A-17    120.00\nClosing balance    130.00`;
  expect(read(printed(page)).kind).not.toBe('account_statement');
});
