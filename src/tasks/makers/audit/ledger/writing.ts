import { groupBy } from '../../../../model/collections.js';
import type { Edit } from '../../../../model/job.js';
import type { Segment, WorldCell, WorldColumn } from '../../../../model/world.js';
import { dateIn, postingIn, withValues } from '../../../jobs/journal-text.js';
import type { Amount, Entry, Label } from './entries.js';

/** How an entry is to read in place of how it does. */
export interface Miswriting {
  /** For each of its amounts, the cents. */
  cents?: number[];
  /** Each label with the entry and the label that it is to read as. */
  labels?: { label: Label; like: Entry; as: Label }[];
  /** It gets this entry's day. */
  dayOf?: Entry;
}

/** A row's new cells, or a journal line's new text. */
export type Rewritten = Pick<Extract<Edit, { op: 'change' }>, 'text' | 'cells'>;

/** A cell with only what an edit can hold. */
export const asEdited = ({ column, text, value, formula, type }: WorldCell): WorldCell => ({
  column,
  text,
  value,
  formula,
  type,
});

export function cellIn({ row }: Segment, { column }: WorldColumn): WorldCell {
  return asEdited(row?.cells.find((other) => other.column === column) ?? { column, text: '' });
}

/** A cell that holds another amount, with its plain value written as the old one's was. */
export function holding(cell: WorldCell, text: string, cents: number): WorldCell {
  const plain =
    /\.\d\d$/.test(cell.value ?? '') && !cell.type ? (cents / 100).toFixed(2) : String(cents / 100);
  return { ...cell, text, value: cell.value && plain };
}

export function textOf({ segments }: Entry, { line, column }: Amount): string {
  const segment = segments[line];
  if (!segment) return '';
  return segment.row ? cellIn(segment, column).text : (postingIn(segment.text)?.amount ?? '');
}

/** What shows of an amount at a glance: its sign, its length and how round it is. */
export function shapeOf(cents: number): string {
  const digits = String(Math.abs(cents));
  return `${Math.sign(cents)} ${digits.length} ${Math.min(3, digits.length - digits.replace(/0+$/, '').length)}`;
}

const lookOf = (role: string, cents: number): string =>
  `${role} ${String(Math.abs(cents))[0]} ${shapeOf(Math.abs(cents))}`;

/**
 * Writes values as the book does. A wrong amount takes the text of a real one of the same shape with other digits put
 * in, so it has the book's own signs, separators and decimals, and a shape that the book never has is not written.
 */
export class Hand {
  readonly #examples: Map<string, { entry: Entry; amount: Amount }[]>;
  readonly #looks: Map<string, Amount[]>;

  constructor(entries: readonly Entry[]) {
    this.#looks = groupBy(
      entries.flatMap(({ amounts }) => amounts),
      ({ role, cents }) => lookOf(role, cents),
    );
    const written = entries.flatMap((entry) =>
      entry.amounts.filter((amount) => textOf(entry, amount)).map((amount) => ({ entry, amount })),
    );
    this.#examples = groupBy(written, ({ entry, amount }) =>
      this.#keyOf(entry, amount, amount.column, amount.sign * amount.cents),
    );
  }

  /** How often the same account has an amount that looks as `cents` does, for each that looks as the right one. */
  likeness(amount: Amount, cents: number): number {
    const count = (value: number): number => this.#looks.get(lookOf(amount.role, value))?.length ?? 0;
    return count(cents) / count(amount.cents);
  }

  /** One for each of the entry's rows. Nothing, if an amount cannot be written as others are. */
  rewrite(entry: Entry, { cents, labels = [], dayOf }: Miswriting): Rewritten[] | undefined {
    const changes = entry.segments.map(({ row, text }): Rewritten => (row ? { cells: [] } : { text }));
    const set = (
      line: number,
      cells: WorldCell[],
      values: Parameters<typeof withValues>[1],
      alignedAs?: string,
    ): void => {
      const change = changes[line];
      change?.cells?.push(...cells);
      if (change?.text) change.text = withValues(change.text, values, alignedAs);
    };
    for (const [at, amount] of entry.amounts.entries()) {
      const [wrong = amount.cents, segment] = [cents?.[at], entry.segments[amount.line]];
      const own = segment && cellIn(segment, amount.column);
      if (wrong === amount.cents || !own || own.formula || !textOf(entry, amount)) continue;
      const other = wrong * amount.cents < 0 ? amount.opposite : undefined;
      const value = wrong * amount.sign * (other ? -1 : 1);
      const text = this.#textFor(entry, amount, other ?? amount.column, value);
      if (!text) return undefined;
      const cell = holding(own, text, value);
      const cells = other
        ? [
            { ...cell, column: other.column },
            { ...cellIn(segment, other), column: own.column },
          ]
        : [cell];
      set(amount.line, cells, { amount: text });
    }
    for (const { label, like, as } of labels) {
      const donor = like.segments[as.lines[0] ?? 0];
      if (!donor) return undefined;
      for (const line of label.lines)
        set(
          line,
          label.columns.map((column) => cellIn(donor, column)),
          { account: as.value },
          donor.text,
        );
    }
    const [dated] = dayOf?.segments ?? [];
    if (dated)
      for (const line of changes.keys())
        set(
          line,
          entry.layout.days.map((column) => cellIn(dated, column)),
          { date: dateIn(dated.text) },
        );
    return changes;
  }

  #keyOf(entry: Entry, amount: Amount, { column }: WorldColumn, value: number): string {
    const unit = textOf(entry, amount).replace(/[^\p{L}\p{Sc}]/gu, '');
    return [entry.part.deliverable.document, entry.part.table, column, unit, shapeOf(value)].join(' ');
  }

  #textFor(entry: Entry, amount: Amount, column: WorldColumn, value: number): string | undefined {
    const examples = this.#examples.get(this.#keyOf(entry, amount, column, value)) ?? [];
    // A book's manner can change over time, so the example is the nearest one.
    const example =
      examples.find((other) => other.amount === amount) ??
      examples.findLast((other) => other.entry.day <= entry.day) ??
      examples[0];
    return example && withDigits(textOf(example.entry, example.amount), example.amount.cents, value);
  }
}

/** The text of one amount with the digits of another of its shape. Nothing, if its digits are not just the amount's. */
export function withDigits(text: string, cents: number, other: number): string | undefined {
  const [was = '', is = ''] = [cents, other].map((value) => String(Math.abs(value)).padStart(3, '0'));
  const shown = text.replace(/\D/g, '');
  if (!was.startsWith(shown) || /[1-9]/.test(is.slice(shown.length))) return undefined;
  let at = 0;
  return text.replace(/\d/g, () => is.charAt(at++));
}
