import { groupBy, sum } from '../../../model/collections.js';
import { overlaps, type Table } from '../../../model/content.js';
import type { Document } from '../../../model/private/document.js';
import type { Line } from '../../lines.js';
import { type DraftRow, keysAsHeader, toTable } from '../ranges.js';
import { asBook, type Collection, collectionsIn, type RecordRow } from './collections.js';
import type { Field } from './fields.js';
import { parseJson } from './json.js';
import { parsePairs } from './pairs.js';
import type { Node } from './tree.js';
import { parseXmlTree } from './xml.js';
import { looksLikeYaml, parseYaml } from './yaml.js';

const MESSAGE = /\.(?:text|body|message|content)$/i;
const COMMENT = '#';
const MOST_COLUMNS = 200;
const FEWEST_PLAIN_ROWS = 3;
const LONGEST_PLAIN_VALUE = 120;
const LONGEST_ENVELOPE = 400;

/** The ways to read the text, each a list of its top values. */
function parse({ text, format }: Document, lines: readonly Line[]): Node[][] {
  if (format === 'xml') return [parseXmlTree(text) ?? []];
  if (startsAsJson(text)) return [parseJson(text) ?? []];
  const pairs = parsePairs(text, lines);
  if (pairs) return [pairs];
  return looksLikeYaml(lines) ? parseYaml(text) : [];
}

export const startsAsJson = (text: string): boolean =>
  /^(?:\s*(?:\/\/|#|```).*\n){0,20}\s*(?:\[\s*){0,9}(?:\{\s*"|\[\s*")/.test(text.slice(0, 5000));

/** Without amounts, only a file of short and even records is a table. Messages and tickets are better read as they are. */
function isTabular(text: string, { rows, money }: Collection, columns: number): boolean {
  const isShort = ({ path, value }: Field): boolean =>
    value.end - value.start <= LONGEST_PLAIN_VALUE && !MESSAGE.test(path);
  const length = (rows.at(-1)?.end ?? 0) - (rows[0]?.start ?? 0);
  const isEven =
    rows.length >= FEWEST_PLAIN_ROWS &&
    rows.every(({ fields }) => fields.length * 2 > columns && fields.every(isShort));
  return (
    columns <= MOST_COLUMNS &&
    (money || (columns > 1 && isEven && text.length - length < Math.min(length / 2, LONGEST_ENVELOPE)))
  );
}

/** A remark after a value or between a record's lines, as YAML allows. The row would not show it otherwise. */
function commentsIn(text: string, { start, end, fields }: RecordRow): Field[] {
  const lineEnd = text.slice(end, end + LONGEST_PLAIN_VALUE).search(/\n|$/);
  return [...text.slice(start, end + lineEnd).matchAll(/(?<=\s# )\S.*/g)].flatMap(({ 0: words, index }) => {
    const value = { kind: 'value' as const, start: start + index, end: start + index + words.length };
    return fields.some((field) => overlaps(field.value, value)) ? [] : { path: COMMENT, value };
  });
}

function tableOf(text: string, collection: Collection): Table | undefined {
  const { rows, name } = collection;
  const commented = !startsAsJson(text) && !/^\s*</.test(text);
  const columns = new Map<string, { column: number; first: Field }>();
  const drafts = rows.map((row): DraftRow => {
    const cells: DraftRow['cells'] = [];
    // A key that a record repeats gets a second column, so that no value is lost.
    for (const [path, same] of groupBy(
      [...row.fields, ...(commented ? commentsIn(text, row) : [])],
      (field) => field.path,
    )) {
      for (const [at, field] of same.entries()) {
        const known = columns.get(`${at}${path}`) ?? { column: columns.size, first: field };
        columns.set(`${at}${path}`, known);
        if (known.column <= MOST_COLUMNS) cells[known.column] = field.value;
      }
    }
    return { start: row.start, end: row.end, cells };
  });
  if (!isTabular(text, collection, columns.size)) return undefined;
  const keys = [...columns.values()].map(({ first }) => first.heading);
  const comment = columns.get(`0${COMMENT}`);
  const facts = {
    layout: 'records' as const,
    ...(comment && { labels: { [comment.column]: 'Comment' } }),
    ...(name && { name: { start: name.start, end: name.end } }),
  };
  return keys.some(Boolean)
    ? toTable([keysAsHeader(drafts[0]?.start ?? 0, keys), ...drafts], { ...facts, headed: true })
    : toTable(drafts, facts);
}

/** Joins neighbours at one path, unless each runs a balance of its own. */
function joined(collections: Collection[]): Collection[] {
  const all: Collection[] = [];
  for (const collection of collections) {
    const last = all.at(-1);
    const runsBalance = collection.rows[0]?.fields.some(({ path }) => /balance|saldo|solde/i.test(path));
    if (last?.path !== collection.path || runsBalance) all.push(collection);
    else for (const row of collection.rows) last.rows.push(row);
  }
  return all;
}

/** The collections of like records in JSON, JSON Lines, XML, YAML or lines of pairs. */
export function recordTables(document: Document, lines: readonly Line[], isBook: boolean): Table[] {
  const { text } = document;
  const readings = parse(document, lines).map((roots) => {
    const [only, second] = roots;
    const root: Node = only && !second ? only : { kind: 'list', start: 0, end: text.length, items: roots };
    const found = joined(collectionsIn(text, root));
    return isBook && !found.some(({ money }) => money) ? asBook(text, root, found) : found;
  });
  const priced = (collections: Collection[]): number =>
    sum(collections.map(({ money, rows }) => (money ? rows.length : 0)));
  const [best = []] = readings.sort((a, b) => priced(b) - priced(a));
  return best.flatMap((collection) => tableOf(text, collection) ?? []);
}

/** The warning for a JSON text with amounts in it that cannot be parsed. */
export function brokenJson(text: string): string | undefined {
  const priced =
    startsAsJson(text) &&
    /"\w{0,20}(?:amount|betrag|montant|price|cost)\w{0,20}"\s*:/i.test(text.slice(0, 5000));
  return priced && !parseJson(text)
    ? 'It holds amounts, but its JSON is cut short or has a stray quote or bracket, so no record was read. Export it again.'
    : undefined;
}
