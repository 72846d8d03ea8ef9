import type { Call } from '../../../../model/task.js';
import type { World } from '../../../../runtime/world/world.js';
import { cited, Fact, Quoter, Reference, write } from '../../../../tasks/items/index.js';
import { debitWords } from '../../derive/small-print.js';
import type { AccountNotice } from '../../sources/bank-details.js';
import type { PartyAccount } from '../../sources/party-accounts.js';
import type { Payment } from '../../sources/payments.js';

export const PAYING = "Take any discount that we may. Give the supplier's IBAN, unless it never gave one.";

/** Where the supplier's papers give no account, none is graded. Each invoice comes with all the ids that name it. */
export function transfer(
  supplier: PartyAccount,
  account: Fact | undefined,
  amount: Fact,
  invoices: string[][],
): Call[] {
  const payee = new Reference(supplier.names, 'name');
  return write('pay', { payee, account, amount, invoices: invoices.map((names) => new Reference(names)) });
}

export function ibanOf(notice: AccountNotice | undefined, world: World): Fact | undefined {
  // It may be printed in groups, and the way of matching names ignores their spaces.
  const quote = notice && Quoter.of(notice.document, world).words([...notice.iban].join(' '));
  return notice && new Fact(notice.iban, quote, { match: 'name', anyOf: [notice.iban] });
}

/** The words by which a paper says that its supplier takes the money itself. */
export function collects(document: string, world: World): Fact | undefined {
  const words = debitWords(world.textOf(document));
  return words === undefined ? undefined : cited(Quoter.of(document, world).words(words));
}

/** The bank shows that the supplier took the money itself. Its code for that may stand in a column of its own. */
export function wasCollected({ record, narrative }: Payment, world: World): boolean {
  const line = world.segment(record.row ?? '')?.text ?? narrative;
  return debitWords(line) !== undefined || /(?:^|\s)(?:DD|DDR|D\/D)(?:\s|$)/.test(line);
}
