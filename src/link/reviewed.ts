import type { Link } from '../model/linkage.js';
import { formatMoney } from '../model/money.js';
import type { BusinessRecord, MoneyField } from '../model/records.js';
import type { LinkStore } from './store/index.js';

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

/** A reviewer's decision makes an unsure link sure, or removes it. */
export function* asReviewed(
  links: Iterable<Link>,
  store: LinkStore,
  rulings: readonly LinkRuling[] = [],
): Generator<Link> {
  const holds = ({ from, facts }: LinkRuling): boolean => {
    const origin = store.record(from);
    return origin !== undefined && facts === factsOf(origin.record);
  };
  const inForce = new Map(
    rulings
      .filter(holds)
      .flatMap((ruling) =>
        [ruling.from, ...ruling.also].map((id) => [`${ruling.type} ${id}`, ruling] as const),
      ),
  );
  for (const link of links) {
    const ruling = inForce.size > 0 ? inForce.get(`${link.type} ${link.from}`) : undefined;
    if (ruling?.rejected.includes(link.to)) continue;
    yield ruling?.accepted.includes(link.to) && !link.sure
      ? { ...link, sure: true, basis: 'reviewer' }
      : link;
  }
}
