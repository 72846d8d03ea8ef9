import { groupBy, sum } from '../../../model/collections.js';
import { foldWords } from '../../../text/folding.js';
import { nameWords } from '../../../text/legal-forms.js';

// 2^16 subsets is the most that is worth searching for a rival.
const MOST_SEARCHED = 16;
const SHORTEST_NUMBER = 3;
const SHORTEST_NAME_START = 4;

/** An invoice or credit note as it stood when the payment was made. */
export interface OpenItem {
  id: string;
  number?: string;
  /** What was left of it: negative for a credit note. */
  open: number;
}

/** Amounts by item id. */
export type Allocation = Map<string, number>;

/**
 * Allocates a payment from its narrative and amount alone, or gives nothing if no answer or several fit.
 * `items` are one party's, so the caller must have seen that the payment points to that party.
 */
export function solveAllocation(
  narrative: string,
  amount: number,
  items: readonly OpenItem[],
): Allocation | undefined {
  const quoted = items.filter((item) => quotesNumber(narrative, item.number));
  const inFull = (chosen: readonly OpenItem[]): Allocation =>
    new Map(chosen.map(({ id, open }) => [id, open]));
  const rest = amount - sum(quoted.map(({ open }) => open));
  if (quoted.length > 0 && rest === 0) return inFull(quoted);

  const others = items.filter((item) => !quoted.includes(item));
  const subsets = subsetsWithSum(others, rest);
  const [only] = subsets;
  if (only) return subsets.length === 1 ? inFull([...quoted, ...only]) : undefined;

  const [named] = quoted;
  return named && quoted.length === 1 && amount < named.open ? new Map([[named.id, amount]]) : undefined;
}

function formsOf(number: string | undefined): { core: string; whole: string } {
  const core = number?.match(/\d+/g)?.at(-1)?.replace(/^0+/, '') ?? '';
  return { core, whole: foldWords(number ?? '').join('') };
}

/** Gives a search for the items whose number a narrative quotes, in their own order, that does not try them all. */
export function quotedAmong<Item extends { number?: string }>(
  items: readonly Item[],
): (narrative: string) => Item[] {
  const listed = items.map((item, position) => ({ item, position, ...formsOf(item.number) }));
  const byCore = groupBy(listed, ({ core }) => core || undefined);
  const byWhole = groupBy(listed, ({ whole }) => whole || undefined);
  const lengths = [...new Set([...byWhole.keys()].map(({ length }) => length))];
  return (narrative) => {
    const text = foldWords(narrative).join('');
    const pieces = lengths.flatMap((length) =>
      Array.from({ length: text.length }, (_, at) => text.slice(at, at + length)),
    );
    const found = new Set([
      ...(narrative.match(/\d+/g) ?? []).flatMap((group) => byCore.get(group.replace(/^0+/, '')) ?? []),
      ...pieces.flatMap((piece) => byWhole.get(piece) ?? []),
    ]);
    return [...found]
      .sort((a, b) => a.position - b.position)
      .flatMap(({ item }) => (quotesNumber(narrative, item.number) ? [item] : []));
  };
}

/** Whole, or by its last group of digits, as payers shorten it. */
export function quotesNumber(narrative: string, number: string | undefined): boolean {
  const { core, whole } = formsOf(number);
  const isYear = /^(19|20)\d\d$/.test(core) && core !== whole;
  const groups = narrative.match(/\d+/g) ?? [];
  if (core.length >= SHORTEST_NUMBER && !isYear && groups.some((group) => group.replace(/^0+/, '') === core))
    return true;
  const text = foldWords(narrative).join('');
  if (whole.length <= SHORTEST_NUMBER) return false;
  for (let at = text.indexOf(whole); at >= 0; at = text.indexOf(whole, at + 1))
    if (!/\d/.test(text.charAt(at + whole.length))) return true;
  return false;
}

/** Whether the narrative holds one of the names, which a bank may have cut short or run together. */
export function namesParty(narrative: string, names: readonly string[]): boolean {
  const words = foldWords(narrative);
  return names.some((name) => {
    const parts = nameWords(name);
    const joined = parts.join('');
    const start = joined.slice(0, Math.max(SHORTEST_NAME_START, parts[0]?.length ?? 0));
    const startsHere = words.some((_, position) => words.slice(position).join('').startsWith(start));
    return (
      joined !== '' &&
      (startsHere || parts.some((part) => part.length > SHORTEST_NAME_START && words.includes(part)))
    );
  });
}

/** Up to two: one is an answer, and a second is its rival. Among very many items only single ones count. */
function subsetsWithSum(items: readonly OpenItem[], target: number): OpenItem[][] {
  if (items.length > MOST_SEARCHED) return items.filter(({ open }) => open === target).map((item) => [item]);
  const sums = [0];
  for (const { open } of items) for (const earlier of sums.slice()) sums.push(earlier + open);
  const first = sums.indexOf(target, 1);
  const masks = first < 0 ? [] : [first, sums.indexOf(target, first + 1)].filter((mask) => mask > 0);
  return masks.map((mask) => items.filter((_, position) => mask & (1 << position)));
}
