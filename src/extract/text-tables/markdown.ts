import { STYLING_TAGS } from '../../model/cell-escapes.js';
import { type Cell, type Table, type TextRange, textAt } from '../../model/content.js';
import { looksLikeMoney, parseAmount } from '../../text/amounts.js';
import { parseDate } from '../../text/dates.js';
import { type Line, linesOf, shifted } from '../lines.js';
import { type DraftRow, toTable, trimmed } from './ranges.js';

const RULE_CELL = /^:?[-=–—]+:?$/;
const EMPHASIS = /^(?:\*{1,3}|_{1,3}|`)/;
const ELEMENT = new RegExp(`^(<(${STYLING_TAGS})(?:\\s[^<>]*)?>)(.+)</\\2>$`, 'i');
const LINK = /^\[([^[\]]+)\]\([^()]*\)$/;
const MARKUP = /\\[!-/:-@[-`{-~]|\*\*|<\w|&#?\w+;/;

/** The line of dashes under a header, or a border of a drawn table. */
function isRule({ text }: Line): boolean {
  const cells = text.replace(/^[\s>]+/, '').split(/[|+]/);
  const filled = cells.map((cell) => cell.trim()).filter(Boolean);
  return cells.length > 1 && filled.length > 0 && filled.every((cell) => RULE_CELL.test(cell));
}

/** The text has a table that is drawn with pipes and a rule. */
export const hasPipeTable = (text: string): boolean => linesOf(text).some(isRule);

/** A cell or heading without the emphasis, the styling element or the link around it. */
export function withoutEmphasis(text: string, range: TextRange): Omit<Cell, 'column'> | undefined {
  const cell = trimmed(text, range);
  if (!cell) return undefined;
  const words = textAt({ text }, cell);
  const mark = EMPHASIS.exec(words)?.[0];
  if (mark && words.indexOf(mark, mark.length) === words.length - mark.length)
    return withoutEmphasis(text, { start: cell.start + mark.length, end: cell.end - mark.length });
  const [, opening = '[', , styled] = ELEMENT.exec(words) ?? [];
  const inner = styled && !/^[^<]*<\//.test(styled) ? styled : LINK.exec(words)?.[1];
  if (inner)
    return withoutEmphasis(text, shifted({ start: 0, end: inner.length }, cell.start + opening.length));
  return MARKUP.test(words) ? { ...cell, escapes: 'markdown' } : cell;
}

function cutRow(text: string, line: Line): DraftRow {
  const lead = /^[\s>]*\|?/.exec(line.text)?.[0].length ?? 0;
  const pipes = [...line.text.matchAll(/\\.|\|/g)].filter(
    ({ 0: found, index }) => found === '|' && index >= lead,
  );
  const ends = [...pipes.map(({ index }) => index), line.text.length];
  const cells = ends.map((end, at) =>
    withoutEmphasis(text, shifted({ start: at === 0 ? lead : (ends[at - 1] ?? 0) + 1, end }, line.start)),
  );
  return { start: line.start, end: line.end, cells };
}

/** Markdown needs a row over the rule, so people put an empty one there, or their first entry. */
function isHeader(text: string, row: DraftRow | undefined): boolean {
  const cells = row?.cells.flatMap((cell) => (cell ? textAt({ text }, cell) : [])) ?? [];
  const amounts = cells.flatMap((cell) => parseAmount(cell) ?? []);
  return cells.length > 0 && !(cells.some((cell) => parseDate(cell)) && amounts.some(looksLikeMoney));
}

/** A terminal's box characters as the pipes, dashes and pluses that they stand for. Each keeps its place. */
function inAscii(line: Line): Line {
  const text = line.text.replace(/[─-╬]/g, (mark) =>
    '│┃║'.includes(mark) ? '|' : '─━═'.includes(mark) ? '-' : '+',
  );
  return { ...line, text };
}

/** Tables drawn with pipes and a rule, as Markdown, Org and database shells write them. */
export function pipeTables(text: string, lines: readonly Line[]): Table[] {
  const tables: Table[] = [];
  let run: Line[] = [];
  const close = (): void => {
    const rule = run.findIndex((line, at) => at > 0 && isRule(line));
    const drafts = run.filter((line) => !isRule(line)).map((line) => cutRow(text, line));
    const above = run.slice(0, Math.max(rule, 0)).filter((line) => !isRule(line)).length;
    // Without a rule, only pipes at both ends of every line show a table.
    const framed = run.length > 2 && run.every((line) => /^\s*\|.*\|.*\|$/.test(line.text));
    if ((rule > 0 || framed) && drafts.length > 1) {
      const headed = above === 1 ? { headed: isHeader(text, drafts[0]) } : {};
      tables.push(toTable(drafts, { layout: 'markup', ...headed }));
    }
    run = [];
  };
  for (const line of lines.map(inAscii)) {
    if (line.text.includes('|') || (line.text.includes('+') && isRule(line))) run.push(line);
    else if (run.length > 0) close();
  }
  close();
  return tables.filter(({ rows }) => rows.length > 0);
}
