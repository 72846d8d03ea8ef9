import { groupBy, sum } from '../../../model/collections.js';
import { addDays } from '../../../model/dates.js';
import { NO_CURRENCY } from '../../../model/money.js';
import {
  amount,
  factFamily,
  flag,
  type Item,
  type MiningContext,
  Reference,
  RIVALLED,
  write,
} from '../../../tasks/items/index.js';
import { openBefore } from '../derive/open-items.js';
import { deriveLeft } from '../sources/debts.js';
import { hasPaperlessDebt, PAPERLESS } from '../sources/paperless-debts.js';
import {
  type AccountDebt,
  NEVER_FILLED,
  namesOn,
  partyAccounts,
  tiesOut,
} from '../sources/party-accounts.js';
import { type Balance, clearedBalances, statedBalances } from './who-owes-what/witnesses.js';

const SETTLED = 'settled';

export const whoOwesWhat = factFamily({
  id: 'who-owes-what',
  title: 'Who owes what',
  divides: 'party',
  needs:
    'invoices and bank lines with statements of account or dunning letters, or a ledger with clearing codes',
  *queues(context) {
    const accounts = partyAccounts(context);
    const stated = statedBalances(
      accounts.filter(({ ledger }) => !ledger),
      context,
    );
    const hasStatement = new Set(stated.map(({ account }) => account));
    const cleared = accounts.flatMap((account) =>
      hasStatement.has(account) ? [] : clearedBalances(account, context),
    );
    const statements = context.evidence.documentsOfKind('account_statement');
    for (const same of groupBy(
      [...stated, ...cleared],
      ({ day, account }) => `${day}/${account.kind}`,
    ).values()) {
      const { day = '', account } = same[0] ?? {};
      const hide = statements.filter(({ knownAt = day }) => knownAt <= day).map(({ id }) => id);
      const naming = account?.ledger
        ? "its row on the party's account, in the ledger that the queue gives"
        : 'its document, in any copy. A payment counts from its day on the bank statement, and a discount that was earned is not owed';
      yield {
        origin: 'observed',
        items: same.map((balance) => balanceItem(balance, context)),
        view: { before: addDays(day, 1), filledBefore: NEVER_FILLED, hide, show: [] },
        tools: ['set_balance'],
        queueSize: 7,
        hardestApart: true,
        flagReasons: { [SETTLED]: 'Nothing was open on the account that day.' },
        brief: ({ counted }) =>
          `The accountant wants the open items at the close of ${day} for ${counted('account')}.\n\n` +
          'List what is left of each invoice, due or not, as a positive amount, and each credit note that no payment ' +
          `has taken as a negative one. Name each by the id of ${naming}. Paid dates and clearing codes have been left ` +
          `blank. If nothing was open, flag the account as ${SETTLED}.`,
      };
    }
  },
});

function balanceItem({ account, day, open, ...balance }: Balance, { evidence, world }: MiningContext): Item {
  const next = addDays(day, 1);
  const known = account.debts.filter(({ knownAt }) => knownAt <= day);
  const currency = known[0]?.amount.currency ?? NO_CURRENCY;
  const followed = openBefore(account, next);
  const setting = (leftOf: (debt: AccountDebt) => number | undefined) => {
    const listed = known.flatMap((debt) => {
      const [left, invoice] = [leftOf(debt), new Reference(namesOn(debt, day, evidence))];
      return left ? [{ invoice, amount: amount(left, currency, deriveLeft(debt, next)) }] : [];
    });
    return listed.length > 0 ? write('set_balance', { open_items: listed }) : flag(SETTLED);
  };
  let cover = sum(account.payments.filter(({ date }) => date <= day).map((payment) => payment.amount.minor));
  const oldestFirst = ({ minor }: AccountDebt): number => {
    const covered = Math.min(cover, minor);
    cover -= covered;
    return minor - covered;
  };
  const isSole =
    followed &&
    known.filter(({ id }) => followed.has(id)).length === open.size &&
    [...open].every(([id, left]) => followed.get(id) === left);
  return {
    ...balance,
    facts: {
      [account.incoming ? 'customer' : 'supplier']: account.names[0],
      ...(account.ledger && { account: account.ledger.code, ledger: account.ledger.document }),
    },
    currency,
    party: account.party,
    answer: setting(({ id }) => open.get(id)),
    because: [tiesOut(account, open, day, next, world)],
    doubt:
      (!isSole && RIVALLED) ||
      (hasPaperlessDebt(account, { start: next, day, upTo: day }, evidence) && PAPERLESS) ||
      (known.some((debt) => debt.amount.currency !== currency) && 'its account is in more than one currency'),
    mistakes: { 'a paid invoice listed as open': setting(({ minor }) => minor) },
    baselines: {
      'the newest invoice is open': setting((debt) => (debt === known.at(-1) ? debt.minor : 0)),
      'a running balance, oldest first': setting(oldestFirst),
    },
  };
}
