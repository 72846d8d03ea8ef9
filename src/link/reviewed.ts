import type { Link } from '../model/linkage.js';
import { formatMoney } from '../model/money.js';
import type { BusinessRecord, MoneyField } from '../model/records.js';
import type { Placed } from './input.js';

/** What a reviewer said of one record's unsure links. */
export interface LinkRuling {
  type: string;
  from: string;
  /** Records that share the answer. */
  also: string[];
  facts: string;
  accepted: string[];
  rejected: string[];
}

/** A record's date and amount: enough to tell a row from the one that has its id in a later export. */
export function factsOf(record: BusinessRecord): string {
  const amount = record.amount ?? (Reflect.get(record, 'total') as MoneyField | undefined);
  return `${record.date?.value ?? ''} ${amount ? formatMoney(amount.value) : ''}`;
}

/** A reviewer's word makes an unsure link sure, or removes it. */
export function asReviewed(
  links: Link[],
  records: readonly Placed[],
  rulings: readonly LinkRuling[] = [],
): Link[] {
  if (rulings.length === 0) return links;
  const origins = new Set(rulings.map(({ from }) => from));
  const facts = new Map(
    records.flatMap(({ id, record }) => (origins.has(id) ? [[id, factsOf(record)] as const] : [])),
  );
  const inForce = new Map(
    rulings
      .filter((ruling) => ruling.facts === facts.get(ruling.from))
      .flatMap((ruling) =>
        [ruling.from, ...ruling.also].map((id) => [`${ruling.type} ${id}`, ruling] as const),
      ),
  );
  return links.flatMap((link): Link[] => {
    const ruling = inForce.get(`${link.type} ${link.from}`);
    if (ruling?.rejected.includes(link.to)) return [];
    return [
      ruling?.accepted.includes(link.to) && !link.sure ? { ...link, sure: true, basis: 'reviewer' } : link,
    ];
  });
}
