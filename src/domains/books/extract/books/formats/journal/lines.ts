import { textIn } from '../../../../../../extract/fields.js';
import { type Line, shifted } from '../../../../../../extract/lines.js';
import type { TextRange } from '../../../../../../model/content.js';
import type { TextField } from '../../../../../../model/records.js';
import { CURRENCY_PATTERN } from '../../../../../../text/currencies.js';
import type { PostingRecord } from '../../../../records.js';

/** A posting as it is written. */
export interface Leg extends TextRange {
  account: TextField;
  /** The bracket around a virtual account. */
  virtual?: string;
  /** Left out where the amount is for the reader to work out. */
  amount?: TextField;
  /** Its lot's cost or else its price, for each unit or for all. */
  cost?: { written: string; total: boolean };
  /** The balance after it. `inclusive` counts the accounts below too. */
  asserts?: { written: TextField; inclusive: boolean };
  comments: TextField[];
}

export type Description = Pick<PostingRecord, 'party' | 'text' | 'reference'>;

/** Beancount needs only one space after an account, and people slip into the same in ledger. */
const ONE_SPACE = [
  /^\p{Lu}[\p{L}\d-]*(?::[\p{Lu}\d][\p{L}\d-]*)+(?= [-+(]*[\d.][\d.,+*/() -]*[A-Z](?:[A-Z\d._'-]+\s*$|[A-Z\d._'-]*\s*[{@]))/u,
  new RegExp(
    `^[^\\s:]+:(?:\\S| (?! ))+?(?= (?:-?${CURRENCY_PATTERN} ?-?\\d[\\d.,]*|-?[\\d.,]+[.,]\\d\\d ?${CURRENCY_PATTERN})\\s*$)`,
    'u',
  ),
];

function partOf(text: string, line: Line, start: number, end = line.text.length): TextField | undefined {
  return textIn(text, shifted({ start, end }, line.start));
}

/** Each part of a line that a semicolon begins. */
export function commentsOf(text: string, line: Line): TextField[] {
  const unquoted = line.text.replace(/"[^"]*"/g, (quoted) => ' '.repeat(quoted.length));
  return [...unquoted.matchAll(/;[^;]*/g)].flatMap(
    ({ index, 0: part }) => partOf(text, line, index + 1, index + part.length) ?? [],
  );
}

function costIn(annotations: string): Leg['cost'] {
  const [, braces, lot] = /(\{\{?)=?([^{}]*)\}/.exec(annotations) ?? [];
  if (lot !== undefined) {
    const written = lot.split(/,(?!\d)/).find((part) => !/^\s*(?:"|\d{4}-\d\d-)/.test(part)) ?? '';
    return { written, total: braces === '{{' };
  }
  const [, signs, price] = /(@@?)\)?([^[]*)/.exec(annotations) ?? [];
  return price === undefined ? undefined : { written: price, total: signs === '@@' };
}

export function readLeg(text: string, line: Line): Leg | undefined {
  const from = /^\s*(?:[*!]\s*)?/.exec(line.text)?.[0].length ?? 0;
  const body = line.text.slice(from, from + 400).split(';')[0] ?? '';
  const gap =
    ONE_SPACE.map((form) => form.exec(body)?.[0].length).find(Boolean) ?? body.search(/\t|\s\s|\s?$/);
  const virtual = /^(?:\(.*\)|\[.*\])$/.test(body.slice(0, gap)) ? body[0] : undefined;
  const account = partOf(text, line, from + (virtual ? 1 : 0), from + gap - (virtual ? 1 : 0));
  if (!account) return undefined;
  const rest = body.slice(gap);
  const equals = /(?<![{[]|\[[\d/.-]+)==?(\*?)/.exec(rest);
  const figures = rest.slice(0, equals?.index);
  const annotated = figures.search(/[{[]|\(?@|(?<=[\d\p{L}]\s+)\(\p{L}|$/u);
  const balance =
    equals && partOf(text, line, from + gap + equals.index + equals[0].length, from + body.length);
  return {
    start: line.start,
    end: line.end,
    account,
    virtual,
    amount: partOf(text, line, from + gap, from + gap + annotated),
    cost: costIn(figures.slice(annotated)),
    asserts: balance ? { written: balance, inclusive: equals[1] === '*' } : undefined,
    comments: commentsOf(text, line),
  };
}

const QUOTED =
  /^\S+\s+(?:(?:[*!&#?%A-Z]|txn)\s*)?"((?:[^"\\]|\\.)*)"(?:\s+"((?:[^"\\]|\\.)*)")?\s*(?:$|[;#^])/d;
const PLAIN = /^\S+\s*(?:[*!]\s*)?(?:\(([^)]*)\))?([^;|]*)(?:\|([^;]*))?/d;

/** The payee, narration and code after the date, in ledger's, hledger's or beancount's form. */
export function describe(text: string, head: Line): Description {
  const part = (range: [number, number] | undefined): TextField | undefined =>
    range && partOf(text, head, ...range);
  const quoted = QUOTED.exec(head.text)?.indices;
  if (quoted) {
    const reference = part(/\s\^([\w./-]+)[^"]*$/d.exec(head.text.slice(0, 400))?.indices?.[1]);
    return { reference, party: quoted[2] && part(quoted[1]), text: part(quoted[2]) ?? part(quoted[1]) };
  }
  const plain = PLAIN.exec(head.text)?.indices;
  return { reference: part(plain?.[1]), party: part(plain?.[2]), text: part(plain?.[3]) ?? part(plain?.[2]) };
}

/** The first group of a pattern, which needs the `d` flag, in the first comment that has it. */
export function findIn(comments: TextField[], pattern: RegExp): TextField | undefined {
  for (const comment of comments) {
    const [start, end] = pattern.exec(comment.value)?.indices?.[1] ?? [];
    if (start === undefined || end === undefined || !comment.at) continue;
    const value = comment.value.slice(start, end).trimEnd();
    const at = shifted({ start, end: start + value.length }, comment.at.start);
    if (value) return { ...comment, value, at, confirmedBy: [] };
  }
  return undefined;
}
