import { CannotMerge, EditedText } from '../../../anonymise/edited-text.js';
import { groupBy } from '../../../model/collections.js';
import { packList } from '../../../model/packed.js';
import type { SourceDocument } from '../../../model/private/document.js';
import type { BusinessRecord } from '../../../model/records.js';
import { isBookRow } from '../extract/witnesses/rows.js';
import { AmountStyle, withMinor } from './amounts.js';
import { oldestFirst, shiftedBalances } from './balances.js';
import { withCover } from './cover.js';
import { heldRecords } from './held.js';
import { type BookRecord, payeeOf, saysPay } from './recognise.js';
import { assertStillParses } from './record-rows.js';
import { findPayments, type Merge, type Payment, planMerges } from './runs.js';
import { sectionsOf } from './sections.js';
import { TableRows } from './table-rows.js';
import { rewriteEntries } from './text-entries.js';
import { checkForTraces, withoutJournalTraces } from './traces.js';

/**
 * Merges people's pay into one total per run, with no payees. Gives `source` itself if it has no pay lines, and
 * a reason to withhold it if they cannot be rewritten safely.
 */
export function mergePay(source: SourceDocument): SourceDocument | { withhold: string } {
  if (!source.extraction.records.some((record) => isBookRow(record) && saysPay(record) && payeeOf(record)))
    return source;
  const held = heldRecords(source.extraction.records);
  const sections = sectionsOf(source.document, held).map(oldestFirst);
  const isPlainText = !source.document.tables?.length;
  const payments = findPayments(sections.flat(), !isPlainText);
  if (payments.length === 0) return source;
  try {
    const rewritten = rewrite(source, held, sections, planBySection(sections, payments, isPlainText));
    const merged = isPlainText ? withoutJournalTraces(rewritten, payments) : rewritten;
    checkForTraces(merged, payments);
    return merged;
  } catch (error) {
    if (!(error instanceof CannotMerge)) throw error;
    return { withhold: `It shows people's pay, and ${error.message}. Export it as CSV, without subtotals.` };
  }
}

function planBySection(sections: BookRecord[][], payments: Payment[], isPlainText: boolean): Merge[] {
  const paid = new Set(payments.flatMap(({ rows }) => rows));
  const sectionOf = new Map<BookRecord, number>();
  for (const [section, rows] of sections.entries())
    for (const row of rows) if (paid.has(row)) sectionOf.set(row, section);
  const placeOf = ({ rows: [first] }: Payment): number | undefined => first && sectionOf.get(first);
  const parts = [...groupBy(payments, placeOf).values()];
  const dayOf = (payment?: Payment): string | undefined => payment?.rows[0]?.date?.value;
  parts.forEach((part, position) => {
    const others = [parts[position - 1] ?? [], parts[position + 1] ?? []].flat();
    // One line of a run left alone on the next page would show one person's pay.
    const cutOff = part.length === 1 && others.some((other) => dayOf(other) === dayOf(part[0]));
    if (cutOff) throw new CannotMerge('a subtotal or a page break divides a pay run');
  });
  return parts.flatMap((part) =>
    withCover(planMerges(part), sections[(part[0] && placeOf(part[0])) ?? -1] ?? [], paid, isPlainText),
  );
}

/** `sections` and `merges` are made of the `held` records, which have the positions of the source's own. */
function rewrite(
  source: SourceDocument,
  held: BusinessRecord[],
  sections: BookRecord[][],
  merges: Merge[],
): SourceDocument {
  const { text, pages } = source.document;
  const rows = sections.flat();
  const style = new AmountStyle(
    text,
    rows.flatMap(({ amount }) => amount ?? []),
  );
  const tableRows = new TableRows(source.document, source.extraction.tables, style);
  const balances = shiftedBalances(rows, merges);

  const replaced = new Map<BusinessRecord, BookRecord>();
  tableRows.drop(merges.flatMap(({ kept, dropped }) => (tableRows.holds(kept) ? dropped : [])));
  const inText = merges.filter(({ kept }) => !tableRows.holds(kept));
  for (const merge of merges)
    if (tableRows.holds(merge.kept)) replaced.set(merge.kept, tableRows.merge(merge));
  const { removals, rewritten } = rewriteEntries(source.document, rows, inText, balances, style);
  const edits = [...removals, ...rewritten.map(({ edit }) => edit)];
  for (const [row, minor] of balances) {
    const current = replaced.get(row) ?? row;
    if (current.type !== 'bank_line' || !current.balance || inText.some(({ kept }) => kept === row)) continue;
    const inTable = tableRows.holds(row);
    if (!inTable) edits.push(style.rewrite(current.balance, minor));
    const balance = inTable
      ? tableRows.setAmount(row, current.balance, minor)
      : withMinor(current.balance, minor);
    replaced.set(row, { ...current, balance });
  }

  const { tables, readings } = tableRows.result();
  const edited = new EditedText(text, [...edits, ...tableRows.edits]);
  if (tables?.some(({ layout }) => layout === 'records')) assertStillParses(text, edited.text);
  const fresh = new Map<BusinessRecord, BookRecord>(rewritten.flatMap(({ records }) => records(edited)));
  const dropped = new Set<BusinessRecord>(merges.flatMap((merge) => merge.dropped));
  function* moved(): Iterable<BusinessRecord> {
    let position = 0;
    for (const whole of source.extraction.records) {
      const record = held[position++] as BusinessRecord;
      if (!dropped.has(record)) yield fresh.get(record) ?? edited.moveFields(replaced.get(record) ?? whole);
    }
  }
  return {
    ...source,
    document: { ...source.document, text: edited.text, ...edited.moveLayout({ text, pages, tables }) },
    extraction: { ...source.extraction, records: packList(moved()), tables: readings },
  };
}
