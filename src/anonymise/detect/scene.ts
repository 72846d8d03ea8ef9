import type { Content, TextRange } from '../../model/content.js';
import type { ColumnReading, Extraction } from '../../model/extraction.js';
import type { Span } from '../../model/private/span.js';
import { forEachMatch } from '../../text/patterns.js';
import { withTabs } from '../../text/tabs.js';
import { isOrdinary, type Language } from '../words/dictionary.js';
import { CONNECTORS } from '../words/grammar.js';
import { languagesOf, unlistedLanguage } from '../words/language.js';
import { lazy } from '../words/package-data.js';
import { type Token, type TokenBlock, tokenBlocks, wordKeys } from '../words/tokens.js';
import { markFigures } from './figures.js';
import { markRange } from './marks.js';
import { blankMarkup } from './markup.js';
import { type PlacedFields, placedFields } from './placed-fields.js';
import { type ReadTable, readTables } from './rows.js';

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
  tables: ReadTable[];
  fields: PlacedFields;
  zones: Uint8Array;
  figures: Uint8Array;
  languages: Language[];
  /** What the text defines in quotation marks, as a contract does "Effective Date". */
  definedTerms(): ReadonlySet<string>;
  /** The text's language, if it has no word list. */
  unlistedLanguage(): string | undefined;
}

/** A scene with a block of its tokens, for the rules that go word by word. */
export type SceneBlock = Scene & TokenBlock;

export function* blocksOf(scene: Scene): Generator<SceneBlock> {
  for (const { tokens, from, to } of tokenBlocks(scene.text)) yield { tokens, from, to, ...scene };
}

export interface Finding extends Span {
  /** The finding rests on the document's structure or on a checksum, and not only on how the text looks. */
  vouched?: true;
  /** A name model made the finding. It has read the sentence, so the word's other uses do not overrule it. */
  modelled?: true;
}

/** A recogniser reads the whole text at once, or else goes word by word through each block of it. */
export type Recogniser =
  ((scene: Scene) => Iterable<Finding>) | { inBlock(block: SceneBlock): Iterable<Finding> };

/** The zone for each role of a column. Cells in a role that is not listed are searched as any cell is. */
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

function markCells(zones: Uint8Array, { table, columns, roleOf }: ReadTable): void {
  const byColumn = new Map(columns.map((column) => [column.column, columnZone(column, false)]));
  if (table.name) zones.fill(ZONE.path, table.name.start, table.name.end);
  for (const row of table.rows) {
    const role = roleOf(row);
    for (const { start, end, column, type } of row.cells) {
      const zone = role === 'header' ? ZONE.header : role === 'data' ? byColumn.get(column) : undefined;
      markRange(zones, zone ?? columnZone(undefined, type !== undefined), start, end);
    }
  }
}

function markZones({ text, mail }: Content, tables: ReadTable[], base: Zone): Uint8Array {
  const zones = new Uint8Array(text.length).fill(base);
  if (mail?.subject) zones.fill(ZONE.narrative, mail.subject.start, mail.subject.end);
  for (const table of tables) markCells(zones, table);
  return zones;
}

/** A temporary flag on the zone of any field but a narrative, so that a narrative around it does not overwrite it. */
const NARROWER = 0x80;

/** Marks the records' fields over the cells. A narrative holds the narrower fields that were read from it. */
function markFields(zones: Uint8Array, text: string, records: Extraction['records']): PlacedFields {
  const fields = placedFields(text, records, (zone, { start, end }) => {
    if (zone !== 'narrative') markRange(zones, ZONE[zone] + NARROWER, start, end);
    else
      for (let at = start; at < end; at++) if ((zones[at] as number) < NARROWER) zones[at] = ZONE.narrative;
  });
  if (records.length > 0)
    for (let at = 0; at < zones.length; at++) zones[at] = (zones[at] as number) & ~NARROWER;
  return fields;
}

function blankDelimiters(text: string, { tables = [] }: Content): string {
  return withTabs(text, (putTab) => {
    let done = 0;
    for (const { rows } of tables)
      for (const { cells } of rows)
        for (let position = 1; position < cells.length; position++) {
          const { end } = cells[position - 1] as TextRange;
          const next = Math.min((cells[position] as TextRange).start, text.length);
          const isDelimiter = next === end + 1 && (text[end] === ',' || text[end] === '\t');
          if (end < done || (!isDelimiter && /[\p{L}\d]/u.test(text.slice(end, next)))) continue;
          for (let at = end; at < next; at++) putTab(at);
          done = Math.max(end, next);
        }
  });
}

const DEFINITION =
  /(?<=\b(?:the|an?|each|collectively,?) )["“](\p{Lu}[\p{L} -]{2,40})(?=["”]\))|(?<=["“])\p{Lu}[\p{L} -]{2,40}(?=["”],? (?:shall )?(?:means?|ha(?:s|ve) the meaning))/gu;

const singular = (keys: string[]): string => keys.join(' ').replace(/s$/, '');

export function createScene(
  content: Content,
  extraction: Scene['extraction'] = { records: [], tables: [] },
  options: { zone?: Zone; languages?: Language[] } = {},
): Scene {
  const text = blankDelimiters(blankMarkup(content.text), content);
  const tables = readTables(content.tables ?? [], extraction.tables);
  const zones = markZones(content, tables, options.zone ?? ZONE.prose);
  const fields = markFields(zones, content.text, extraction.records);
  const languages = options.languages ?? languagesOf(text);
  return {
    content,
    extraction,
    text,
    tables,
    fields,
    zones,
    figures: markFigures(text),
    languages,
    unlistedLanguage: lazy(() =>
      unlistedLanguage(text, ({ start }) => zones[start] !== ZONE.party, languages),
    ),
    definedTerms: lazy(
      () =>
        new Set(
          matchesOf(text, DEFINITION).map(({ value }) =>
            singular(wordKeys(value).filter((key) => !CONNECTORS.has(key))),
          ),
        ),
    ),
  };
}

/** The text between a token and the one before it. The start and the end of the text count as line breaks. */
export function gapBefore({ text, tokens }: Pick<SceneBlock, 'text' | 'tokens'>, index: number): string {
  if (index < 1 || index >= tokens.length) return '\n';
  return text.slice((tokens[index - 1] as Token).end, (tokens[index] as Token).start);
}

export function opensSentence(scene: SceneBlock, index: number): boolean {
  const gap = gapBefore(scene, index);
  return gap !== ' ' && /[\n\t.!?:•*>|"“(]| {2}| - /.test(gap);
}

export function inZone(scene: Scene, range: TextRange, ...zones: Zone[]): boolean {
  return zones.includes(scene.zones[range.start] as Zone);
}

export function isDefinedTerm(scene: Scene, words: Token[]): boolean {
  return scene.definedTerms().has(singular(words.map(({ key }) => key)));
}

export function isOrdinaryIn(scene: Scene, token: Token): boolean {
  return isOrdinary(token.key, scene.languages);
}

/** Where a pattern matches. If it has a group, the group is the last thing in it, and that is the range. */
export function matchesOf(text: string, pattern: RegExp): (TextRange & { value: string })[] {
  const found: (TextRange & { value: string })[] = [];
  forEachMatch(text, pattern, (match) => {
    const value = (match.length > 1 ? match[1] : undefined) ?? match[0];
    const end = match.index + match[0].length;
    found.push({ start: end - value.length, end, value });
  });
  return found;
}
