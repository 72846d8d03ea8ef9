import type { TextRange } from '../../model/content.js';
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

/** A text as a reader sees it, and the way between its offsets and those of the text as written. */
export interface Decoded {
  text: string;
  toDecoded<T extends TextRange>(range: T): T;
  /** The range grows to hold every escape that it touches. */
  toWritten<T extends TextRange>(range: T): T;
}

/** In the order in which a text was most likely wrapped, from the outside in. */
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

/** An escaped quote or bracket must not read as the syntax of the file that it stands in. */
function asData(edit: Edit, text: string, inXml: boolean): Edit {
  if (edit.text === '"') return { ...edit, text: /[\s"([=]/.test(text.charAt(edit.start - 1)) ? '“' : '”' };
  if (edit.text === '\\') return { ...edit, text: '/' };
  if (inXml && /^[<>']$/.test(edit.text)) return { ...edit, text: '‹›’'.charAt("<>'".indexOf(edit.text)) };
  return edit;
}

/** The first place in a sorted list whose value is at least `least`. */
function firstAtLeast(sorted: Int32Array, least: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as number) < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Carries an offset for each character through edits. A new character takes one from those it replaces. */
function carried(offsets: Int32Array, edits: Edit[], length: number, side: 'first' | 'last'): Int32Array {
  const moved = new Int32Array(length);
  let [read, filled] = [0, 0];
  for (const { start, end, text } of edits) {
    while (read < start) moved[filled++] = offsets[read++] as number;
    moved.fill(offsets[side === 'first' ? start : end - 1] as number, filled, filled + text.length);
    filled += text.length;
    read = end;
  }
  moved.set(offsets.subarray(read), filled);
  return moved;
}

function ownPlaces(length: number): { starts: Int32Array; ends: Int32Array } {
  const offsets = new Int32Array(length + 1);
  for (let at = 0; at <= length; at++) offsets[at] = at;
  return { starts: offsets.subarray(0, length), ends: offsets.subarray(1) };
}

/** Undoes escapes, invisible characters, look-alike forms and line breaks inside a label or a number. */
export const decode = forLastDocument((written): Decoded => {
  const inXml = isXml(written);
  let text = written;
  let places: { starts: Int32Array; ends: Int32Array } | undefined;
  for (const step of STEPS) {
    const edits = step(text).map((edit) => asData(edit, text, inXml));
    if (edits.length === 0) continue;
    places ??= ownPlaces(text.length);
    text = applyEdits(text, edits);
    places = {
      starts: carried(places.starts, edits, text.length, 'first'),
      ends: carried(places.ends, edits, text.length, 'last'),
    };
  }
  if (!places) return { text, toDecoded: (range) => range, toWritten: (range) => range };
  const { starts, ends } = places;
  return {
    text,
    toDecoded: (range) => {
      const start = firstAtLeast(ends, range.start + 1);
      return { ...range, start, end: Math.max(start, firstAtLeast(starts, range.end)) };
    },
    toWritten: (range) => {
      const start = starts[range.start] ?? written.length;
      return { ...range, start, end: range.end > range.start ? (ends[range.end - 1] ?? start) : start };
    },
  };
});

/** A copy of a document or an extraction with every range in it moved. */
export function withRangesMoved<T>(value: T, move: (range: TextRange) => TextRange): T {
  const visit = (item: unknown): unknown => {
    if (typeof item !== 'object' || item === null || ArrayBuffer.isView(item)) return item;
    if (Array.isArray(item)) return item.map(visit);
    const copy: Record<string, unknown> = { ...item };
    for (const key in copy) copy[key] = visit(copy[key]);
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
  if (decoded.text === document.text) return { document, extraction, decoded };
  return {
    document: { ...withRangesMoved(document, decoded.toDecoded), text: decoded.text },
    extraction: withRangesMoved(extraction, decoded.toDecoded),
    decoded,
  };
}
