import { decodeHTMLStrict } from 'entities/decode';
import type { TextRange } from '../../model/content.js';
import type { BusinessRecord, TextField } from '../../model/records.js';
import { isField } from '../../model/records.js';
import { decode } from '../decode/index.js';
import { type FieldZone, zoneOfField } from '../detect/fields.js';
import { applyEdits } from '../surrogates/edit.js';
import { tokenise } from '../words/tokens.js';
import type { Revision } from './revision.js';

export interface RecordContext {
  original: string;
  revision: Revision;
  /** Finds and replaces in a value that does not stand in the text. */
  rewrite(value: string, zone: FieldZone | undefined): string;
  /** Replaces a known name that appears only once a value's escapes and line breaks are undone. Surrogates are left. */
  scrub(value: string): string;
}

const collapse = (text: string): string => text.replace(/\s+/g, ' ').trim();

function fromJsonString(written: string): string {
  return written.replace(/\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g, (sequence) => JSON.parse(`"${sequence}"`));
}

/** The ways in which a format escapes or wraps a value. */
const DECODINGS: ((written: string) => string)[] = [
  (written) => written,
  collapse,
  (written) => written.replaceAll('""', '"'),
  (written) => collapse(written.replaceAll('""', '"')),
  (written) => collapse(decodeHTMLStrict(written)),
  fromJsonString,
  (written) => collapse(fromJsonString(written)),
  (written) => collapse(written.replaceAll('\n', '')),
  (written) => collapse(written.replace(/\n|\?\d\d/g, '')),
];

function deliverValue(
  { value, at }: TextField,
  zone: FieldZone | undefined,
  { original, revision, rewrite, scrub }: RecordContext,
): string {
  if (!at) return rewrite(value, zone);
  const written = original.slice(at.start, at.end);
  const moved = revision.move(at);
  const unwrap =
    written === value ? DECODINGS[0] : DECODINGS.find((candidate) => candidate(written) === value);
  if (unwrap) return scrub(unwrap(revision.text.slice(moved.start, moved.end)));
  // The value was put together from pieces of the text, so each of its words gets the replacement that it has there.
  const decoded = decode(written);
  const inText = new Map(
    tokenise(decoded.text).map((token) => {
      const { start, end } = decoded.toWritten(token);
      const place = revision.move({ start: at.start + start, end: at.start + end });
      return [
        decoded.text.slice(token.start, token.end),
        decode(revision.text.slice(place.start, place.end)).text,
      ];
    }),
  );
  const seen = decode(value).text;
  const edits = tokenise(seen).map(({ start, end }) => {
    const word = seen.slice(start, end);
    return { start, end, text: inText.get(word) ?? rewrite(word, zone) };
  });
  return scrub(applyEdits(seen, edits));
}

export function deliverRecord(record: BusinessRecord, context: RecordContext): BusinessRecord {
  return deliverPart(record, '', record, context) as BusinessRecord;
}

function deliverPart(part: unknown, name: string, record: BusinessRecord, context: RecordContext): unknown {
  if (typeof part !== 'object' || part === null) return part;
  if (Array.isArray(part)) return part.map((item) => deliverPart(item, name, record, context));
  if (isField(part)) {
    const field = { ...part };
    if (part.at) field.at = context.revision.move(part.at);
    if (part.kind === 'text') field.value = deliverValue(part, zoneOfField(record, name, part), context);
    return field;
  }
  if (name === 'at') return context.revision.move(part as TextRange);
  const copy: Record<string, unknown> = { ...part };
  for (const key in copy) copy[key] = deliverPart(copy[key], key, record, context);
  return copy;
}
