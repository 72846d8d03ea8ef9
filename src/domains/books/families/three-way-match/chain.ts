import { compareText, sum, unique } from '../../../../model/collections.js';
import { earliest } from '../../../../model/dates.js';
import { searchTerms } from '../../../../runtime/world/search-terms.js';
import type { MiningContext } from '../../../../tasks/family.js';
import { namesParty } from '../../derive/allocation.js';
import { discountOn } from '../../derive/open-items.js';
import { type Excess, type OrderFile, sameGoods, termsOf } from '../../derive/order-match.js';
import { senderOf } from '../../sources/bank-details.js';
import { leftOf } from '../../sources/debts.js';
import { isPaper, type Paper } from '../../sources/evidence.js';
import { orderChain, papersAt } from '../../sources/order-chains.js';
import { type AccountDebt, type PartyAccount, partyAccounts } from '../../sources/party-accounts.js';

/** A supplier's invoice, with what came before it. */
export interface Purchase {
  /** Its document. */
  id: string;
  paper: Paper;
  debt: AccountDebt;
  supplier: PartyAccount;
  file?: OrderFile;
  /** The documents of the file. */
  shown: string[];
  /** Mail from the first delivery on, which may complain of it, and the credit notes. */
  hidden: string[];
  credits: Paper[];
}

export function purchases(context: MiningContext): Purchase[] {
  return partyAccounts(context)
    .filter(({ incoming, ledger }) => !incoming && !ledger)
    .flatMap((supplier) =>
      supplier.debts.flatMap((debt) => {
        const paper = context.evidence.record(debt.id);
        const alone = paper && context.evidence.recordsIn(paper.document).length === 1;
        if (!alone || !isPaper(paper) || paper.record.type !== 'invoice') return [];
        const credits = papersAt(context.evidence.linksTo(debt.id, 'credits'), 'from', context.evidence);
        const { file, shown = [], hidden = [] } = orderFile(paper, debt, supplier, context) ?? {};
        const later = [...hidden, ...credits.flatMap(({ document }) => context.evidence.copiesOf(document))];
        return [{ id: paper.document, paper, debt, supplier, file, shown, hidden: later, credits }];
      }),
    );
}

/** Only for an order whose goods had begun to arrive. */
function orderFile(
  invoice: Paper,
  { knownAt }: AccountDebt,
  supplier: PartyAccount,
  { evidence, world }: MiningContext,
): Pick<Purchase, 'file' | 'shown' | 'hidden'> | undefined {
  const chain = orderChain(invoice, knownAt, evidence);
  const arrived = earliest(chain?.deliveries.map((delivery) => delivery.knownAt) ?? []);
  if (!chain || !arrived) return undefined;

  const { order, deliveries } = chain;
  const terms = searchTerms(order.record.number?.value ?? '');
  const mail = unique((terms.length > 0 ? world.hitsFor(terms) : []).map(({ document }) => document))
    .flatMap((id) => evidence.document(id) ?? [])
    .filter(({ kind }) => kind === 'mail')
    .map(({ id, knownAt: day = arrived }) => ({
      id,
      day,
      text: world.textOf(id),
      fromSupplier: namesParty(senderOf(id, evidence) ?? '', supplier.names),
    }))
    // On one day, a reply is longer than the message that it quotes.
    .sort((a, b) => compareText(a.day, b.day) || a.text.length - b.text.length);
  const early = mail.filter(({ day }) => day < arrived);
  return {
    file: { order, deliveries, mail: early },
    shown: [...[order, ...deliveries].map(({ document }) => document), ...early.map(({ id }) => id)],
    hidden: mail.filter(({ day }) => day >= arrived).map(({ id }) => id),
  };
}

/** Whether people had just these excesses credited, or kept just that much back. With none, they paid in full. */
export function bearsOut({ paper, debt, credits }: Purchase, excesses: readonly Excess[]): boolean {
  const excess = sum(excesses.map(({ minor }) => minor));
  if (credits.length === 0) {
    const unpaid = leftOf(debt, () => true);
    const discount = discountOn(debt, debt.settlements[0]?.date ?? debt.date);
    const withTax = (excess * debt.minor) / (paper.record.subtotal?.value.minor ?? debt.minor);
    return excess === 0 ? unpaid === 0 || unpaid === discount : Math.abs(unpaid - withTax) <= 1;
  }
  const credited = sum(
    credits.map(({ record }) => Math.abs((record.subtotal ?? record.total)?.value.minor ?? 0)),
  );
  const fits = credits
    .flatMap(({ record }) => record.lines)
    .every((line) => {
      const position = paper.record.lines.findIndex((other) => sameGoods(line, other));
      const [billed, given] = [paper.record.lines[position], termsOf(line)];
      const reason = billed && termsOf(billed)?.price === given?.price ? 'quantity' : 'price';
      return (
        !billed ||
        excesses.some((found) => found.line === position + 1 && (!given || found.reason === reason))
      );
    });
  return excess > 0 && credited === excess && fits;
}
