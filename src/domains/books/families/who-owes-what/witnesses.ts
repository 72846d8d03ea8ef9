import { groupBy, sum } from '../../../../model/collections.js';
import type { IsoDate } from '../../../../model/dates.js';
import { derivedId } from '../../../../model/ids.js';
import type { EvidenceDocument } from '../../../../tasks/evidence.js';
import type { MiningContext } from '../../../../tasks/family.js';
import { sumsIn } from '../../../../text/amounts.js';
import { foldWords } from '../../../../text/folding.js';
import { nameWords } from '../../../../text/legal-forms.js';
import type { Allocation } from '../../solvers/allocation.js';
import { monthOf } from '../../sources/ledgers.js';
import type { PartyAccount } from '../../sources/party-accounts.js';
import { leftOf } from '../../sources/payments.js';

/** What people recorded as open on an account at the end of a day. */
export interface Balance {
  id: string;
  account: PartyAccount;
  day: IsoDate;
  open: Allocation;
  subjects: string[];
  case?: string;
  /** The document that says so, if it is not the ledger. */
  statement?: string;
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
        statement: document.id,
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

/** From a ledger's clearing codes: what was open at a month's end is what people cleared after it. */
export function clearedBalances(account: PartyAccount, context: MiningContext): Balance[] {
  const asked = new Set<string>();
  const days = new Set(account.debts.map(({ knownAt }) => monthOf(knownAt).last));
  return [...days].sort().flatMap((day): Balance[] => {
    const open = account.debts
      .filter(({ knownAt }) => knownAt <= day)
      .map((debt) => ({ debt, left: leftOf(debt, ({ date }) => date <= day) }))
      .filter(({ left }) => left !== 0);
    const records = open.flatMap(({ debt }) => context.evidence.record(debt.id) ?? []);
    const earlier = account.payments.filter(({ date }) => date <= day);
    // An account with no payment yet is not asked about, since its balance is just the sum of its invoices.
    if (open.length === 0 || earlier.length === 0 || !records.every((record) => context.mayAsk(record)))
      return [];
    const cleared =
      open.every(({ debt }) => leftOf(debt, ({ link }) => link.basis === 'clearing') === 0) &&
      earlier.every(
        ({ links }) => links.length > 0 && links.every(({ basis, sure }) => sure && basis === 'clearing'),
      );
    if (!cleared || open.some(({ debt }) => asked.has(debt.id))) {
      context.drop(
        cleared ? 'one of its invoices is already in another task' : 'part of the account was never cleared',
      );
      return [];
    }
    for (const { debt } of open) asked.add(debt.id);
    return [
      {
        id: derivedId('item', 'balance', ...open.map(({ debt }) => debt.id), day),
        account,
        day,
        open: new Map(open.map(({ debt, left }) => [debt.id, left])),
        subjects: records.flatMap(({ row }) => row ?? []),
        case: records[0]?.case,
      },
    ];
  });
}
