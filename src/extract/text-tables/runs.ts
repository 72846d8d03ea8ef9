import type { Line } from '../lines.js';
import { type Fit, fitsOf } from './shape.js';
import { type Token, tokensOf } from './tokens.js';

export interface RunLine extends Line {
  /** An entry has a date and a number. One that is `dated` lacks the number, and a `note` is indented under either. */
  role: 'entry' | 'dated' | 'note' | 'comment' | 'other';
  tokens: Token[];
  fits: Fit[];
}

export const LONGEST_LINE = 400;
const MOST_LINES_BETWEEN = 3;
const COMMENT = /^\s*(?:--|#|;|\/\/|%|[=*_-]{3})/;
const SECTION = /^#{1,6} /;
export const BALANCE =
  /^\W*(?:\p{L}+ ){0,2}(?:balance|(?:sub)?total|saldo|solde|summe|\p{L}*bestand|forward|[bc]\/[fd])\b/iu;

const indentOf = ({ text }: Line): number => text.search(/\S/);

function classify(line: Line, above: RunLine | undefined): RunLine {
  const tokens = line.text.length <= LONGEST_LINE && /\d/.test(line.text) ? tokensOf(line) : [];
  const fits = fitsOf(tokens);
  const as = (role: RunLine['role']): RunLine => ({ ...line, role, tokens, fits });
  // A line may open with a hashtag, but an entry that was struck out opens with a bare mark.
  const tagged = tokens[0]?.kind === 'tag' && fits.length > 0 && !BALANCE.test(line.text);
  if (COMMENT.test(line.text) && !tagged) return as('comment');
  if (fits.length > 0) return as('entry');
  if (
    tokens.slice(0, 2).some(({ kind }, at) => kind === 'date' && (at === 0 || tokens[0]?.kind === 'number'))
  )
    return as('dated');
  const under = above && above.role !== 'other' && above.role !== 'comment' && !BALANCE.test(line.text);
  return as(
    under && (above.role === 'note' ? indentOf(line) >= indentOf(above) : indentOf(line) > indentOf(above))
      ? 'note'
      : 'other',
  );
}

export interface Run {
  /** From the first entry to the last, with the comments and balances around them. */
  lines: RunLine[];
  /** Nothing but the run stands in the text. */
  alone: boolean;
  /** It is one period of a book whose other periods were found. */
  continues?: true;
}

/** The stretches of a text in which dated lines follow one another. `hasSections` says that `#` opens a heading. */
export function runsOf(lines: readonly Line[], hasSections: boolean): Run[] {
  const all: RunLine[] = [];
  for (const [at, line] of lines.entries()) {
    if (line.text) all.push(classify(line, lines[at - 1]?.text ? all.at(-1) : undefined));
  }
  const isSection = (line: RunLine): boolean => hasSections && SECTION.test(line.text);
  const spans: [first: number, last: number][] = [];
  let between = Number.POSITIVE_INFINITY;
  for (const [at, line] of all.entries()) {
    const span = spans.at(-1);
    if (isSection(line)) between = Number.POSITIVE_INFINITY;
    else if (line.role === 'other') between++;
    else if (line.role !== 'comment') {
      if (span && between <= MOST_LINES_BETWEEN) span[1] = at;
      else spans.push([at, at]);
      between = 0;
    }
  }
  const belongs = (line: RunLine | undefined): boolean =>
    line !== undefined &&
    !isSection(line) &&
    BALANCE.test(line.text) &&
    line.tokens.some(({ kind }) => kind === 'number');
  let reached = 0;
  return spans.map(([first, last]) => {
    let [from, to] = [first, last + 1];
    for (let at = first - 1; at >= reached && (belongs(all[at]) || all[at]?.role === 'comment'); at--)
      if (belongs(all[at])) from = at;
    for (
      let at = to;
      belongs(all[at]) || (all[at]?.role === 'comment' && !isSection(all[at] as RunLine));
      at++
    )
      if (belongs(all[at])) to = at + 1;
    reached = to;
    const alone =
      spans.length === 1 && all.every(({ role }, at) => role === 'comment' || (at >= from && at < to));
    return { lines: all.slice(from, to).filter(({ text }) => /[\p{L}\d]/u.test(text)), alone };
  });
}
