import { groupBy } from '../../model/collections.js';
import type { TextRange } from '../../model/content.js';
import { fold } from '../../text/folding.js';
import { allMatches } from '../../text/patterns.js';
import { isJson } from '../decode/escapes.js';
import { memoised } from '../words/memo.js';
import { camelParts } from '../words/tokens.js';
import { isCompactDate } from './figures.js';
import { handleAt, mayBeHandle, namesNobody, SERVICES, tagsIn } from './handles.js';
import { isMachineId } from './machine-ids.js';
import { isXml, leafElements } from './markup.js';
import { type Finding, inZone, type Scene, ZONE } from './scene.js';

/** A value under a heading, a key, an element's name or a tag. */
export interface Field extends TextRange {
  label: string;
  /** The labels of the record that it is in, and that record's own. */
  neighbours?: string[];
}

const wordsOfLabel = memoised((label) => fold(camelParts(label).join(' ')));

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
      yield { ...record, start: index + quote, end: index + piece.length - quote };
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

function* cellFields({ content, extraction }: Scene): Generator<Field> {
  for (const [position, table] of (content.tables ?? []).entries()) {
    const reading = extraction.tables.find((candidate) => candidate.table === position);
    const headers = new Set(reading?.rows.flatMap(({ role, index }) => (role === 'header' ? index : [])));
    if (headers.size === 0 && table.headed !== false) headers.add(table.rows[0]?.index ?? 0);
    let labels = new Map<number, string>();
    for (const { index, cells } of table.rows) {
      if (headers.has(index))
        labels = new Map(
          cells.map(({ column, start, end }) => [column, wordsOfLabel(content.text.slice(start, end))]),
        );
      else for (const { column, start, end } of cells) yield { label: labels.get(column) ?? '', start, end };
    }
  }
}

/** The values of a document that stand under a label, whatever its format. */
export function labelledFields(scene: Scene): Field[] {
  const { text } = scene.content;
  if (isJson(text)) return [...jsonFields(text)];
  if (isXml(text)) {
    const elements = [...leafElements(text)].map(({ name, ...range }) => ({
      ...range,
      label: wordsOfLabel(name),
    }));
    // What is blanked is syntax, such as the id of a scheme.
    return [...elements, ...keyedFields(text, ATTRIBUTE)].filter(({ start }) => scene.text[start] !== '\t');
  }
  const tags = tagsIn(text).map(({ key, start, end }) => ({ label: wordsOfLabel(key), start, end }));
  return [...cellFields(scene), ...keyedFields(text, KEYED_LINE), ...tags];
}

const HANDLE_LABEL = new RegExp(
  `(?:^| )(?:user ?name|log ?in|handle|slug|screen ?name|nick(?: ?name)?|benutzername|(?:${SERVICES}|git hub)(?: (?:user|id|name|account))?)$`,
);
const USER_LABEL =
  /(?:^| )(?:users?|authors?|assignees?|reporter|creator|committer|owner|reviewers?|watchers?|members?|requester|sender|lead|by|display name(?: normalized)?)$/;
const PROFILE_LABEL = /^(?:profile|display name|real name|full name|email(?: address)?|avatar(?: urls?)?)$/;
const ID_LABEL = /(?:^| )(?:ids?|uid|uuid|guid|hash|sha|token|signature|fitid|txid|txn)$/;
const CODE_LABEL =
  /\b(?:account|acct|gl|tax|vat|currency|category|class|type|scheme|product|item|profile|customi[sz]ation)\b/;
const TICKET_LABEL = /^(?:issue|ticket|bug|case|pr|pull request)(?: (?:num|number|no|nr|id))?$/;

function isHandleField({ label, neighbours = [] }: Field, value: string): boolean {
  if (!/^@?[\p{L}\d_][\p{L}\d_.+-]*$/u.test(value) || namesNobody(value.replace('@', ''))) return false;
  if (/^[\d.+-]{1,4}$|^[\d-]+\.\d+$/.test(value)) return false;
  if (HANDLE_LABEL.test(label)) return true;
  // A capitalised word there is a name, which keeps its own type.
  if (/^\p{Lu}\p{Ll}+(?:-\p{Lu}\p{Ll}+)?$|^\p{Lu}{1,8}$/u.test(value)) return false;
  if (USER_LABEL.test(label)) return mayBeHandle(value);
  return (
    /^(?:name|key)$/.test(label) &&
    (USER_LABEL.test(neighbours[0] ?? '') || neighbours.some((other) => PROFILE_LABEL.test(other)))
  );
}

function isIdField(scene: Scene, field: Field, value: string): boolean {
  if (!ID_LABEL.test(field.label) || CODE_LABEL.test(field.label) || inZone(scene, field, ZONE.reference))
    return false;
  if (scene.figures.subarray(field.start, field.end).every(Boolean)) return false;
  // A short number is a row's place in a list, and other files quote it under other headings.
  if (/^\d+$/.test(value)) return value.length >= 5 && !isCompactDate(value);
  return /^[\w+/=:.-]{5,}$/.test(value) && /\d/.test(value);
}

/** The length of the ids that most of these values are. The rest are then ids too, though all digits or all letters. */
function lengthOfIds(values: string[]): number | undefined {
  const ids = values.filter(isMachineId);
  const length = ids[0]?.length;
  return ids.filter((id) => id.length === length).length * 2 > values.length ? length : undefined;
}

/** User names and ids, where a field's label or its other values show them to be so. */
export function* idFields(scene: Scene): Generator<Finding> {
  const { text } = scene.content;
  for (const [label, fields] of groupBy(labelledFields(scene), (field) => field.label)) {
    const values = fields.map(({ start, end }) => (end - start > 200 ? '' : text.slice(start, end)));
    const length = label ? lengthOfIds(values.filter(Boolean)) : undefined;
    for (const [at, field] of fields.entries()) {
      const { start, end } = field;
      const value = values[at] ?? '';
      if ((value.length === length && /^[A-Za-z\d]+$/.test(value)) || isIdField(scene, field, value))
        yield { start, end, type: 'RECORD_ID', reason: 'its field holds ids', vouched: true };
      else if (TICKET_LABEL.test(label) && /^\d{2,}$/.test(value))
        yield { start, end, type: 'REFERENCE', reason: 'the number of a case or a ticket', vouched: true };
      else if (isHandleField(field, value))
        yield handleAt(
          text,
          { start: start + Number(value.startsWith('@')), end },
          'its field holds user names',
        );
    }
  }
}

/** A few capitals under "Type" say what kind of entry it is, even if they spell a name, as DEB does. */
export function transactionCodes(scene: Scene): TextRange[] {
  return [...cellFields(scene)].filter(
    ({ label, start, end }) =>
      /^(?:transaction |txn |entry )?type$/.test(label) &&
      /^[A-Z]{2,4}$/.test(scene.content.text.slice(start, end)),
  );
}
