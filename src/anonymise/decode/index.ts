import type { TextRange } from '../../model/content.js';
import { mapList } from '../../model/packed.js';
import { isXml } from '../detect/markup.js';
import { applyEdits, type Edit } from '../surrogates/edit.js';
import { forLastDocument } from '../words/memo.js';
import {
  backslashEscapes,
  characterReferences,
  markdownEscapes,
  percentEscapes,
  quotedPrintable,
} from './escapes.js';
import { speltAddresses, unusualForms, wrappedLines } from './forms.js';
import { lostLetters, mojibake } from './mojibake.js';
import { OffsetMap } from './offsets.js';

/** A text as a reader sees it, with a mapping between its offsets and those of the text as written. */
export interface Decoded {
  text: string;
  toDecoded<T extends TextRange>(range: T): T;
  /** The range grows to hold every escape that it touches. */
  toWritten<T extends TextRange>(range: T): T;
}

/** The steps run in the order in which encodings are most often nested, the outermost first. */
const STEPS = [
  backslashEscapes,
  markdownEscapes,
  quotedPrintable,
  characterReferences,
  percentEscapes,
  mojibake,
  lostLetters,
  unusualForms,
  speltAddresses,
  wrappedLines,
];

/** No step changes a text without one of these, and most cells have none. A new step must add its own sign. */
const MAY_BE_ENCODED = /[\\=&%\n\x80-\uffff]|[ ([{](?:at|AT)[ )\]}]/;

/** An escaped quote or bracket must not read as the syntax of the file that it stands in. */
function asData(edit: Edit, text: string, inXml: boolean): Edit {
  if (edit.text === '"') return { ...edit, text: /[\s"([=]/.test(text.charAt(edit.start - 1)) ? '“' : '”' };
  if (edit.text === '\\') return { ...edit, text: '/' };
  if (inXml && /^[<>']$/.test(edit.text)) return { ...edit, text: '‹›’'.charAt("<>'".indexOf(edit.text)) };
  return edit;
}

const unmoved = <T extends TextRange>(range: T): T => range;

/** Undoes escapes, invisible characters, look-alike forms and line breaks inside a label or a number. */
export const decode = forLastDocument((written): Decoded => {
  if (!MAY_BE_ENCODED.test(written)) return { text: written, toDecoded: unmoved, toWritten: unmoved };
  let text = written;
  const maps: OffsetMap[] = [];
  for (const step of STEPS) {
    const found = step(text);
    if (found.length === 0) continue;
    const inXml = isXml(written);
    const edits = found.map((edit) => asData(edit, text, inXml));
    text = applyEdits(text, edits);
    const map = new OffsetMap(edits);
    if (!map.movesNothing) maps.push(map);
  }
  if (maps.length === 0) return { text, toDecoded: unmoved, toWritten: unmoved };
  return {
    text,
    toDecoded: (range) => {
      const start = Math.min(
        text.length,
        maps.reduce((offset, map) => map.newStart(offset), range.start),
      );
      const end = Math.min(
        text.length,
        maps.reduce((offset, map) => map.newEnd(offset), range.end),
      );
      return { ...range, start, end: Math.max(start, end) };
    },
    toWritten: (range) => {
      const start =
        range.start < text.length
          ? maps.reduceRight((offset, map) => map.oldStart(offset), range.start)
          : written.length;
      const isFilled = range.end > range.start && range.end <= text.length;
      return {
        ...range,
        start,
        end: isFilled ? maps.reduceRight((offset, map) => map.oldEnd(offset), range.end) : start,
      };
    },
  };
});

/** A copy of a document or an extraction with every range in it moved. */
export function withRangesMoved<T>(value: T, move: (range: TextRange) => TextRange): T {
  const visit = (item: unknown): unknown => {
    if (typeof item !== 'object' || item === null || ArrayBuffer.isView(item)) return item;
    if (Array.isArray(item)) return mapList(item, visit);
    const copy: Record<string, unknown> = { ...item };
    for (const key in copy) if (typeof copy[key] === 'object') copy[key] = visit(copy[key]);
    const { start, end } = copy;
    return typeof start === 'number' && typeof end === 'number'
      ? Object.assign(copy, move({ start, end }))
      : copy;
  };
  return visit(value) as T;
}

/** A document and its extraction as a reader sees them. Every recogniser works on these. */
export function decodeSource<D extends { text: string }, E>(
  document: D,
  extraction: E,
): { document: D; extraction: E; decoded: Decoded } {
  const decoded = decode(document.text);
  if (decoded.toDecoded === unmoved)
    return { document: { ...document, text: decoded.text }, extraction, decoded };
  return {
    document: { ...withRangesMoved(document, decoded.toDecoded), text: decoded.text },
    extraction: withRangesMoved(extraction, decoded.toDecoded),
    decoded,
  };
}
