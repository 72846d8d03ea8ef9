import type { Window } from '../../../../link/matching/dated-index.js';
import { isAside, wordsOf } from '../../../../link/parties/names.js';
import { groupBy, unique } from '../../../../model/collections.js';
import { daysBetween, type IsoDate } from '../../../../model/dates.js';
import { type BankLine, type BookIndex, type IndexedPaper, sharesParty } from '../book-index.js';
import { isBill } from '../paper-candidates.js';
import { fitShares, type OpenItems, type Share } from './open-items.js';
import { MOST_SUBSET_ITEMS, subsetsWithSum } from './subset-sum.js';

const PAID_WITHIN: Window = [300, 3];
const UNNAMED_WITHIN: Window = [90, 0];
const RIVAL_LINE_DAYS = 120;
const MOST_UNSURE = 3;
/** Among more open items than this, some subset meets any amount by chance. */
const MOST_FOR_SURE_SUBSET = 12;

/** The day on which a credit note cancelled an invoice in full, for both papers. */
export type Cancellations = Map<IndexedPaper, { invoice: IndexedPaper; date: IsoDate }>;

/** Matches by party, amount and date what nobody wrote down. Lines come oldest first, so each closes items for the next. */
export class Matcher {
  constructor(
    private readonly index: BookIndex,
    private readonly items: OpenItems,
    private readonly cancellations: Cancellations,
  ) {}

  openFor(line: BankLine): IndexedPaper[] {
    const papers = unique(
      line.parties.flatMap((party) => this.index.papersByParty.around(party, line.date, PAID_WITHIN)),
    );
    return papers.filter((paper) => this.isOpen(paper, line));
  }

  /** The one open paper of the line's party and amount, if no two others add up to it too. */
  single(line: BankLine): Share[] | undefined {
    const open = this.openFor(line);
    const size = Math.abs(line.amount);
    const [paper, rival] = open.filter((other) => this.items.owed(other, line) === size);
    if (!paper || rival) return undefined;
    const others = groupBy(
      open.filter((other) => other !== paper),
      (other) => this.items.owed(other, line),
    );
    const paired = [...others.keys()].some(
      (owed) => (others.get(size - owed)?.length ?? 0) > Number(owed * 2 === size),
    );
    return paired ? undefined : this.items.inFull([paper], line);
  }

  /** The one set of open papers that adds up to the line, and holds those that it quotes. */
  worklist(line: BankLine, quoted: IndexedPaper[] = []): Share[] | undefined {
    const owed = (paper: IndexedPaper): number => this.items.owed(paper, line);
    const open = this.openFor(line).filter((paper) => !quoted.includes(paper));
    const rest = quoted.reduce((left, paper) => left - owed(paper), Math.abs(line.amount));
    const [subset, rival] = subsetsWithSum(open, owed, rest) ?? [];
    const byChance = open.length > MOST_FOR_SURE_SUBSET && (subset?.length ?? 0) > 4;
    return subset && !rival && !byChance ? this.items.inFull([...quoted, ...subset], line) : undefined;
  }

  /** One paper, or all that are open, less a discount or a fee. */
  reduced(line: BankLine): Share[] | undefined {
    const open = this.openFor(line);
    const choices = [...open.map((paper) => [paper]), ...(open.length > 1 ? [open] : [])];
    const [fit, rival] = choices
      .map((papers) => fitShares(this.items.inFull(papers, line), line))
      .filter(Boolean);
    return rival ? undefined : fit;
  }

  /** This and later unexplained lines of its party add up to one paper. */
  instalment(line: BankLine): Share[] | undefined {
    const size = Math.abs(line.amount);
    const later = unique(
      line.parties.flatMap((party) => this.index.linesByParty.around(party, line.date, [0, 180])),
    ).filter(
      (other) => other !== line && !this.items.settlements.has(other) && other.amount * line.amount > 0,
    );
    if (later.length > 6) return undefined;
    const open = this.openFor(line);
    if (open.some((paper) => this.items.owed(paper, line) === size)) return undefined;
    const [paper, rival] = open.filter((other) => {
      const rest = this.items.owed(other, line) - size;
      return rest > 0 && subsetsWithSum(later, ({ amount }) => Math.abs(amount), rest)?.length === 1;
    });
    return paper && !rival ? [{ paper, amount: size }] : undefined;
  }

  /** A cheque or a garbled name, where an uneven amount points to one paper and no other line could claim it. */
  unnamed(line: BankLine): Share[] | undefined {
    const size = Math.abs(line.amount);
    const [paper, rival] = this.sameSize(line);
    if (!paper || rival || sharesParty(line, paper) === false) return undefined;
    const words = namingWords(line);
    const names = wordsOf(
      `${paper.flow > 0 ? '' : paper.record.seller?.value} ${paper.flow < 0 ? '' : paper.record.buyer?.value}`,
    );
    const resembles = words.some(
      (word) => word.length > 3 && names.some((name) => name.startsWith(word.slice(0, 5))),
    );
    const uneven = size % 100 !== 0 && size >= 2000;
    const plausible = uneven
      ? resembles || words.length === 0 || paper.parties.length === 0
      : resembles && words.length === 1;
    return plausible ? this.items.inFull([paper], line) : undefined;
  }

  /** The papers that an unexplained line may be for. */
  guesses(line: BankLine): Share[] {
    const size = Math.abs(line.amount);
    const open = this.openFor(line).filter((paper) => this.items.owed(paper, line) > 0);
    const equal = open.filter((paper) => this.items.owed(paper, line) === size);
    const foreign = line.parties
      .flatMap((party) => this.index.papersByParty.around(party, line.date, UNNAMED_WITHIN))
      .filter(
        (paper) =>
          isBill(paper) &&
          paper.currency !== line.currency &&
          this.items.isUntouched(paper) &&
          paper.flow * line.amount >= 0,
      );
    const papers =
      [equal, open.length <= MOST_SUBSET_ITEMS ? open : [], foreign].find((choice) => choice.length > 0) ??
      [];
    return papers
      .slice(0, MOST_UNSURE)
      .map((paper) => ({ paper, amount: Math.min(size, this.items.owed(paper, line) || size) }));
  }

  /** Whether an unexplained line of the same party and amount could as well be the one that pays the paper. */
  hasRivalLine(line: BankLine, paper: IndexedPaper): boolean {
    return this.index.linesByAmount
      .around(Math.abs(line.amount), paper.date, [
        0,
        Math.max(RIVAL_LINE_DAYS, daysBetween(paper.date ?? line.date, line.date)),
      ])
      .some((other) => {
        const unexplained =
          other !== line && other.amount === line.amount && !this.items.settlements.has(other);
        return (
          unexplained &&
          (sharesParty(other, paper) ??
            (line.parties.length === 0 && namingWords(other).join() === namingWords(line).join())) &&
          this.sameSize(other).length === 0
        );
      });
  }

  private sameSize(line: BankLine): IndexedPaper[] {
    const size = Math.abs(line.amount);
    return this.index.papersByAmount
      .around(size, line.date, UNNAMED_WITHIN)
      .filter(
        (paper) =>
          this.isOpen(paper, line) &&
          this.items.owed(paper, line) === size &&
          sharesParty(line, paper) !== false,
      );
  }

  private isOpen(paper: IndexedPaper, line: BankLine): boolean {
    const owed = this.items.owed(paper, line);
    // A sale is never netted against a purchase here, only a credit against the invoices of its own side.
    if (owed === 0 || (owed < 0 && (paper.amount ?? 0) > 0)) return false;
    const cancelled = this.cancellations.get(paper);
    return !cancelled || cancelled.date > line.date || !this.items.isUntouched(cancelled.invoice);
  }
}

function namingWords({ record }: BankLine): string[] {
  return wordsOf(record.text.value).filter((word) => !isAside(word));
}
