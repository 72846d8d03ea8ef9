import { compareText, obtained, unique } from '../../../model/collections.js';
import type { IsoDate } from '../../../model/dates.js';
import { searchTerms } from '../../../runtime/world/search-terms.js';
import type { Evidence } from '../../../tasks/evidence.js';
import type { MiningContext } from '../../../tasks/family.js';
import { ownWords } from '../../../text/quoted-mail.js';
import { namesParty } from '../derive/allocation.js';
import { ibansIn } from '../derive/small-print.js';
import { namesOn, type PartyAccount } from './party-accounts.js';

/** A paper or message in which a supplier gives its account. */
export interface AccountNotice {
  iban: string;
  document: string;
  date: IsoDate;
}

export function senderOf(document: string, evidence: Evidence): string | undefined {
  const record = evidence.recordsIn(document)[0]?.record;
  return record?.type === 'message' ? record.from?.value : undefined;
}

/** For any supplier, the times that it gave an IBAN, oldest first. */
export function bankDetails({ evidence, world }: MiningContext): (account: PartyAccount) => AccountNotice[] {
  const noticesIn = (document: string, date: IsoDate | undefined): AccountNotice[] => {
    const [iban, other] = ibansIn(ownWords(world.textOf(document)));
    return iban && !other && date ? [{ iban, document, date }] : [];
  };
  const notices = unique(world.hitsFor(searchTerms('iban')).map(({ document }) => document))
    .filter((document) => evidence.document(document)?.kind === 'mail')
    .flatMap((document) => noticesIn(document, evidence.document(document)?.knownAt));
  const known = new Map<PartyAccount, AccountNotice[]>();
  const gather = ({ debts, names }: PartyAccount): AccountNotice[] =>
    [
      ...debts.flatMap((debt) => noticesIn(namesOn(debt, debt.knownAt, evidence)[0] ?? '', debt.knownAt)),
      ...notices.filter(({ document }) => namesParty(senderOf(document, evidence) ?? '', names)),
    ].sort((a, b) => compareText(a.date, b.date));
  return (account) => obtained(known, account, () => (account.ledger ? [] : gather(account)));
}

/** The account that a supplier gave last. A change that only one document tells of is `unconfirmed`. */
export function accountOn(
  notices: readonly AccountNotice[],
  day: IsoDate,
): AccountNotice | 'unconfirmed' | undefined {
  const earlier = notices.filter(({ date }) => date <= day);
  const last = earlier.at(-1);
  const same = earlier.filter(({ iban }) => iban === last?.iban);
  const contested = earlier.some(({ iban, date }) => date === last?.date && iban !== last.iban);
  return contested || (same.length === 1 && earlier.length > 1) ? 'unconfirmed' : last;
}
