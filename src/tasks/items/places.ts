import { plainDecimal } from '../../../verifiers/derivations/values.js';
import { remembering } from '../../model/collections.js';
import type { Condition, Derivation } from '../../model/derivation.js';
import type { World } from '../../runtime/world/world.js';
import { findAmounts, readDecimal } from '../../text/amounts.js';
import { findDates } from '../../text/dates.js';
import { LEAST_SUPPORT } from '../derive/guards.js';

// Each of these builds a derivation, and gives nothing if a part that it needs is missing.

type Part = Derivation | undefined;

const CITED = 3;
const areAll = (parts: readonly Part[]): parts is Derivation[] => parts.length > 0 && parts.every(Boolean);

/** The id under which a derivation reads what the queue shows of an item. */
export const queued = (item: string): string => `item:${item}`;
/** The same for the brief's text, and for one of a paper's lines. */
export const BRIEF = 'brief';
export const lineOf = (record: string, position: number): string => `${record}#${position}`;

/** A field of a record, a cell of a row, or a document's `folder` or `kind`. */
export const cell = (row: string, column: string | number): Derivation => ({ op: 'cell', row, column });
export const constant = (value: number): Derivation => ({ op: 'constant', value: String(value) });

export function plus(...of: Part[]): Part {
  return areAll(of) ? (of.length === 1 ? of[0] : { op: 'add', of }) : undefined;
}

export const times = (...of: Part[]): Part => (areAll(of) ? { op: 'multiply', of } : undefined);
export const signed = (sign: number, of: Part): Part => (of && sign < 0 ? { op: 'negate', of } : of);
export const less = (whole: Part, ...parts: Part[]): Part =>
  plus(whole, ...parts.map((part) => signed(-1, part)));
export const rounded = (of: Part, places: number): Part => of && { op: 'round', of, places };
export const percent = (of: Part): Part => times(of, constant(0.01));

/** The value on which earlier rows agree. One row alone may be chance. */
export function asBefore(rows: readonly string[], column: string, where: Condition[] = []): Part {
  return rows.length < LEAST_SUPPORT
    ? undefined
    : { op: 'precedent', rows: rows.slice(-CITED), column, where };
}

/** How many of some documents' records meet the conditions. It shows that something is not there. */
export function counted(documents: readonly string[], type: string, where: Condition[]): Part {
  const from = documents.map((document) => ({ document, table: type }));
  return from.length > 0 ? { op: 'count', from, where } : undefined;
}

type Quote = Extract<Derivation, { op: 'quote' }>;
type Spotted = Omit<Quote, 'op' | 'segment'>;

/**
 * The text with a space for each character that is no letter or digit. Where that character has two code units, a NUL
 * follows, so that offsets hold. A search in it needs no Unicode class, which takes far longer to compile than to run.
 */
const onlyWords = remembering(
  (text) => text.replace(/[^\p{L}\d\u{10000}-\u{10ffff}]/gu, ' ').replace(/[^\p{L}\0-\uffff]/gu, ' \0'),
  1000,
);

/** Looks for something in a text or a document, and quotes the first place that has it. */
export class Quoter {
  constructor(readonly segments: readonly { id: string; text: string }[]) {}

  static of(document: string, world: World): Quoter {
    return new Quoter(world.segmentsOf(document));
  }

  /** Whatever their case, and whatever stands between their letters and digits. */
  words(sought: string | undefined): Part {
    const parts = sought?.match(/[\p{L}\d]+/gu);
    if (!parts) return undefined;
    const pattern = new RegExp(`(?<=^|[ \\0])${parts.join('(?: \\0?){0,3}')}(?= |$)`, 'iu');
    return this.#first((text) => {
      const found = pattern.exec(onlyWords(text));
      return found ? [{ text: text.slice(found.index, found.index + found[0].length), as: 'text' }] : [];
    });
  }

  /** A number, whatever its sign. */
  number(sought: number | string): Part {
    const size = plainDecimal(String(sought).replace(/^-/, ''));
    return this.#first((text) =>
      findAmounts(text).flatMap((found) =>
        (['.', ','] as const)
          .filter((mark) => plainDecimal(readDecimal({ ...found, negative: false }, mark) ?? '') === size)
          .map((notation) => ({ text: found.digits, as: 'number', notation })),
      ),
    );
  }

  day(sought: string | undefined): Part {
    return this.#first((text) =>
      findDates(text).flatMap(({ start, end, readings }) =>
        (['dmy', 'mdy', 'ymd'] as const)
          .filter((order) => sought && readings[order] === sought)
          .map((notation) => ({ text: text.slice(start, end), as: 'date', notation })),
      ),
    );
  }

  #first(spot: (text: string) => Spotted[]): Part {
    for (const { id, text } of this.segments) {
      const [found] = spot(text);
      if (found) return { op: 'quote', segment: id, ...found };
    }
    return undefined;
  }
}
