import { groupBy, sum } from '../../../model/collections.js';
import { addDays, type IsoDate } from '../../../model/dates.js';
import { formatMoney, NO_CURRENCY } from '../../../model/money.js';
import type { Call } from '../../../model/task.js';
import {
  type Family,
  flagged,
  type MiningContext,
  type Wording,
  type WorkItem,
} from '../../../tasks/family.js';
import type { Allocation } from '../solvers/allocation.js';
import { hasPaperlessDebt, PAPERLESS } from '../sources/paperless-debts.js';
import { type AccountDebt, namesOn, partyAccounts } from '../sources/party-accounts.js';
import { OPEN_ITEMS } from '../tools/set-balance.js';
import { bookedBalances } from './who-owes-what/booked.js';
import { type Balance, clearedBalances, statedBalances } from './who-owes-what/witnesses.js';

/** Earlier than any book, so that no paid date, status or clearing code is shown. */
const NEVER_FILLED = '1900-01-01';
const SETTLED = 'settled';
const QUEUE_SIZE = 7;

export const whoOwesWhat: Family = {
  id: 'who-owes-what',
  title: 'Who owes what',
  needs:
    'invoices and bank lines with statements of account or dunning letters, or a ledger with clearing codes',
  *mine(context) {
    const accounts = partyAccounts(context);
    const onPaper = accounts.filter(({ ledger }) => !ledger);
    const stated = statedBalances(onPaper, context);
    const hasStatement = new Set(stated.map(({ account }) => account));
    const balances = [
      ...stated,
      ...onPaper.flatMap((account) => (hasStatement.has(account) ? [] : bookedBalances(account, context))),
      ...accounts.filter(({ ledger }) => ledger).flatMap((account) => clearedBalances(account, context)),
    ];
    const statements = context.evidence.documents.filter(({ kind }) => kind === 'account_statement');
    for (const same of groupBy(balances, ({ day, account }) => `${day}/${account.kind}`).values()) {
      const [first] = same;
      if (!first) continue;
      const { day, account } = first;
      const items = same.flatMap((balance) => balanceItem(balance, context) ?? []);
      const hide = statements.filter(({ knownAt = day }) => knownAt <= day).map(({ id }) => id);
      yield {
        origin: 'observed',
        items,
        view: { before: addDays(day, 1), filledBefore: NEVER_FILLED, hide, show: [] },
        tools: ['set_balance'],
        queueSize: QUEUE_SIZE,
        hardestApart: true,
        flagReasons: { [SETTLED]: 'Nothing was open on the account that day.' },
        bystander: items[0]?.evidence[0]?.source,
        brief: (wording) => brief(wording, account.ledger !== undefined, day),
      };
    }
  },
};

function balanceItem(balance: Balance, context: MiningContext): WorkItem | undefined {
  const { id, account, day, open } = balance;
  const known = account.debts.filter(({ knownAt }) => knownAt <= day);
  const followed = account.openBefore(addDays(day, 1));
  const answer = followed && known.filter((debt) => followed.has(debt.id));
  const agrees = (debts: AccountDebt[]): boolean =>
    debts.length === open.size && debts.every((debt) => followed?.get(debt.id) === open.get(debt.id));
  if (!context.witnessed(answer, agrees)) return undefined;

  if (hasPaperlessDebt(account, { start: addDays(day, 1), day, upTo: day }, context.evidence)) {
    context.drop(PAPERLESS);
    return undefined;
  }
  const currency = (answer[0] ?? known[0])?.amount.currency ?? NO_CURRENCY;
  if (known.some(({ amount }) => amount.currency !== currency)) {
    context.drop('its account is in more than one currency');
    return undefined;
  }
  const idsOf = (debt: AccountDebt): string[] => namesOn(debt, day, context.evidence);
  const setting = (amounts: Allocation): Call[] => {
    const listed = known
      .filter((debt) => amounts.get(debt.id))
      .map((debt) => ({
        invoice: idsOf(debt)[0],
        amount: formatMoney({ minor: amounts.get(debt.id) ?? 0, currency }),
      }));
    if (listed.length === 0) return flagged(id, SETTLED).solution;
    return [{ tool: 'set_balance', arguments: { item: id, open_items: listed } }];
  };
  const whole = (debts: readonly AccountDebt[]): Allocation =>
    new Map(debts.map((debt) => [debt.id, debt.minor]));
  const paid = sum(account.payments.filter(({ date }) => date <= day).map(({ amount }) => amount.minor));
  const lump: Allocation = new Map([[answer.at(-1)?.id ?? '', sum(open.values())]]);
  const item: WorkItem = {
    id,
    facts: {
      [account.incoming ? 'customer' : 'supplier']: account.names[0],
      ...(account.ledger && { account: account.ledger.code, ledger: account.ledger.document }),
    },
    currency,
    subjects: balance.subjects,
    case: balance.case,
    party: account.party,
    rules: [
      {
        type: 'sums',
        book: OPEN_ITEMS,
        by: 'invoice',
        expected: answer.map((debt) => ({
          key: { match: 'exact', anyOf: idsOf(debt) },
          amount: open.get(debt.id) ?? 0,
        })),
      },
    ],
    solution: setting(open),
    mistakes: answer.length > 1 ? { 'the right balance on one invoice': setting(lump) } : {},
    heuristics: {
      'all invoices are open': setting(whole(known)),
      'the newest invoice is open': setting(whole(known.slice(-1))),
      'a running balance, oldest first': setting(oldestFirst(known, paid)),
    },
    evidence: answer.map((debt) => ({ source: idsOf(debt)[0] ?? '', quotes: [] })),
    concealed: balance.statement ? [balance.statement] : [],
  };
  if (open.size > 0) return item;
  const evidence = known.slice(-1).map((debt) => ({ source: idsOf(debt)[0] ?? '', quotes: [] }));
  const mistakes = { 'a paid invoice listed as open': setting(whole(known.slice(-1))) };
  return { ...item, ...flagged(id, SETTLED), evidence, mistakes };
}

/** What is left if all payments and credits go to the oldest invoices. */
function oldestFirst(debts: readonly AccountDebt[], paid: number): Allocation {
  let cover = paid - sum(debts.map(({ minor }) => Math.min(0, minor)));
  const left: Allocation = new Map();
  for (const { id, minor } of debts.filter((debt) => debt.minor > 0)) {
    const covered = Math.min(cover, minor);
    cover -= covered;
    left.set(id, minor - covered);
  }
  return left;
}

function brief(wording: Wording, fromLedger: boolean, day: IsoDate): string {
  const accounts = wording.counted('account');
  const opening = wording.oneOf(
    `I need to know where we stood with each of these parties at the close of ${day}. The queue has ${accounts}.`,
    `The accountant wants the open items at ${day} for ${accounts}. Please work them out from the records.`,
    `Before we send or agree any statement, please list what was still open on ${accounts} at the end of ${day}.`,
  );
  const naming = fromLedger
    ? "Name each by the id of its row on the party's account, in the ledger that the queue gives."
    : "Name each by its document's id; any copy will do. An invoice that was paid in time, less the discount that it offers, is settled. " +
      'A payment counts from its day on the bank statement.';
  return (
    `${opening}\n\nFor each party, list every invoice that is not fully paid, due or not, with what is left of it as a ` +
    'positive amount, whichever of us owes it. A credit note stays open as an item of its own, with a negative amount, ' +
    `until a payment takes it. ${naming} Paid dates and clearing codes have been left blank, so go by the payments. ` +
    `If nothing was open, flag the account as ${SETTLED}.`
  );
}
