import { groupBy, unique } from '../../../../model/collections.js';
import type { Evidence } from '../../../../tasks/evidence.js';
import { type Fact, words } from '../../../../tasks/items/index.js';
import { foldText } from '../../../../text/folding.js';
import { namesOf, type Paper } from '../../sources/evidence.js';
import { factOf } from './fields.js';

/** Fewer letters than this, such as "The" or an initial, name nobody. */
const SHORTEST_NAME = 4;

export function leadingWords(name: string): string[] {
  const parts = name.trim().split(/\s+/);
  return parts
    .map((_, at) =>
      parts
        .slice(0, at + 1)
        .join(' ')
        .replace(/,$/, ''),
    )
    .filter((lead) => lead.length >= SHORTEST_NAME && /[\p{L}\d.]$/u.test(lead));
}

/** Nothing says how far a clerk shortens a new name, so any beginning will do that no other party's name has. */
export function shortNamesAmong(
  invoices: readonly Paper[],
  register: string | undefined,
  evidence: Evidence,
): (name: Fact) => Fact {
  const spellings = (name: Fact | undefined): string[] => name?.accepts?.anyOf.map(String) ?? [];
  const byParty = groupBy(invoices, ({ id }) => evidence.counterparty(id)?.party);
  // In a part of a large half, the register's other months have further parties.
  const others = evidence
    .partiesElsewhere('party', '9')
    .filter(
      (party) =>
        !byParty.has(party) &&
        party.mentions.some(({ record }) => evidence.record(record)?.document === register),
    );
  const leads = [
    ...[...byParty.values()].map(([invoice]) => spellings(invoice && factOf(invoice, 'party', evidence))),
    ...others.map((party) => namesOf(evidence, party)),
  ].flatMap((names) => unique(names.flatMap(leadingWords).map(foldText)));
  const holders = groupBy(leads, (lead) => lead);
  return (name) => {
    const own = spellings(name)
      .flatMap(leadingWords)
      .filter((lead) => holders.get(foldText(lead))?.length === 1);
    return words(unique([...spellings(name), ...own]), name.derivation, 'name');
  };
}
