import { groupBy, sum, unique } from '../../../../model/collections.js';
import type { IsoDate } from '../../../../model/dates.js';
import { derivedId } from '../../../../model/ids.js';
import { type Evidence, type EvidenceDocument, sourceOf } from '../../../../tasks/evidence.js';
import type { MiningContext } from '../../../../tasks/family.js';
import { sumsIn } from '../../../../text/amounts.js';
import { foldWords } from '../../../../text/folding.js';
import { nameWords } from '../../../../text/legal-forms.js';
import type { Allocation } from '../../derive/allocation.js';
import { isOnPartyAccount, leftOf } from '../../sources/debts.js';
import { isPosting } from '../../sources/evidence.js';
import { monthOf } from '../../sources/ledgers.js';
import type { AccountDebt, PartyAccount } from '../../sources/party-accounts.js';

/** What people recorded as open on an account at the end of a day. */
export interface Balance {
  id: string;
  account: PartyAccount;
  day: IsoDate;
  open: Allocation;
  subjects: string[];
  case?: string;
  /** The document that says so, if it is not the ledger. */
  concealed?: string[];
}

const joined = (words: readonly string[]): string => ` ${words.join(' ')} `;

/** From statements of account and dunning letters whose lines tie to our papers and to their own total. */
export function statedBalances(accounts: readonly PartyAccount[], context: MiningContext): Balance[] {
  const { evidence, world, drop } = context;
  const byFirstWord = groupBy(accounts, ({ names }) => nameWords(names[0])[0]);
  const read = (document: EvidenceDocument, day: IsoDate): Balance[] => {
    const text = world.textOf(document.id);
    const words = foldWords(text).filter((word) => word !== 'and');
    const tied = [...new Set(words)]
      .flatMap((word) => byFirstWord.get(word) ?? [])
      .filter(({ names }) => names.some((name) => joined(words).includes(joined(nameWords(name)))))
      .map((account) => ({ account, open: listedIn(text, account, day) }))
      .filter(({ open }) => open.size > 0 && sumsIn(text).includes(Math.abs(sum(open.values()))));
    const id = derivedId('item', 'balance', document.id);
    if (tied.length === 1)
      return tied.map((found) => ({
        ...found,
        id,
        day,
        concealed: [document.id],
        subjects: [document.id],
        case: document.case,
      }));
    drop("the statement's lines do not tie to one party's invoices");
    return [];
  };
  return evidence.documents
    .filter(({ id, kind }) => kind === 'account_statement' && evidence.copiesOf(id)[0] === id)
    .flatMap((document) =>
      document.knownAt && context.mayAsk(document) ? read(document, document.knownAt) : [],
    );
}

/** Each line that quotes a paper's number ends in what is left of it, or else in a running balance. */
function listedIn(text: string, { debts }: PartyAccount, day: IsoDate): Allocation {
  const open: Allocation = new Map();
  for (const line of text.split('\n')) {
    const words = joined(foldWords(line));
    const [debt, rival] = debts.filter(
      ({ number, date }) => number && date <= day && words.includes(joined(foldWords(number))),
    );
    const [last, previous] = sumsIn(line).toReversed();
    if (!debt || rival || !last) continue;
    const sign = Math.sign(debt.minor);
    const runs =
      previous !== undefined && open.size > 0 && last === Math.abs(sum(open.values()) + sign * previous);
    open.set(debt.id, sign * (runs ? previous : last));
  }
  return open;
}

/** From a ledger's clearing: what was open at a month's end is what people cleared after it. */
export function clearedBalances(account: PartyAccount, context: MiningContext): Balance[] {
  const { evidence } = context;
  const clearedOn = new Map(account.debts.map((debt) => [debt, clearingOf(debt, account, evidence)]));
  if (![...clearedOn.values()].some(Boolean)) return [];
  const asked = new Set<AccountDebt>();
  const moved = account.debts.flatMap((debt) => [debt.knownAt, clearedOn.get(debt) ?? debt.knownAt]);
  return unique(moved.map((day) => monthOf(day).last))
    .sort()
    .flatMap((day): Balance[] => {
      const open = account.debts.filter((debt) => debt.knownAt <= day && (clearedOn.get(debt) ?? '9') > day);
      // An account that was settled during the month is asked about through what was cleared then.
      const about =
        open.length > 0
          ? open
          : account.debts.filter((debt) => clearedOn.get(debt)?.startsWith(day.slice(0, 7)));
      const records = about.flatMap(({ id }) => evidence.record(id) ?? []);
      // An account with no payment yet is not asked about, since its balance is just the sum of its invoices.
      const hasPaid = account.payments.some(({ date }) => date <= day);
      if (about.length === 0 || !hasPaid || !records.every((record) => context.mayAsk(record))) return [];
      const isRepeated = open.some((debt) => asked.has(debt));
      if (isRepeated || open.some((debt) => !clearedOn.get(debt))) {
        context.drop(
          isRepeated
            ? 'one of its invoices is already in another task'
            : 'part of the account was never cleared',
        );
        return [];
      }
      for (const debt of open) asked.add(debt);
      const left = open.map(
        (debt) => [debt.id, account.ledger ? leftOf(debt, ({ date }) => date <= day) : debt.minor] as const,
      );
      const id = derivedId('item', 'balance', ...about.map((debt) => debt.id), day);
      return [
        { id, account, day, open: new Map(left), subjects: records.map(sourceOf), case: records[0]?.case },
      ];
    });
}

/** The day on which people cleared a debt in full: on its own line of a ledger, or on the one that books its paper. */
function clearingOf(debt: AccountDebt, { ledger }: PartyAccount, evidence: Evidence): IsoDate | undefined {
  if (ledger) {
    const isCleared = leftOf(debt, ({ link }) => link.basis === 'clearing') === 0;
    return isCleared
      ? debt.settlements
          .map(({ date }) => date)
          .sort()
          .at(-1)
      : undefined;
  }
  return evidence
    .linksTo(debt.id, 'books')
    .flatMap(({ from, sure }) => (sure && evidence.record(from)) || [])
    .filter(isPosting)
    .find(isOnPartyAccount)?.record.clearedOn?.value;
}
