import { sum } from '../../../../model/collections.js';
import type { LinkBasis } from '../../../../model/linkage.js';
import { comparableCurrencies } from '../../../../model/money.js';
import type { BankLine, IndexedPaper } from '../book-index.js';
import { isBill } from '../paper-candidates.js';
import { LARGEST_FEE } from '../remittances.js';

/** The part of a bank line that goes to a paper: positive, but negative for a netted credit. */
export interface Share {
  paper: IndexedPaper;
  amount: number;
}

export interface Settlement {
  shares: Share[];
  basis: LinkBasis;
  sure: boolean;
}

/** In tenths of a percent. */
const DISCOUNT_RATES = [10, 15, 20, 25, 30, 40, 50];

/** What is still owed on each paper, as bank lines are put against them. */
export class OpenItems {
  readonly settlements = new Map<BankLine, Settlement>();
  private readonly paid = new Map<IndexedPaper, number>();
  private readonly closed = new Set<IndexedPaper>();

  /** How much of the line the paper could take: negative if it would be netted off, 0 if it is out of the question. */
  owed(paper: IndexedPaper, line: BankLine): number {
    if (this.closed.has(paper)) return 0;
    const whole = face(paper, line);
    return Math.sign(whole) * Math.max(0, Math.abs(whole) - (this.paid.get(paper) ?? 0));
  }

  isUntouched(paper: IndexedPaper): boolean {
    return !this.paid.has(paper);
  }

  inFull(papers: readonly IndexedPaper[], line: BankLine): Share[] {
    return papers.map((paper) => ({ paper, amount: this.owed(paper, line) }));
  }

  settle(line: BankLine, settlement: Settlement): void {
    this.settlements.set(line, settlement);
    if (!settlement.sure) return;
    for (const { paper, amount } of settlement.shares) {
      this.paid.set(paper, (this.paid.get(paper) ?? 0) + Math.abs(amount));
      // What remains after a discount or a fee is never paid. Left open, it would make sums that fit by chance.
      if (Math.abs(this.owed(paper, line)) <= Math.abs(paper.amount ?? 0) / 19) this.closed.add(paper);
    }
  }

  close(paper: IndexedPaper): void {
    this.closed.add(paper);
  }
}

/** A paper's whole amount, as seen from a line. */
export function face(paper: IndexedPaper, line: BankLine): number {
  if (!isBill(paper) || !paper.amount || !comparableCurrencies(paper.currency, line.currency)) return 0;
  const payable = Math.abs(paper.payable ?? 0);
  const size = payable && payable === Math.abs(line.amount) ? payable : Math.abs(paper.amount);
  return size * Math.sign(paper.amount) * (paper.flow === 0 ? 1 : paper.flow * Math.sign(line.amount));
}

export function totalOf(shares: readonly Share[]): number {
  return sum(shares.map(({ amount }) => amount));
}

/** The shares if the line pays them all: exactly, less an early-payment discount, or but for a bank's fee. */
export function fitShares(shares: readonly Share[], line: BankLine): Share[] | undefined {
  const size = Math.abs(line.amount);
  if (shares.length === 0 || shares.some(({ amount }) => amount === 0)) return undefined;
  if (totalOf(shares) === size) return [...shares];
  for (const discounted of discountsOf(shares)) {
    const rounding = size - totalOf(discounted);
    const [first, ...rest] = discounted;
    if (first && Math.abs(rounding) <= shares.length)
      return [{ ...first, amount: first.amount + rounding }, ...rest];
  }
  const [only, other] = shares;
  if (!only || other) return undefined;
  // A bank's fee makes a receipt smaller than the invoice, and a payment larger.
  const fee = (only.amount - size) * Math.sign(line.amount);
  const isFee = fee > 0 && fee <= Math.min(LARGEST_FEE, only.amount / 20) && fee % 50 === 0;
  return isFee ? [{ ...only, amount: Math.min(size, only.amount) }] : undefined;
}

function* discountsOf(shares: readonly Share[]): Generator<Share[]> {
  const bases = [
    ({ amount }: Share) => amount,
    ({ amount }: Share) => Math.max(0, amount),
    ({ amount, paper }: Share) => (amount > 0 ? (paper.subtotal ?? amount) : 0),
  ];
  for (const baseOf of bases) {
    for (const rate of DISCOUNT_RATES) {
      yield shares.map((share) => ({
        ...share,
        amount: share.amount - Math.round((baseOf(share) * rate) / 1000),
      }));
    }
  }
}
