import { isValidIBAN } from 'ibantools';
import { expect, it } from 'vitest';
import type { Truth } from '../../samples/generator/truth.js';
import { groupBy, sum } from '../../src/model/collections.js';

/** The tests that the truth of any generated estate must pass. */
export function itKeepsSoundBooks(truthOf: () => Truth, bankAccount: string): void {
  it('adds up every paper', () => {
    for (const paper of truthOf().papers.filter(({ type }) => type !== 'remittance')) {
      expect(sum(paper.lines.map((line) => line.quantity * line.unitPrice)), paper.id).toBe(paper.net);
      const tax = sum(paper.lines.map((line) => (line.amount * line.taxRate) / 100));
      expect(Math.abs(tax - paper.tax), paper.id).toBeLessThanOrEqual(1);
      expect(paper.net + paper.tax, paper.id).toBe(paper.total);
    }
  });

  it('balances every entry, and books every invoice and credit note once', () => {
    const { journal, papers } = truthOf();
    for (const entry of journal) expect(sum(entry.lines.map(({ amount }) => amount)), entry.number).toBe(0);
    const due = papers.filter(({ type }) => type === 'invoice' || type === 'credit_note');
    expect(journal.flatMap(({ paper }) => paper ?? []).sort()).toEqual(due.map(({ id }) => id).sort());
  });

  it('runs the bank balance down to the ledger’s', () => {
    const { bankLines, journal, openingBalance } = truthOf();
    let balance = openingBalance;
    for (const line of bankLines) {
      balance += line.amount;
      expect(line.balance, line.id).toBe(balance);
    }
    const postings = journal.flatMap(({ lines }) => lines).filter(({ account }) => account === bankAccount);
    expect(sum(postings.map(({ amount }) => amount))).toBe(balance);
  });

  it('allocates each payment in full, to earlier papers of its party, and overpays none', () => {
    const { bankLines, papers } = truthOf();
    const open = new Map(papers.map((paper) => [paper.id, { ...paper }]));
    for (const line of bankLines.filter(({ party }) => party)) {
      expect(sum(line.allocations.map(({ amount }) => amount)), line.id).toBe(Math.abs(line.amount));
      for (const { paper: id, amount, discount = 0 } of line.allocations) {
        const paper = open.get(id)!;
        paper.total -= Math.abs(amount) + discount;
        expect(paper.party, line.id).toBe(line.party);
        expect(paper.date <= line.date, `${line.id} follows ${id}`).toBe(true);
        expect(paper.total, id).toBeGreaterThanOrEqual(0);
      }
    }
  });

  it('clears only lines that come to nothing', () => {
    const cleared = groupBy(
      truthOf().journal.flatMap(({ lines }) => lines),
      ({ clearing }) => clearing,
    );
    expect(cleared.size).toBeGreaterThan(30);
    for (const [code, lines] of cleared) expect(sum(lines.map(({ amount }) => amount)), code).toBe(0);
  });

  it('has a file for every paper, and no two papers or parties alike', () => {
    const { files, papers, parties } = truthOf();
    expect(new Set(files.flatMap(({ paper }) => paper ?? []))).toEqual(new Set(papers.map(({ id }) => id)));
    expect(new Set(papers.map(({ party, number }) => `${party} ${number}`)).size).toBe(papers.length);
    expect(new Set(parties.map(({ id }) => id)).size).toBe(parties.length);
  });

  it('has valid IBANs and reserved domains', () => {
    const byType = groupBy(truthOf().identifiers, ({ type }) => type);
    for (const { value } of byType.get('iban')!)
      expect(isValidIBAN(value.replaceAll(' ', '')), value).toBe(true);
    for (const { value } of byType.get('email')!) expect(value).toMatch(/\.example$/);
  });
}
