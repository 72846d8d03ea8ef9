import { CannotMerge, type Edit, EditedText, removal } from '../../../anonymise/edited-text.js';
import { formatMoney } from '../../../model/money.js';
import type { SourceDocument } from '../../../model/private/document.js';
import { statesPay } from './mentions.js';
import type { BookRecord } from './recognise.js';
import { minorOf, type Payment } from './runs.js';

/** A posting up to its assertion, the assertion, and the lines that are nothing but a balance or a comment. */
const ASSERTION = /^([ \t]+[^;\s][^;=\n]*)(==?\*?[^;\n]*\d[^;\n]*)/gm;
const BALANCE_DIRECTIVE = /^\d{4}-\d\d-\d\d[ \t]+balance[ \t].*/gm;
const PAD_DIRECTIVE = /^\d{4}-\d\d-\d\d[ \t]+pad[ \t]/m;
const COMMENT = /^[#*%].*|;.*/gm;
const HAS_AMOUNT = /\S(?: {2}|\t).*\d/;

function figuresIn(text: string): string[] {
  return text.match(/\d+(?:[.,' ]\d{3})*[.,]\d{2}(?!\d)/g)?.map((figure) => figure.replace(/\D/g, '')) ?? [];
}

const figureOf = ({ amount }: BookRecord): string =>
  amount ? formatMoney(amount.value).replace(/\D/g, '') : '';

/** Takes out of a plain-text book the balances that it asserts, and the comments that give somebody's pay. */
export function withoutJournalTraces(source: SourceDocument, payments: Payment[]): SourceDocument {
  const { document, extraction } = source;
  if (extraction.kind !== 'ledger') return source;
  const { text } = document;
  const paid = new Set(payments.flatMap(({ rows }) => rows.map(figureOf)));
  const edits: Edit[] = [];
  for (const { 0: whole, 1: posting = '', index } of text.matchAll(ASSERTION)) {
    if (!HAS_AMOUNT.test(posting)) throw new CannotMerge('it works amounts out from balances');
    edits.push({ start: index + posting.trimEnd().length, end: index + whole.trimEnd().length, text: '' });
  }
  for (const { 0: line, index } of text.matchAll(BALANCE_DIRECTIVE)) {
    if (PAD_DIRECTIVE.test(text)) throw new CannotMerge('it works amounts out from balances');
    edits.push({ start: index, end: index + line.replace(/;.*/, '').length, text: '' });
  }
  for (const { 0: comment, index } of text.matchAll(COMMENT)) {
    if (statesPay(comment) || figuresIn(comment).some((figure) => paid.has(figure)))
      edits.push(removal(text, { start: index, end: index + comment.length }));
  }
  if (edits.length === 0) return source;
  const edited = new EditedText(text, edits);
  return {
    ...source,
    document: { ...document, text: edited.text, ...edited.moveLayout(document) },
    extraction: { ...extraction, records: edited.moveFields(extraction.records) },
  };
}

/** Throws if a merged document still gives single payments away, as on another sheet. */
export function checkForTraces({ document, extraction }: SourceDocument, payments: Payment[]): void {
  const remaining = new Set(
    extraction.records.flatMap((record) =>
      'amount' in record && record.amount ? [Math.abs(record.amount.value.minor)] : [],
    ),
  );
  // A round amount turns up anywhere, so only uneven ones count.
  const gone = payments
    .flatMap(({ rows }) => rows)
    .filter((row) => !remaining.has(Math.abs(minorOf(row))) && minorOf(row) % 100 !== 0);
  const figures = new Set(figuresIn(document.text));
  const seen = gone.filter((row) => figures.has(figureOf(row)));
  if (seen.length > 0 && seen.length * 2 >= gone.length)
    throw new CannotMerge('the amounts stand elsewhere in it too');
}
