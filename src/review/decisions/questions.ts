import { type Box, overlaps, type TextRange } from '../../model/content.js';
import type { SourceDocument } from '../../model/private/document.js';
import type { AnyField, BusinessRecord, Witness } from '../../model/records.js';
import { currencyOf, type FieldKind, fieldOf, plainValue, reviewedFields, spotOf } from './fields.js';
import { valuesSlot } from './slots.js';

/** Where something stood: in the text, and on the page if there is one. */
export interface Spot {
  at?: TextRange;
  page?: number;
  box?: Box;
}

export interface ReadValue extends Spot {
  name: string;
  kind: FieldKind;
  value?: string;
  witnesses: readonly Witness[];
  /** Why it is worth a look. */
  doubt?: string;
}

export interface ValuesDetail {
  hash: string;
  record: number;
  type: string;
  /** A book's row. */
  row?: TextRange;
  currency: string;
  fields: ReadValue[];
}

export interface Question<Detail> {
  slot: string;
  /** The id of the document that it is about. */
  document: string;
  risk: number;
  why: string;
  title: string;
  detail: Detail;
}

/** Below this risk, a record is listed only on request. */
export const UNSURE = 30;
const POOR_CONFIDENCE = 0.8;
const BILLS = new Set(['invoice', 'credit_note', 'receipt']);
const RISK_IF_MISSING: Record<string, number> = { total: 80, date: 60, number: 55, seller: 35 };

function doubtOf(
  { document, extraction }: SourceDocument,
  { type }: BusinessRecord,
  name: string,
  field?: AnyField,
): [number, string] | undefined {
  if (!field) {
    const risk = BILLS.has(type) && !(type === 'receipt' && name === 'number') && RISK_IF_MISSING[name];
    return risk ? [risk, 'was not found'] : undefined;
  }
  const { at, confirmedBy } = field;
  if (field.kind === 'date' && field.stray && !confirmedBy.includes('reviewer'))
    return [85, 'is far from its neighbours'];
  if (confirmedBy.length > 0) return undefined;
  const scan = at && document.pages?.find((page) => page.source === 'ocr' && overlaps(page, at));
  const words = at && scan ? scan.words.filter((word) => overlaps(word, at)) : [];
  if (words.some(({ confidence = 1 }) => confidence < POOR_CONFIDENCE)) return [70, 'was poorly read'];
  if (name === 'total' || (scan && name === 'amount')) return [scan ? 65 : 50, 'rests on one reading'];
  if (scan && (name === 'number' || (name === 'date' && type !== 'bank_line')))
    return [UNSURE, 'rests on OCR alone'];
  const [statement] = extraction.records;
  const isUntied = name === 'amount' && statement?.type === 'statement' && statement.ties === false;
  return isUntied ? [45, 'does not lead to the balance'] : undefined;
}

/** Makes a question of every invoice, receipt or the like, and of those rows of a statement that are in doubt. */
export function valueQuestions(source: SourceDocument): Question<ValuesDetail>[] {
  const { document, extraction } = source;
  return extraction.records.flatMap((record, position) => {
    const row = 'at' in record ? record.at : undefined;
    if (row && !document.pages) return [];
    const judged = Object.entries(reviewedFields(record)).map(([name, kind]) => {
      const field = fieldOf(record, name);
      const [risk = 0, doubt] = doubtOf(source, record, name, field) ?? [];
      return { name, kind, field, risk, doubt };
    });
    const [worst] = judged.toSorted((a, b) => b.risk - a.risk);
    if (!worst || (row && worst.risk < UNSURE)) return [];
    const fields = judged.map(({ name, kind, field, doubt }) => ({
      ...{
        name,
        kind,
        doubt,
        value: field && plainValue(field),
        witnesses: field?.confirmedBy ?? [],
        at: field?.at,
      },
      ...(field?.box ? { page: field.page, box: field.box } : field?.at && spotOf(document, field.at)),
    }));
    const { hash, path } = document;
    return {
      slot: valuesSlot(hash, position),
      document: source.id,
      risk: worst.risk,
      why: worst.doubt ? `Its ${worst.name} ${worst.doubt}` : 'No doubt',
      title: path.slice(path.lastIndexOf('/') + 1),
      detail: { hash, record: position, type: record.type, row, currency: currencyOf(record), fields },
    };
  });
}
