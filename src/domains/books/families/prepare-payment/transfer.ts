import type { Expectation, Rule } from '../../../../model/checks.js';
import { formatMoney, type Money } from '../../../../model/money.js';
import type { Call } from '../../../../model/task.js';
import type { World } from '../../../../runtime/world/world.js';
import { speaksOfDebit } from '../../solvers/small-print.js';
import type { Payment } from '../../sources/payments.js';
import { PAID_INVOICES, PAYMENTS } from '../../tools/pay.js';

export interface Transfer {
  item: string;
  /** The first spelling is the one that a solution writes. */
  payee: string[];
  /** Where the supplier's papers give none, the account is not graded. */
  iban?: string;
  amount: Money;
  /** Each with all the ids that name it. */
  invoices: string[][];
}

export function transferCalls({ item, payee, iban, amount, invoices }: Transfer): Call[] {
  const covered = invoices.flatMap((names) => names.slice(0, 1)).sort();
  const values = {
    payee: payee[0],
    ...(iban && { account: iban }),
    amount: formatMoney(amount),
    invoices: covered,
  };
  return [{ tool: 'pay', arguments: { item, ...values } }];
}

export function transferRules({ payee, iban, amount, invoices }: Transfer): Rule[] {
  const expected: Record<string, Expectation> = {
    payee: { match: 'name', anyOf: payee },
    amount: { match: 'exact', anyOf: [amount.minor] },
    ...(iban && { account: { match: 'text', anyOf: [iban] } }),
  };
  return [
    { type: 'fields', book: PAYMENTS, expected },
    {
      type: 'rows',
      book: PAID_INVOICES,
      expected: invoices.map((anyOf) => ({ invoice: { match: 'exact', anyOf } })),
    },
  ];
}

/** The bank shows that the supplier took the money itself. Its code for that may stand in a column of its own. */
export function wasCollected({ record, narrative }: Payment, world: World): boolean {
  const line = world.segment(record.row ?? '')?.text ?? narrative;
  return speaksOfDebit(line) || /(?:^|\s)(?:DD|DDR|D\/D)(?:\s|$)/.test(line);
}

export const PAYING_CONVENTIONS =
  'Take a discount that an invoice offers if the day of payment is within its time, rounded to the nearest minor unit. ' +
  'Send the money to the IBAN that the supplier gave us last, up to that day; leave the account out only if it never gave one.';
