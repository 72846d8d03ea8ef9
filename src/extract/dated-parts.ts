import type { z } from 'zod';
import { type TextRange, textAt } from '../model/content.js';
import { latest } from '../model/dates.js';
import type { DocumentKind } from '../model/extraction.js';
import type { BusinessRecord, DateField, TextField } from '../model/records.js';
import type { Extractor } from './index.js';

/** Makes a record of each part that a reader marked, for the documents whose first part is of the type `opening`. */
export function extractParts(
  kind: DocumentKind,
  opening: string,
  schema: z.ZodType<BusinessRecord>,
): Extractor {
  return (document) => {
    if (document.parts?.[0]?.type !== opening) return undefined;
    const text = (at: TextRange): TextField => ({
      kind: 'text',
      value: textAt(document, at),
      at,
      confirmedBy: ['structure'],
    });
    const day = (value: string): DateField => ({ kind: 'date', value, confirmedBy: ['structure'] });
    const records = document.parts.map(({ date, edited, fields, people, files, ...rest }) =>
      schema.parse({
        ...rest,
        ...Object.fromEntries(Object.entries(fields).map(([name, at]) => [name, text(at)])),
        date: day(date),
        ...(edited && { edited: day(edited) }),
        people: people.map(text),
        files: files.map(text),
      }),
    );
    const date = latest(document.parts.map((part) => part.edited ?? part.date));
    return { kind, date, records, tables: [], warnings: [] };
  };
}
