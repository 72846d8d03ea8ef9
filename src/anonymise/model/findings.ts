import type { TextRange } from '../../model/content.js';
import type { Extraction } from '../../model/extraction.js';
import type { Document } from '../../model/private/document.js';
import type { Span } from '../../model/private/span.js';
import { NAME_TYPES } from '../detect/index.js';
import { createScene, inZone, type Scene, ZONE } from '../detect/scene.js';
import { type Harvest, withSpans } from '../harvest.js';
import { isNeutral, isOrdinary } from '../words/dictionary.js';
import { isPersonName, isRegion } from '../words/gazetteer.js';
import { isGeneric, STREET_WORDS } from '../words/grammar.js';
import { wordKeys } from '../words/tokens.js';
import type { Name } from './labels.js';

export interface Harvested {
  document: Document;
  extraction: Extraction;
  harvest: Harvest;
}

const REASON = 'the name model marked it';

/** Adds a model's names to a document's harvest, from which the whole estate learns them. */
export async function withNames(
  { document, extraction, harvest }: Harvested,
  findNames: (text: string) => Promise<Name[]>,
): Promise<Harvest> {
  const scene = createScene(document, extraction, { languages: harvest.languages });
  const { text, repeats } = withoutRepeatedCells(scene);
  const names = await findNames(text);
  const taken = new Uint8Array(text.length);
  for (const { type, start, end } of harvest.findings) if (!NAME_TYPES.has(type)) taken.fill(1, start, end);
  const spans = [...names, ...repeated(names, repeats)]
    // The letters of an address, a key or an IBAN are dealt with, and must teach no names.
    .filter(({ start, end }) => taken.subarray(start, end).includes(0))
    .flatMap((name) => withoutFigures(scene, name))
    .filter((name) => isTelling(scene, name))
    .map((name): Span => ({ ...name, reason: REASON }));
  return withSpans(harvest, document, spans);
}

interface Repeat {
  first: TextRange;
  start: number;
}

/** A ledger is mostly figures and repeats, so the model is shown each cell with words only once. */
function withoutRepeatedCells(scene: Scene): { text: string; repeats: Repeat[] } {
  const cells = scene.content.tables?.flatMap(({ rows }) => rows.flatMap((row) => row.cells)) ?? [];
  const firsts = new Map<string, TextRange>();
  const repeats: Repeat[] = [];
  const pieces: string[] = [];
  let done = 0;
  for (const cell of cells) {
    if (cell.start < done) continue;
    const value = scene.text.slice(cell.start, cell.end);
    const hasWords = /\p{L}{2}/u.test(value) && !inZone(scene, cell, ZONE.figure, ZONE.code);
    const first = firsts.get(value);
    if (hasWords && first) repeats.push({ first, start: cell.start });
    else if (hasWords) firsts.set(value, cell);
    pieces.push(scene.text.slice(done, cell.start), hasWords && !first ? value : '\t'.repeat(value.length));
    done = cell.end;
  }
  return { text: pieces.join('') + scene.text.slice(done), repeats };
}

function* repeated(names: Name[], repeats: Repeat[]): Generator<Name> {
  const byStart = new Map(names.map((name) => [name.start, name]));
  for (const { first, start } of repeats) {
    const shift = start - first.start;
    for (let at = first.start; at < first.end; at++) {
      const name = byStart.get(at);
      if (name) yield { ...name, start: at + shift, end: Math.min(name.end, first.end) + shift };
    }
  }
}

/** An amount or a date must not change, whatever name the model joins it to. */
function withoutFigures({ text, figures, zones }: Scene, { start, end, type }: Name): Name[] {
  const isFigure = (at: number): boolean =>
    Boolean(figures[at]) || zones[at] === ZONE.figure || zones[at] === ZONE.code;
  const rest = text
    .slice(start, end)
    .replace(/./gs, (unit, at: number) => (isFigure(start + at) ? '\n' : unit));
  return [...rest.matchAll(/[\p{L}\p{N}](?:.*[\p{L}\p{M}\p{N}])?/gu)].map(({ 0: part, index }) => ({
    start: start + index,
    end: start + index + part.length,
    type,
  }));
}

/** "Bank", "Invoice" and "France" identify nobody, and a column's heading must stay. */
function isTelling(scene: Scene, name: Name): boolean {
  if (inZone(scene, name, ZONE.header, ZONE.category)) return false;
  const isPerson = (key: string): boolean =>
    name.type === 'PERSON' && inZone(scene, name, ZONE.prose) && isPersonName(key);
  const written = scene.text.slice(name.start, name.end);
  const keys = wordKeys(written);
  // Models trained on news take any lone word in capitals, such as a heading, for a name.
  const isShouted = keys.length === 1 && written === written.toUpperCase();
  if (isShouted && keys.every((key) => isOrdinary(key, scene.languages) && !isPerson(key))) return false;
  return keys.some(
    (key) =>
      key.length > 1 &&
      (isPerson(key) || !(isNeutral(key) || isGeneric(key) || isRegion(key) || STREET_WORDS.has(key))),
  );
}
