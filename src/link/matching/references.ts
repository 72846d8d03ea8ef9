import { wordsOf } from '../parties/names.js';

/** `whole` is the number as issued, whatever its separators. `core` is its digits or its serial part alone. */
export interface Quote<Item> {
  item: Item;
  form: 'whole' | 'core';
  /** Long enough not to turn up by chance. */
  telling: boolean;
}

const MOST_PARTS = 6;
const MOST_HOLDERS = 200;
const unpadded = (part: string): string => part.replace(/^0+(?=\d)/, '');
const isYear = (digits: string): boolean => /^(19|20)\d\d$/.test(digits);

/** Equal for "INV-0042", "inv 42" and "INV0042". */
export function referenceKey(reference: string | undefined): string | undefined {
  return (
    wordsOf(reference ?? '')
      .map(unpadded)
      .join(' ') || undefined
  );
}

/** Finds documents' numbers where people quote them, as in "42/21" for INV-2021-0042. */
export class ReferenceIndex<Item> {
  private readonly quotes = new Map<string, Quote<Item>[]>();

  constructor(items: readonly Item[], referencesOf: (item: Item) => (string | undefined)[]) {
    for (const item of items) {
      for (const { key, form, telling } of referencesOf(item).flatMap((reference) =>
        formsOf(reference ?? ''),
      )) {
        const quotes = this.quotes.get(key);
        if (quotes) quotes.push({ item, form, telling });
        else this.quotes.set(key, [{ item, form, telling }]);
      }
    }
  }

  /** Each item once. Digits inside a whole number that was found are not read again as another's core. */
  quotedIn(text: string, accepts: (item: Item) => boolean = () => true): Quote<Item>[] {
    const parts = wordsOf(text);
    const hits: { quote: Quote<Item>; start: number; end: number }[] = [];
    for (let start = 0; start < parts.length; start++) {
      for (let end = start + 1; end <= Math.min(parts.length, start + MOST_PARTS); end++) {
        const run = parts.slice(start, end);
        for (const key of new Set([run.join(''), run.map(unpadded).join(' ')])) {
          const quotes = this.quotes.get(key) ?? [];
          if (quotes.length > MOST_HOLDERS) continue;
          for (const quote of quotes) if (accepts(quote.item)) hits.push({ quote, start, end });
        }
      }
    }
    const strength = ({ quote, start, end }: (typeof hits)[number]): number =>
      (end - start) * 2 + Number(quote.form === 'whole');
    const best = new Map<Item, Quote<Item>>();
    for (const hit of hits) {
      const covered = hits.some(
        (other) => other.start <= hit.start && other.end >= hit.end && strength(other) > strength(hit),
      );
      if (!covered && best.get(hit.quote.item)?.form !== 'whole') best.set(hit.quote.item, hit.quote);
    }
    return [...best.values()];
  }
}

function formsOf(reference: string): { key: string; form: 'whole' | 'core'; telling: boolean }[] {
  const parts = wordsOf(reference);
  const digits = parts.filter((part) => /\d/.test(part));
  if (digits.length === 0) return [];
  const whole = [parts.join(''), parts.map(unpadded).join(' ')];
  const serial = unpadded(digits.findLast((part) => !isYear(part)) ?? '');
  const year = digits.find(isYear)?.slice(2);
  const cores = [digits.join(''), digits.map(unpadded).join(' '), serial];
  if (year && serial) cores.push(`${serial} ${unpadded(year)}`, `${unpadded(year)} ${serial}`);
  return [
    ...whole.map((key) => ({ key, form: 'whole' as const, telling: parts.join('').length >= 6 })),
    ...cores
      .filter((key) => key.length >= 2 && !isYear(key) && !whole.includes(key))
      .map((key) => ({ key, form: 'core' as const, telling: key.length >= 6 })),
  ];
}
