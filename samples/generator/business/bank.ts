import { Random } from '../random.js';
import type { BankLine } from '../truth.js';
import { byDate, pad, workday } from './calendar.js';
import { type Company, partnerOf } from './cast.js';
import type { Movement } from './payments.js';
import { paperOf, type Trade } from './trade.js';

export interface StatementLine extends Movement, Pick<BankLine, 'id' | 'balance'> {}

export function orderStatement(company: Company, movements: Movement[]): StatementLine[] {
  let balance = company.openingBalance;
  return movements.toSorted(byDate).map((movement, position) => {
    balance += movement.amount;
    return { ...movement, id: `bank-${pad(position + 1, 3)}`, balance };
  });
}

/** Adds the advice that some customers send ahead of a payment. */
export function addRemittances(company: Company, trade: Trade, statement: StatementLine[]): void {
  for (const line of statement) {
    const [first] = line.allocations;
    if (!first || !partnerOf(company, line.party).sendsRemittances) continue;
    const { due: _due, ...invoice } = paperOf(trade, first.paper);
    const id = `${line.party}-remittance-${line.id}`;
    trade.papers.push({
      ...invoice,
      id,
      type: 'remittance',
      number: `RA${new Random(id).digits(6)}`,
      date: workday(line.date, -2),
      lines: [],
      net: line.amount,
      tax: 0,
      total: line.amount,
    });
    trade.links.push({ type: 'announces', from: id, to: line.id });
  }
}

export function bankLineTruth(line: StatementLine, place: Pick<BankLine, 'file' | 'row' | 'text'>): BankLine {
  const { id, date, amount, balance, purpose, party, allocations } = line;
  return { id, ...place, date, amount, balance, purpose, ...(party && { party }), allocations };
}
