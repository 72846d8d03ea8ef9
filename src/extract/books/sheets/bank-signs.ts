import type { MoneyField } from '../../../model/records.js';
import { type Block, columnFor, nameOf } from '../../tables/block.js';
import { share } from '../../tables/grid.js';
import { moneyField } from '../fields.js';
import { type StatementParts, tally } from '../statement.js';
import type { BankColumns } from './bank-columns.js';

const CARD = /credit card|card ?(?:member|holder)|carte de credit|kreditkarte|mastercard|\bvisa\b/;

/** Payment services list a fee beside the amount. It is part of the movement if the balances then tie. */
export function withFees(parts: StatementParts, fees: (MoneyField | undefined)[]): StatementParts {
  const lines = parts.lines.map((line, at) => {
    const fee = Math.abs(fees[at]?.value.minor ?? 0);
    return fee
      ? { ...line, amount: moneyField({ ...line.amount.value, minor: line.amount.value.minor - fee }) }
      : line;
  });
  return tally({ ...parts, lines }).tied > tally(parts).tied ? { ...parts, lines } : parts;
}

/** Why these amounts are positive for money out, if they are. */
export function reasonToTurn(
  parts: StatementParts,
  { pair, side, amount }: BankColumns,
  wording: string,
): string | undefined {
  const [agreeing, contrary] = [tally(parts).tied, tally(parts, -1).tied];
  const column = pair?.moneyOut ?? amount;
  if (!column || pair?.moneyOut.meaning === 'money_out') return undefined;
  if (CARD.test(wording)) {
    const charges = !pair && !side && share(parts.lines, (line) => line.amount.value.minor > 0) > 0.7;
    return charges ? `${nameOf(column)}: positive amounts were read as charges to the card` : undefined;
  }
  // In the firm's own books a debit is money in.
  const ownDebits =
    (pair ?? side) && /cash ?book|petty cash|kassenbuch|de caisse/.test(wording) && agreeing === 0;
  return contrary > agreeing || ownDebits
    ? `${nameOf(column)}: debits were read as money in, as in the firm's own books`
    : undefined;
}

/** Mostly positive amounts with nothing to check them by may be a shop's takings or a card's charges. */
export function signInDoubt(block: Block, { pair, side, balance, amount }: BankColumns): string[] {
  if (!amount || pair || side || balance || columnFor(block, 'bank_detail', 'value_date')) return [];
  const positive = amount.cells.filter((cell) => cell.amount && !cell.amount.negative && !cell.amount.side);
  if (positive.length <= amount.cells.length * 0.75) return [];
  return [
    `${nameOf(amount)}: positive amounts such as "${positive[0]?.text}" were read as money in. If they are charges, turn their signs in the file.`,
  ];
}
