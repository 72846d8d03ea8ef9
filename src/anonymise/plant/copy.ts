import type { Faker } from '@faker-js/faker';
import { groupBy } from '../../model/collections.js';
import { overlaps, type TextRange } from '../../model/content.js';
import type { SourceDocument } from '../../model/private/document.js';
import type { EntityType, Span } from '../../model/private/span.js';
import { fold } from '../../text/folding.js';
import { isJson } from '../decode/escapes.js';
import { decodeSource, withRangesMoved } from '../decode/index.js';
import { revise } from '../deliver/revision.js';
import { fieldsOf } from '../detect/fields.js';
import { labelledFields } from '../detect/labelled-fields.js';
import { createScene, inZone, type Scene, ZONE } from '../detect/scene.js';
import { findSpans } from '../find/index.js';
import { findingsOf } from '../harvest.js';
import type { Lexicon } from '../lexicon/lexicon.js';
import { applyEdits, type Edit } from '../surrogates/edit.js';
import { CONNECTORS, TITLES } from '../words/grammar.js';
import { inShape, isWord, type Token, tokenise } from '../words/tokens.js';
import { MENTIONS, unseenName } from './values.js';

/** `sentences` are mentions put between a document's words. The others take the place of what stood there. */
export type Place = 'sentences' | 'running text' | 'fields and tags' | 'file names' | 'escapes';

/** In a file name, the range is one of the copy's path. */
export interface Plant extends TextRange {
  type: EntityType;
  place: Place;
}

interface Planting extends Edit {
  type: EntityType;
  place: Place;
  /** How many characters of the text come before the plant itself. */
  lead?: number;
}

const EXCERPT = 6000;
const MOST_OF_A_KIND = 4;

/** As `filter`, which is slow on a packed list. */
function keep<Item>(items: Item[], fits: (item: Item) => boolean): Item[] {
  const kept: Item[] = [];
  for (const item of items) if (fits(item)) kept.push(item);
  return kept;
}

/** The beginning of a document, with the rows and records that lie in it. */
function excerptOf(source: SourceDocument): SourceDocument {
  const { document, extraction } = source;
  if (document.text.length <= EXCERPT) return source;
  const cut = document.text.lastIndexOf('\n', EXCERPT) + 1 || EXCERPT;
  const fits = ({ end }: TextRange): boolean => end <= cut;
  const tables = document.tables?.map((table) => ({
    ...table,
    rows: keep(table.rows, (row) => fits(row) && row.cells.every(fits)),
  }));
  const excerpt = {
    ...source,
    document: { ...document, text: document.text.slice(0, cut), tables, pages: undefined },
    extraction: {
      ...extraction,
      records: keep(extraction.records, (record) =>
        fieldsOf(record).every((field) => !field.at || fits(field.at)),
      ),
      tables: extraction.tables.map((reading) => {
        const last = tables?.[reading.table]?.rows.at(-1)?.index ?? -1;
        return { ...reading, rows: keep(reading.rows, ({ index }) => index <= last) };
      }),
    },
  };
  return withRangesMoved(excerpt, ({ start, end }) => ({
    start: Math.min(start, cut),
    end: Math.min(end, cut),
  }));
}

/** Writes a value as this document writes its own: with JSON's or XML's escapes, or with no-break spaces. */
function encoderOf(text: string): (value: string) => string {
  const code = (letter: string): number => letter.charCodeAt(0);
  if (isJson(text) && !/[^\0-\x7f]/.test(text))
    return (value) =>
      value.replace(/[^ -~]/g, (letter) => `\\u${code(letter).toString(16).padStart(4, '0')}`);
  if (/&#\d+;/.test(text)) return (value) => value.replace(/[^ -~]/g, (letter) => `&#${code(letter)};`);
  if (/\p{L}[\u0300-\u036f]/u.test(text)) return (value) => value.normalize('NFD');
  return /\w\u00a0\w/.test(text) ? (value) => value.replaceAll(' ', '\u00a0') : (value) => value;
}

const isNamePart = (token: Token): boolean =>
  isWord(token) && token.key.length > 1 && !TITLES.has(token.key) && !CONNECTORS.has(token.key);

/** New names for a few of the document's people. A word keeps its new name throughout, as a real one would. */
function newNames(text: string, people: Span[], faker: Faker): Map<string, string> {
  const names = new Map<string, string>();
  for (const { start, end } of faker.helpers.arrayElements(people, MOST_OF_A_KIND)) {
    const { given, family } = unseenName(faker);
    for (const [at, { key }] of tokenise(text.slice(start, end)).filter(isNamePart).entries())
      if (!names.has(key)) names.set(key, at === 0 ? given : family);
  }
  return names;
}

/** The text with those names in it, each in the case of the word that it replaces. */
function renamed(text: string, names: ReadonlyMap<string, string>): string {
  const edits = tokenise(text).flatMap(({ key, shape, start, end }) => {
    const name = names.get(key);
    return name ? { start, end, text: shape === 'lower' ? fold(name) : inShape(name, shape) } : [];
  });
  return applyEdits(text, edits);
}

/** Values of a field that differ from row to row and mix letters with digits, whether or not they were found. */
function newIds(scene: Scene, faker: Faker): Planting[] {
  const written = ({ start, end }: TextRange): string => scene.content.text.slice(start, end);
  const coded = [...labelledFields(scene)].filter((field) =>
    /^(?=.*\d.*\d)(?=.*[a-z])[a-z\d]{8,40}$/i.test(written(field)),
  );
  const ids = [...groupBy(coded, ({ label }) => label).values()]
    .filter((fields) => new Set(fields.map(written)).size * 2 > fields.length)
    .flat();
  return faker.helpers.arrayElements(ids, MOST_OF_A_KIND).map(({ start, end }) => {
    const symbols = [...written({ start, end })];
    return {
      start,
      end,
      text: faker.helpers.shuffle(symbols).join(''),
      type: 'RECORD_ID',
      place: 'fields and tags',
    };
  });
}

/** One identifier of each type, after a word of the document's sentences. */
function mentions(scene: Scene, taken: TextRange[], faker: Faker): Planting[] {
  const places = tokenise(scene.text).filter(
    (token) =>
      isWord(token) &&
      inZone(scene, token, ZONE.prose, ZONE.narrative, ZONE.cell) &&
      /^\s/.test(scene.content.text.charAt(token.end)) &&
      !taken.some(({ start, end }) => start <= token.end && token.start <= end),
  );
  const makers = faker.helpers.shuffle(Object.entries(MENTIONS));
  const chosen = faker.helpers.arrayElements(places, makers.length);
  return makers.flatMap(([type, make], at) => {
    const end = chosen[at]?.end;
    const [lead, value] = make(faker);
    return end === undefined
      ? []
      : {
          start: end,
          end,
          text: ` ${lead}${value}`,
          lead: lead.length + 1,
          type: type as EntityType,
          place: 'sentences',
        };
  });
}

/**
 * A copy of a document in which strangers have taken the places of its own people and ids, in its columns, tags,
 * keys and file name, and in which its sentences mention one identifier of each type.
 */
export function plantedCopy(
  whole: SourceDocument,
  lexicon: Lexicon,
  faker: Faker,
): { copy: SourceDocument; plants: Plant[] } {
  const source = excerptOf(whole);
  const { document, extraction, decoded } = decodeSource(source.document, source.extraction);
  const scene = createScene(document, extraction);
  const found = { findings: findingsOf(scene).map(decoded.toWritten), languages: scene.languages };
  const spans = findSpans(source, found, lexicon).map(decoded.toDecoded);
  const fields = [...labelledFields(scene)];
  // No person stands at the start of a code such as `quill256k1`, and a handle in capitals is a project's key.
  const people = spans.filter(({ type, start, end }) =>
    type === 'PERSON'
      ? !/^\d+\p{L}/u.test(document.text.slice(end, end + 12))
      : type === 'HANDLE' && /\p{Ll}/u.test(document.text.slice(start, end)),
  );
  const names = newNames(document.text, people, faker);
  const strangers = spans.flatMap((span): Planting[] => {
    const original = document.text.slice(span.start, span.end);
    const text = people.includes(span) || span.type === 'EMAIL' ? renamed(original, names) : original;
    const isField =
      !inZone(scene, span, ZONE.prose) ||
      fields.some((field) => overlaps(field, span) && field.end - field.start < 80);
    return text === original ? [] : [{ ...span, text, place: isField ? 'fields and tags' : 'running text' }];
  });
  const ids = newIds(scene, faker).filter((id) => !strangers.some((other) => overlaps(id, other)));
  const encode = encoderOf(source.document.text);
  const plantings = [...strangers, ...ids, ...mentions(scene, [...spans, ...ids], faker)]
    .map(decoded.toWritten)
    .map((planting): Planting => {
      const { text, lead = 0 } = planting;
      const written = text.slice(0, lead) + encode(text.slice(lead));
      return written === text ? planting : { ...planting, text: written, place: 'escapes' };
    })
    .sort((a, b) => a.start - b.start)
    .filter((planting, at, all) => planting.start >= (all[at - 1]?.end ?? 0));
  const revision = revise(source.document.text, plantings);
  const copy = withRangesMoved(source, revision.move);
  const path = renamed(document.path, names);
  const newWords = new Set([...names.values()].map(fold));
  const inPath = path === document.path ? [] : tokenise(path).filter(({ key }) => newWords.has(key));
  // Each plant counts at most twice, or someone who is named on every row would outweigh all others.
  const counted = [
    ...groupBy(plantings, ({ type, place, text }) => `${type} ${place} ${text}`).values(),
  ].flatMap((same) => same.slice(0, 2));
  return {
    copy: { ...copy, document: { ...copy.document, text: revision.text, path } },
    plants: [
      ...counted.map(({ type, place, text, lead = 0, ...range }) => {
        const { end } = revision.move(range);
        return { type, place, start: end - text.length + lead, end };
      }),
      ...inPath.map(({ start, end }): Plant => ({ type: 'PERSON', place: 'file names', start, end })),
    ],
  };
}
