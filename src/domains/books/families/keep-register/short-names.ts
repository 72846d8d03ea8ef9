import { groupBy, unique } from '../../../../model/collections.js';
import type { Evidence } from '../../../../tasks/evidence.js';
import { foldText } from '../../../../text/folding.js';
import type { Paper } from '../../sources/evidence.js';
import { type Cell, cellOf } from '../../sources/paper-fields.js';

/** Fewer letters than this, such as "The" or an initial, name nobody. */
const SHORTEST_NAME = 4;

export function leadingWords(name: string): string[] {
  const words = name.trim().split(/\s+/);
  return words
    .map((_, at) =>
      words
        .slice(0, at + 1)
        .join(' ')
        .replace(/,$/, ''),
    )
    .filter((lead) => lead.length >= SHORTEST_NAME && /[\p{L}\d.]$/u.test(lead));
}

/** Nothing says how far a clerk shortens a new name, so any beginning will do that no other party's name has. */
export function shortNamesAmong(invoices: readonly Paper[], evidence: Evidence): (cell: Cell) => Cell {
  const leadsOf = ({ expectation }: Cell): string[] =>
    expectation.anyOf.flatMap((name) => leadingWords(String(name)));
  const byParty = groupBy(invoices, ({ id }) => evidence.counterparty(id)?.party);
  const leads = [...byParty.values()].flatMap(([invoice]) => {
    const cell = invoice && cellOf(invoice, 'party', evidence);
    return cell ? unique(leadsOf(cell).map(foldText)) : [];
  });
  const holders = groupBy(leads, (lead) => lead);
  return (cell) => {
    const own = leadsOf(cell).filter((lead) => holders.get(foldText(lead))?.length === 1);
    const anyOf = unique([...cell.expectation.anyOf.map(String), ...own]);
    return { ...cell, expectation: { match: 'name', anyOf } };
  };
}
