import { expect, it } from 'vitest';
import { firstMatch, parsePattern } from '../../../src/tasks/job-files/patterns.js';
import { evaluate } from '../../../verifiers/derivations/index.js';

it.each([
  ['a credit balance of {number}', ['showed a Credit\n  balance of: £1,234.50.'], '1234.5'],
  ['Saldo {number}', ['Miete 2.000,10\nSaldo 1.500'], '1500'],
  ['loss of {number}', ['a loss of (7.00) in all'], '-7'],
  ['Expenses ... Total {number}', ['Total\t5.00', 'Expenses', 'Subtotal\t6.00', 'TOTAL\t7.25'], '7.25'],
  ['{number} members', ['On 3 May, 14 members came'], '14'],
  ['held on the {date}', ['held on the 13th December 2017, as typed'], '2017-12-13'],
  ['due {date}', ['Sent 25/03/2024, due 04/05/2024'], '2024-05-04'],
  ['Cllr {text} took the chair', ['Cllr. A. Fiction took the Chair'], 'A. Fiction'],
  ['Venue {text}', ['Venue: Old Mill Hall\nTime: noon'], 'Old Mill Hall'],
  ['subtotal for 249L {number}', ['Sub-total for 249-L: 8.50'], '8.5'],
  ["Members' e-mail fee {number}", ['members email fee = 3'], '3'],
  ['lot 15 {number}', ['lot 1.5: 20'], undefined],
  ['paid {number} ... in full', ['paid 12.00 to the hall, in full'], '12'],
  ['paid {number} ... in full', ['paid 12.00 to the hall'], undefined],
  ['balance {number}', ['0\tclosing balance', '38\tdues'], undefined],
  ['due {date}', ['due 04/05/2024'], undefined],
])('reads "%s" in %j, with a quote that gives the same', (pattern, texts, expected) => {
  const segments = texts.map((text, at) => ({ id: String(at), document: 'paper', text, line: false }));
  const match = firstMatch(parsePattern(pattern), segments);
  const quoted = match && evaluate(match.quote, { text: (id) => texts[id] } as never);
  expect([match?.value, quoted]).toEqual([expected, expected]);
});
