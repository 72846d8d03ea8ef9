import type { LinkInput } from '../../link/index.js';
import { factsOf, type LinkRuling } from '../../link/reviewed.js';
import { flatMapped, groupBy, unique } from '../../model/collections.js';
import { recordId } from '../../model/extraction.js';
import type { Link, LinkType } from '../../model/linkage.js';
import { formatMoney } from '../../model/money.js';
import type { AnyField, BusinessRecord } from '../../model/records.js';
import { fieldOf, plainValue } from './fields.js';
import type { Question, Spot } from './questions.js';
import { linkSlot } from './slots.js';

export interface LinkEnd extends Spot {
  id: string;
  document: string;
  type: string;
  date?: string;
  amount?: string;
  words: string;
}

interface Candidate extends LinkEnd {
  /** For a payment: the part of it that would go to this one. */
  share?: string;
  /** Other records that may be linked to it in the same way. */
  rivals: string[];
}

export interface LinkDetail {
  type: LinkType;
  facts: string;
  from: LinkEnd;
  /** The other lines of its journal entry, which share the answer. */
  also: string[];
  candidates: Candidate[];
}

const RIVALS_SHOWN = 3;

function endOf(id: string, document: string, record: BusinessRecord): LinkEnd {
  const fields = (...names: string[]): AnyField[] => names.flatMap((name) => fieldOf(record, name) ?? []);
  const [[date], [amount]] = [fields('date'), fields('amount', 'total')];
  const named =
    record.type === 'bank_line'
      ? fields('text')
      : fields('number', 'reference', 'seller', 'payer', 'party', 'accountName', 'text');
  const shown = amount ?? named[0];
  return {
    id,
    document,
    type: record.type,
    date: date && plainValue(date),
    amount: amount && plainValue(amount),
    words: named.map(plainValue).join(' · '),
    at: 'at' in record ? record.at : shown?.at,
    page: shown?.page,
    box: shown?.box,
  };
}

type Offer = Pick<Link, 'type' | 'from' | 'to' | 'amount'> &
  Partial<Pick<Link, 'basis'>> & { ruled?: Pick<LinkRuling, 'from' | 'facts'> };

/** A decided link is sure or gone, so its question is put together again from the decision. */
function decidedOffers(links: Iterable<Link>, rulings: readonly LinkRuling[]): Offer[] {
  if (rulings.length === 0) return [];
  const amounts = new Map<string, Link['amount']>();
  for (const { basis, from, to, amount } of links)
    if (basis === 'reviewer') amounts.set(`${from} ${to}`, amount);
  return rulings.flatMap(({ type, from: first, also, facts, accepted, rejected }) =>
    [first, ...also].flatMap((from) =>
      [...accepted, ...rejected].map((to) => ({
        type: type as LinkType,
        from,
        to,
        amount: amounts.get(`${from} ${to}`),
        ruled: { from: first, facts },
      })),
    ),
  );
}

/** One question for each record, or journal entry, with unsure or decided links. Payments come first, and few candidates before many. */
export function linkQuestions(
  links: Iterable<Link>,
  inputs: Iterable<Pick<LinkInput, 'id' | 'extraction'>>,
  rulings: readonly LinkRuling[] = [],
): Question<LinkDetail>[] {
  const offers: Offer[] = [
    ...decidedOffers(links, rulings),
    ...flatMapped(links, (link) => (link.sure ? [] : [link])),
  ];
  const targets = new Set(offers.map(({ to }) => to));
  const claims = groupBy(links, ({ type, to }) => (targets.has(to) ? `${type} ${to}` : undefined));
  const wanted = new Set([...offers, ...[...claims.values()].flat()].flatMap(({ from, to }) => [from, to]));
  const ends = new Map<string, { end: LinkEnd; facts: string; entry?: string }>();
  for (const { id: document, extraction } of wanted.size > 0 ? inputs : []) {
    for (const [position, record] of extraction.records.entries()) {
      const id = recordId(document, position);
      if (!wanted.has(id)) continue;
      const entry = record.type === 'posting' ? `${document} ${record.entry}` : undefined;
      ends.set(id, { end: endOf(id, document, record), facts: factsOf(record), entry });
    }
  }
  const askerOf = ({ type, from }: Offer): string =>
    `${type} ${(type === 'books' && ends.get(from)?.entry) || from}`;
  const rivalsOf = (link: Offer): string[] => {
    const others = groupBy(claims.get(`${link.type} ${link.to}`) ?? [], askerOf);
    others.delete(askerOf(link));
    return [...others.values()].slice(0, RIVALS_SHOWN).flatMap(([other]) => {
      const rival = ends.get(other?.from ?? '');
      return rival ? `${rival.facts.trim()} ${rival.end.words}` : [];
    });
  };
  const current = offers.filter(({ ruled }) => !ruled || ruled.facts === ends.get(ruled.from)?.facts);
  return [...groupBy(current, askerOf).values()].flatMap((group) => {
    const { type, from, basis } = group[0] as Offer;
    const origin = ends.get(from);
    const candidates = [...groupBy(group, ({ to }) => to)].flatMap(([to, [link]]) => {
      const end = ends.get(to)?.end;
      return end && link
        ? [{ ...end, share: link.amount && formatMoney(link.amount), rivals: rivalsOf(link) }]
        : [];
    });
    if (!origin || candidates.length === 0) return [];
    const { end, facts } = origin;
    const isClaimed = candidates.some(({ rivals }) => rivals.length > 0);
    const doubt =
      candidates.length > 1
        ? `${candidates.length} candidates`
        : isClaimed
          ? 'Another record claims it too'
          : 'A likely match only';
    return {
      slot: linkSlot(type, from, facts),
      document: end.document,
      risk: (type === 'pays' ? 80 : 50) - Math.min(candidates.length, 20),
      why: type === 'pays' && basis && basis !== 'matcher' ? 'The records disagree' : doubt,
      title: end.words || `${end.type} ${facts}`,
      detail: { type, facts, from: end, also: unique(group.map((link) => link.from)).slice(1), candidates },
    };
  });
}
