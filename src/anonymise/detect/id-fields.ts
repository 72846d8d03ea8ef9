import { obtained, perObject } from '../../model/collections.js';
import { type TextRange, textAt } from '../../model/content.js';
import { fold } from '../../text/folding.js';
import { allMatches } from '../../text/patterns.js';
import { isJson } from '../decode/escapes.js';
import { memoised } from '../words/memo.js';
import { camelParts } from '../words/tokens.js';
import { isCompactDate } from './figures.js';
import { handleAt, mayBeHandle, namesNobody, SERVICES, tagsIn } from './handles.js';
import { isMachineId } from './machine-ids.js';
import { hasMark } from './marks.js';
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
function* cellFields({ content, tables }: Scene, isWanted?: (label: string) => boolean): Generator<Field> {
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

const HANDLE_LABEL = new RegExp(
  `(?:^| )(?:user ?name|log ?in|handle|slug|screen ?name|nick(?: ?name)?|benutzername|(?:${SERVICES}|git hub)(?: (?:user|id|name|account))?)$`,
);
const USER_LABEL =
  /(?:^| )(?:users?|authors?|assignees?|reporter|creator|committer|owner|reviewers?|watchers?|members?|requester|sender|lead|by|display name(?: normalized)?)$/;
const NAME_LABEL = /^(?:name|key)$/;
const PROFILE_LABEL = /^(?:profile|display name|real name|full name|email(?: address)?|avatar(?: urls?)?)$/;
const ID_LABEL = /(?:^| )(?:ids?|uid|uuid|guid|hash|sha|token|signature|fitid|txid|txn)$/;
const CODE_LABEL =
  /\b(?:account|acct|gl|tax|vat|currency|category|class|type|scheme|product|item|profile|customi[sz]ation)\b/;
const TYPE_LABELS = new Set(['type', 'transaction type', 'txn type', 'entry type']);
const TICKET_LABEL = /^(?:issue|ticket|bug|case|pr|pull request)(?: (?:num|number|no|nr|id))?$/;

function isHandleField({ label, neighbours = [] }: Field, value: string): boolean {
  if (!/^@?[\p{L}\d_][\p{L}\d_.+-]*$/u.test(value) || namesNobody(value.replace('@', ''))) return false;
  if (/^[\d.+-]{1,4}$|^[\d-]+\.\d+$/.test(value)) return false;
  if (HANDLE_LABEL.test(label)) return true;
  // A capitalised word there is a name, which keeps its own type.
  if (/^\p{Lu}\p{Ll}+(?:-\p{Lu}\p{Ll}+)?$|^\p{Lu}{1,8}$/u.test(value)) return false;
  if (USER_LABEL.test(label)) return mayBeHandle(value);
  return (
    NAME_LABEL.test(label) &&
    (USER_LABEL.test(neighbours[0] ?? '') || neighbours.some((other) => PROFILE_LABEL.test(other)))
  );
}

function isIdField(scene: Scene, field: Field, value: string): boolean {
  if (inZone(scene, field, ZONE.reference) || !hasMark(scene.figures, 0, field)) return false;
  // A short number is a row's place in a list, and other files quote it under other headings.
  if (/^\d+$/.test(value)) return value.length >= 5 && !isCompactDate(value);
  return /^[\w+/=:.-]{5,}$/.test(value) && /\d/.test(value);
}

const LONGEST_VALUE = 200;
const SHORTEST_ID = 7;

/** What a label says that its column holds, and counts of the values seen in it. */
interface Column {
  holdsIds: boolean;
  holdsTickets: boolean;
  mayHoldHandles: boolean;
  values: number;
  /** The length of the first value that is an id, and how many ids have that length. */
  idLength?: number;
  ids: number;
  found: Finding[];
}

function columnOf(label: string): Column {
  return {
    holdsIds: ID_LABEL.test(label) && !CODE_LABEL.test(label),
    holdsTickets: TICKET_LABEL.test(label),
    mayHoldHandles: HANDLE_LABEL.test(label) || USER_LABEL.test(label) || NAME_LABEL.test(label),
    values: 0,
    ids: 0,
    found: [],
  };
}

/** Where most values are ids of one length, the rest of that length are ids too, though all digits or all letters. */
const isMostlyIds = ({ ids, values }: Column): boolean => ids * 2 > values;
const mayIdentify = (column: Column): boolean =>
  column.holdsIds || column.holdsTickets || column.mayHoldHandles || isMostlyIds(column);

/** User names and ids, where a field's label or its other values show them to be so. */
export function idFields(scene: Scene): Finding[] {
  const { text } = scene.content;
  const columns = new Map<string, Column>();
  for (const { label, start, end } of labelledFields(scene)) {
    if (!label) continue;
    const column = obtained(columns, label, columnOf);
    const length = end - start;
    if (length <= 0 || length > LONGEST_VALUE) continue;
    column.values++;
    if (
      length < SHORTEST_ID ||
      length !== (column.idLength ?? length) ||
      !isMachineId(text.slice(start, end))
    )
      continue;
    column.idLength = length;
    column.ids++;
  }
  for (const [label, column] of columns) if (!mayIdentify(column)) columns.delete(label);
  for (const field of columns.size > 0 ? labelledFields(scene) : []) {
    const column = columns.get(field.label);
    if (!column) continue;
    const { start, end } = field;
    const value = end - start > LONGEST_VALUE ? '' : text.slice(start, end);
    const isLikeIds = isMostlyIds(column) && value.length === column.idLength && /^[A-Za-z\d]+$/.test(value);
    if (isLikeIds || (column.holdsIds && isIdField(scene, field, value)))
      column.found.push({ start, end, type: 'RECORD_ID', reason: 'its field holds ids', vouched: true });
    else if (column.holdsTickets && /^\d{2,}$/.test(value))
      column.found.push({
        start,
        end,
        type: 'REFERENCE',
        reason: 'the number of a case or a ticket',
        vouched: true,
      });
    else if (column.mayHoldHandles && isHandleField(field, value))
      column.found.push(
        handleAt(text, { start: start + Number(value.startsWith('@')), end }, 'its field holds user names'),
      );
  }
  return [...columns.values()].flatMap(({ found }) => found);
}

/** A few capitals under "Type" say what kind of entry it is, even if they spell a name, as DEB does. */
export function transactionCodes(scene: Scene): TextRange[] {
  const codes: TextRange[] = [];
  for (const field of cellFields(scene, (label) => TYPE_LABELS.has(label)))
    if (/^[A-Z]{2,4}$/.test(textAt(scene.content, field))) codes.push(field);
  return codes;
}
