import type { Content, TextRange } from '../../model/content.js';
import type { ColumnReading, Extraction } from '../../model/extraction.js';
import type { Span } from '../../model/private/span.js';
import { allMatches } from '../../text/patterns.js';
import { isOrdinary, type Language } from '../words/dictionary.js';
import { CONNECTORS } from '../words/grammar.js';
import { languagesOf, unlistedLanguage } from '../words/language.js';
import { lazy } from '../words/package-data.js';
import { type Token, tokenise, wordKeys } from '../words/tokens.js';
import { fieldsOf } from './fields.js';
import { markFigures } from './figures.js';
import { blankMarkup } from './markup.js';

/** What the structure says that a stretch of text is for. */
export const ZONE = {
  prose: 0,
  cell: 1,
  figure: 2,
  code: 3,
  header: 4,
  category: 5,
  narrative: 6,
  reference: 7,
  party: 8,
  path: 9,
} as const;
export type Zone = (typeof ZONE)[keyof typeof ZONE];

/** One text, prepared once for all recognisers. */
export interface Scene {
  content: Content;
  extraction: Pick<Extraction, 'records' | 'tables'>;
  /** The content's text with markup and cell delimiters turned to tabs. */
  text: string;
  tokens: Token[];
  zones: Uint8Array;
  figures: Uint8Array;
  languages: Language[];
  /** What the text defines in quotation marks, as a contract does "Effective Date". */
  definedTerms(): ReadonlySet<string>;
  /** The text's language, if it has no word list. */
  unlistedLanguage(): string | undefined;
}

export interface Finding extends Span {
  /** Structure or a checksum says so, and not only its looks. */
  vouched?: true;
  /** A name model says so. It has read the sentence, so the word's other uses do not overrule it. */
  modelled?: true;
}

export type Recogniser = (scene: Scene) => Iterable<Finding>;

/** By a column's role. In a role that is not listed, its cells are searched as any cell is. */
const COLUMN_ZONES: Partial<Record<string, Zone>> = {
  party: ZONE.party,
  party_code: ZONE.party,
  reference: ZONE.reference,
  text: ZONE.narrative,
  category: ZONE.category,
  account_name: ZONE.category,
  cost_centre: ZONE.category,
  status: ZONE.category,
  account: ZONE.code,
  journal: ZONE.code,
  entry: ZONE.code,
  tax_code: ZONE.code,
  clearing: ZONE.code,
  currency: ZONE.code,
};

function columnZone(column: ColumnReading | undefined, typed: boolean): Zone {
  const zone = column && COLUMN_ZONES[column.role];
  if (zone !== undefined) return zone;
  return (column ? column.type !== 'text' : typed) ? ZONE.figure : ZONE.cell;
}

function markZones(content: Content, extraction: Scene['extraction'], base: Zone): Uint8Array {
  const zones = new Uint8Array(content.text.length).fill(base);
  const mark = (range: TextRange, zone: Zone): unknown => zones.fill(zone, range.start, range.end);
  if (content.mail?.subject) mark(content.mail.subject, ZONE.narrative);
  content.tables?.forEach((table, position) => {
    const reading = extraction.tables.find((candidate) => candidate.table === position);
    const columns = new Map(reading?.columns.map((column) => [column.column, column]));
    const roles = new Map(reading?.rows.map((row) => [row.index, row.role]));
    if (table.name) mark(table.name, ZONE.path);
    for (const row of table.rows) {
      const role = roles.get(row.index) ?? 'data';
      for (const cell of row.cells) {
        const column = role === 'data' ? columns.get(cell.column) : undefined;
        mark(cell, role === 'header' ? ZONE.header : columnZone(column, cell.type !== undefined));
      }
    }
  });
  const fields = extraction.records.flatMap(fieldsOf);
  // A narrative holds the narrower fields that were read from it, so it is marked first.
  for (const { field, zone } of fields) if (field.at && zone === 'narrative') mark(field.at, ZONE.narrative);
  for (const { field, zone } of fields)
    if (field.at && zone && zone !== 'narrative') mark(field.at, ZONE[zone]);
  return zones;
}

function blankDelimiters(text: string, content: Content): string {
  const pieces: string[] = [];
  let done = 0;
  for (const row of content.tables?.flatMap((table) => table.rows) ?? []) {
    row.cells.forEach((cell, position) => {
      const next = row.cells[position + 1];
      if (!next || cell.end < done || /[\p{L}\d]/u.test(text.slice(cell.end, next.start))) return;
      pieces.push(text.slice(done, cell.end), '\t'.repeat(Math.max(0, next.start - cell.end)));
      done = Math.max(cell.end, next.start);
    });
  }
  return pieces.join('') + text.slice(done);
}

const DEFINITION =
  /(?<=\b(?:the|an?|each|collectively,?) )["“](\p{Lu}[\p{L} -]{2,40})(?=["”]\))|(?<=["“])\p{Lu}[\p{L} -]{2,40}(?=["”],? (?:shall )?(?:means?|ha(?:s|ve) the meaning))/gu;

export function createScene(
  content: Content,
  extraction: Scene['extraction'] = { records: [], tables: [] },
  options: { zone?: Zone; languages?: Language[] } = {},
): Scene {
  const text = blankDelimiters(blankMarkup(content.text), content);
  const tokens = tokenise(text);
  const zones = markZones(content, extraction, options.zone ?? ZONE.prose);
  const languages = options.languages ?? languagesOf(tokens);
  return {
    content,
    extraction,
    text,
    tokens,
    zones,
    figures: markFigures(text),
    languages,
    unlistedLanguage: lazy(() =>
      unlistedLanguage(
        text,
        tokens.filter(({ start }) => zones[start] !== ZONE.party),
        languages,
      ),
    ),
    definedTerms: lazy(
      () =>
        new Set(
          matchesOf(text, DEFINITION).map(({ value }) =>
            wordKeys(value)
              .filter((key) => !CONNECTORS.has(key))
              .join(' ')
              .replace(/s$/, ''),
          ),
        ),
    ),
  };
}

/** What stands between a token and the one before it. A line break, before the first. */
export function gapBefore({ text, tokens }: Pick<Scene, 'text' | 'tokens'>, index: number): string {
  const [before, token] = [tokens[index - 1], tokens[index]];
  return before && token ? text.slice(before.end, token.start) : '\n';
}

export function opensSentence(scene: Scene, index: number): boolean {
  return /[\n\t.!?:•*>|"“(]| {2}| - /.test(gapBefore(scene, index));
}

export function inZone(scene: Scene, range: TextRange, ...zones: Zone[]): boolean {
  return zones.includes(scene.zones[range.start] as Zone);
}

export function isOrdinaryIn(scene: Scene, token: Token): boolean {
  return isOrdinary(token.key, scene.languages);
}

/** Where a pattern matches. If it has a group, the group is the last thing in it, and that is the range. */
export function matchesOf(text: string, pattern: RegExp): (TextRange & { value: string })[] {
  return allMatches(text, pattern).map((match) => {
    const value = match[1] ?? match[0];
    const end = match.index + match[0].length;
    return { start: end - value.length, end, value };
  });
}
