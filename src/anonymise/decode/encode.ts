import type { Span } from '../../model/private/span.js';
import type { Edit } from '../surrogates/edit.js';
import { isJson, quotedStrings } from './escapes.js';
import { decode } from './index.js';

type Editor = (text: string, spans: Span[]) => Edit[];

const SYMBOLS = /[\p{L}\p{N}]+/gu;

/** An edit that keeps its punctuation becomes one for each run of letters, so that escapes between them stay. */
function withoutPunctuation(edit: Edit, original: string): Edit[] {
  const keepsPunctuation = original.replace(SYMBOLS, 'x') === edit.text.replace(SYMBOLS, 'x');
  if (!keepsPunctuation) return [{ ...edit, text: edit.text.replace(/[^\p{L}\p{N} .:_-]/gu, '') }];
  const runs = edit.text.match(SYMBOLS) ?? [];
  return [...original.matchAll(SYMBOLS)].map(({ 0: run, index }, at) => ({
    start: edit.start + index,
    end: edit.start + index + run.length,
    text: runs[at] ?? '',
  }));
}

/** Outside its strings, JSON has only numbers and literals. A number may become another, and no more. */
function keepingJsonValid(written: string, edits: Edit[]): Edit[] {
  const inString = new Uint8Array(written.length);
  for (const { start, end } of quotedStrings(written)) inString.fill(1, start + 1, end - 1);
  return edits.flatMap((edit) => {
    if (inString[edit.start]) return edit;
    const original = written.slice(edit.start, edit.end);
    if (/^(?:true|false|null|[eE])$/.test(original)) return [];
    return /^[1-9]/.test(original) ? { ...edit, text: edit.text.replace(/^0/, '1') } : edit;
  });
}

/** Lets an editor work on what a reader sees, and fits its edits into the text as it was written. */
export function throughEscapes(editor: Editor): Editor {
  return (written, spans) => {
    if (spans.length === 0) return [];
    const decoded = decode(written);
    const json = isJson(written);
    let edits = editor(decoded.text, spans.map(decoded.toDecoded));
    if (json || decoded.text !== written) {
      edits = edits
        .flatMap((edit) => withoutPunctuation(edit, decoded.text.slice(edit.start, edit.end)))
        .map(decoded.toWritten)
        .filter((edit, at, all) => edit.start >= (all[at - 1]?.end ?? 0));
    }
    return json ? keepingJsonValid(written, edits) : edits;
  };
}
