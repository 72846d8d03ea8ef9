import { remembering } from '../model/collections.js';
import type { TextRange } from '../model/content.js';
import type { IsoDate } from '../model/dates.js';
import type { DocumentKind } from '../model/extraction.js';
import type { Money } from '../model/money.js';
import type {
  AnyField,
  BusinessRecord,
  DateField,
  MoneyField,
  TextField,
  Witness,
} from '../model/records.js';
import { rangeOf } from './lines.js';

/** What one reader of books makes of a table or a text. */
export interface Book {
  kind: DocumentKind;
  records: BusinessRecord[];
  warnings: string[];
}

/** Most fields of a long book have no witness, and share this list. */
const UNCONFIRMED: readonly Witness[] = Object.freeze([]);

function fieldOf<Kind, Value>(kind: Kind, value: Value, at: TextRange | undefined, witnesses: Witness[]) {
  const confirmedBy = witnesses.length > 0 ? witnesses : UNCONFIRMED;
  return at ? { kind, value, at: rangeOf(at), confirmedBy } : { kind, value, confirmedBy };
}

export function textField(value: string, at?: TextRange, ...confirmedBy: Witness[]): TextField {
  return fieldOf('text', value, at, confirmedBy);
}

export function dateField(value: IsoDate, at?: TextRange, ...confirmedBy: Witness[]): DateField {
  return fieldOf('date', value, at, confirmedBy);
}

export function moneyField(value: Money, at?: TextRange, ...confirmedBy: Witness[]): MoneyField {
  return fieldOf('money', value, at, confirmedBy);
}

export function negated(field: MoneyField): MoneyField {
  const { minor, currency } = field.value;
  return { ...field, value: { minor: 0 - minor, currency } };
}

/** Most amounts of a long book have the same one witness, and share its list. */
const soleWitness = remembering((witness) => Object.freeze([witness as Witness]));

export function confirm(field: AnyField | undefined, witness: Witness): void {
  if (!field || field.confirmedBy.includes(witness)) return;
  field.confirmedBy = field.confirmedBy.length > 0 ? field.confirmedBy.concat(witness) : soleWitness(witness);
}

/** The words at a range without the space around them, or nothing if there are none. */
export function textIn(
  text: string,
  { start, end }: TextRange,
  ...confirmedBy: Witness[]
): TextField | undefined {
  const raw = text.slice(start, end);
  const value = raw.trim();
  const from = start + raw.length - raw.trimStart().length;
  return value ? textField(value, { start: from, end: from + value.length }, ...confirmedBy) : undefined;
}

/** One text from parts that wrap or continue each other. Its range covers them all. */
export function joined(parts: (TextField | undefined)[], glue = ' '): TextField | undefined {
  const present = parts.filter((part) => part !== undefined);
  const [first] = present;
  if (!first || present.length === 1) return first;
  const ranges = present.flatMap(({ at }) => at ?? []);
  const at = ranges.reduce<TextRange | undefined>(
    (all, { start, end }) => ({
      start: Math.min(all?.start ?? start, start),
      end: Math.max(all?.end ?? end, end),
    }),
    undefined,
  );
  return textField(present.map(({ value }) => value).join(glue), at, ...first.confirmedBy);
}

/** One warning for all the lines that were left out for one reason. */
export function leftOut(examples: string[], reason: string, fix: string): string[] {
  const example = examples[0]?.replace(/\s+/g, ' ').trim().slice(0, 80);
  if (example === undefined) return [];
  const count = examples.length === 1 ? '1 line was' : `${examples.length} lines were`;
  return [`${count} left out ${reason}, such as "${example}". ${fix}`];
}
