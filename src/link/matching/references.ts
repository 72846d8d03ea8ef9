import { wordsOf } from '../parties/names.js';
import { KeyIndex } from '../store/database.js';
import type { LinkStore } from '../store/index.js';

/** `whole` is the number as issued, whatever its separators. `core` is its digits or its serial part alone. */
export interface Quote<Item> {
  item: Item;
  form: 'whole' | 'core';
  /** The quoted form is long enough not to turn up by chance. */
  telling: boolean;
}

type Form = Omit<Quote<unknown>, 'item'>;

// All references share four `Form` objects, to save memory.
const [WHOLE, CORE] = [formByLength('whole'), formByLength('core')];
const TELLING_LENGTH = 6;
const MOST_PARTS = 6;
const MOST_HOLDERS = 200;
const DIGITS = /^\d/;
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
  /** Each number stands for one form of one item's reference. */
  private readonly numbers: KeyIndex;
  private readonly holders: Item[] = [];
  private readonly forms: Form[] = [];
  /** The letters of each reference, such as "inv". Words with other letters need no look-up. */
  private readonly letters = new Set<string>();

  constructor(
    store: LinkStore,
    items: readonly Item[],
    referencesOf: (item: Item) => (string | undefined)[],
  ) {
    this.numbers = new KeyIndex(store.database);
    for (const item of items) {
      for (const [key, form] of referencesOf(item).flatMap((reference) => formsOf(reference ?? ''))) {
        this.numbers.add(key, this.holders.length);
        this.holders.push(item);
        this.forms.push(form);
        this.letters.add(key.replace(/[\d ]/g, ''));
      }
    }
  }

  /** Gives each quoted item once. Digits inside a whole number that was found are not read again as another's core. */
  quotedIn(text: string, accepts: (item: Item) => boolean = () => true): Quote<Item>[] {
    const parts = this.holders.length > 0 ? wordsOf(text) : [];
    const hits: { quote: Quote<Item>; start: number; end: number }[] = [];
    for (let start = 0; start < parts.length; start++) {
      let [letters, hasDigits] = ['', false];
      for (let end = start + 1; end <= Math.min(parts.length, start + MOST_PARTS); end++) {
        const last = parts[end - 1] ?? '';
        if (DIGITS.test(last)) hasDigits = true;
        else letters += last;
        if (!hasDigits || !this.letters.has(letters)) continue;
        const run = parts.slice(start, end);
        for (const key of new Set([run.join(''), run.map(unpadded).join(' ')])) {
          const found = this.numbers.last(key, MOST_HOLDERS + 1);
          for (const n of found.length > MOST_HOLDERS ? [] : found) {
            const [item, { form, telling }] = [this.holders[n] as Item, this.forms[n] as Form];
            if (accepts(item)) hits.push({ quote: { item, form, telling }, start, end });
          }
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

function formByLength(form: Form['form']): (length: number) => Form {
  const [short, long] = [
    { form, telling: false },
    { form, telling: true },
  ];
  return (length) => (length >= TELLING_LENGTH ? long : short);
}

function formsOf(reference: string): [key: string, Form][] {
  const parts = wordsOf(reference);
  const digits = parts.filter((part) => /\d/.test(part));
  if (digits.length === 0) return [];
  const whole = [parts.join(''), parts.map(unpadded).join(' ')];
  const serial = unpadded(digits.findLast((part) => !isYear(part)) ?? '');
  const year = digits.find(isYear)?.slice(2);
  const cores = [digits.join(''), digits.map(unpadded).join(' '), serial];
  if (year && serial) cores.push(`${serial} ${unpadded(year)}`, `${unpadded(year)} ${serial}`);
  return [
    ...whole.map((key): [string, Form] => [key, WHOLE(parts.join('').length)]),
    ...cores
      .filter((key) => key.length >= 2 && !isYear(key) && !whole.includes(key))
      .map((key): [string, Form] => [key, CORE(key.length)]),
  ];
}
