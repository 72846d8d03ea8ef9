import { perObject } from '../../model/collections.js';
import type { TextRange } from '../../model/content.js';
import { fold } from '../../text/folding.js';
import { allMatches } from '../../text/patterns.js';
import { isJson } from '../decode/escapes.js';
import { memoised } from '../words/memo.js';
import { camelParts } from '../words/tokens.js';
import { tagsIn } from './handles.js';
import { isXml, leafElements } from './markup.js';
import type { Scene } from './scene.js';

/** A value under a heading, a key, an element's name or a tag. */
export interface Field extends TextRange {
  label: string;
  /** The labels of the record that it is in, and that record's own. */
  neighbours?: string[];
}

export const wordsOfLabel = memoised((label) => fold(camelParts(label).join(' ')));

const JSON_PIECE = /"[^"\\]*(?:\\[\s\S][^"\\]*)*"?(\s*:)?|-?\d[\d.eE+-]*|[{}[\]]/g;

function* jsonFields(text: string): Generator<Field> {
  const open = [{ label: '', neighbours: [''] }];
  for (const { 0: piece, 1: colon, index } of allMatches(text, JSON_PIECE)) {
    const record = open.at(-1) ?? { label: '', neighbours: [] };
    if (piece === '{' || piece === '[') open.push({ label: record.label, neighbours: [record.label] });
    else if (piece === '}' || piece === ']') open.pop();
    else if (colon) {
      record.label = wordsOfLabel(piece.slice(0, 60));
      if (record.neighbours.length < 60) record.neighbours.push(record.label);
    } else {
      const quote = Number(piece.startsWith('"'));
      const { label, neighbours } = record;
      yield { label, neighbours, start: index + quote, end: index + piece.length - quote };
    }
  }
}

const KEYED_LINE =
  /^[ \t;#*-]{0,40}([A-Za-z][\w -]{0,30}?)\*{0,2} ?[:=]\*{0,2}[ \t]+["']?([^\s"']{1,80})["',]{0,2}[ \t]*$/dgm;
const ATTRIBUTE = /\s([\w:-]{1,40})="([^"\s<]{1,80})"/dg;

function* keyedFields(text: string, pattern: RegExp): Generator<Field> {
  for (const { 1: label = '', indices } of allMatches(text, pattern)) {
    const [start = 0, end = 0] = indices?.[2] ?? [];
    yield { label: wordsOfLabel(label), start, end };
  }
}

/** The cells under each header, or only those under a wanted one. */
export function* cellFields(
  { content, tables }: Scene,
  isWanted?: (label: string) => boolean,
): Generator<Field> {
  for (const { table, hasHeader, roleOf } of tables) {
    const header = hasHeader || table.headed === false ? undefined : table.rows[0]?.index;
    let labels: string[] = [];
    let isSkipped = isWanted !== undefined;
    for (const row of table.rows) {
      if (row.index === header || roleOf(row) === 'header') {
        labels = [];
        for (const { column, start, end } of row.cells)
          labels[column] = wordsOfLabel(content.text.slice(start, end));
        isSkipped = isWanted !== undefined && !labels.some(isWanted);
      } else if (!isSkipped)
        for (const { column, start, end } of row.cells) {
          const label = labels[column] ?? '';
          if (!isWanted || isWanted(label)) yield { label, start, end };
        }
    }
  }
}

/** The values of a document that stand under a label, whatever its format. */
export function* labelledFields(scene: Scene): Generator<Field> {
  yield* scene.tables.length > 0 && !isStructured(scene) ? cellFields(scene) : [];
  yield* fieldsOutsideCells(scene);
}

export const isStructured = ({ content: { text } }: Scene): boolean => isJson(text) || isXml(text);

const fieldsOutsideCells = perObject((scene: Scene): Field[] => {
  const { text } = scene.content;
  if (isJson(text)) return [...jsonFields(text)];
  if (isXml(text)) {
    const elements = Array.from(leafElements(text), ({ name, start, end }) => ({
      label: wordsOfLabel(name),
      start,
      end,
    }));
    // What is blanked is syntax, such as the id of a scheme.
    return [...elements, ...keyedFields(text, ATTRIBUTE)].filter(({ start }) => scene.text[start] !== '\t');
  }
  const tags = tagsIn(text).map(({ key, start, end }) => ({ label: wordsOfLabel(key), start, end }));
  return [...(/[:=]/.test(text) ? keyedFields(text, KEYED_LINE) : []), ...tags];
});
