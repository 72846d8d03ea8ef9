import { type TextRange, textAt } from '../../../model/content.js';
import { parseDate } from '../../../text/dates.js';
import { share } from '../../tables/grid.js';
import { candidatesFor } from '../../tables/labels.js';
import { type Field, fieldsOf, hasCents, headingOf, isCollection, isDate, isMoney } from './fields.js';
import type { Mapping, Node } from './tree.js';

export interface RecordRow extends TextRange {
  fields: Field[];
}

/** Like records. Those that stand at one path, under different parents, are one collection. */
export interface Collection {
  path: string;
  name?: TextRange;
  rows: RecordRow[];
  money: boolean;
}

/** Where a walk stands, and what the records above say of those below. */
interface Place {
  path: string;
  name?: TextRange;
  above: Field[];
}

const SAMPLED = 50;
const MOST_FIELDS_ALONE = 40;
const ROLES = [
  [/person|claimant|employee|requester|submitted_?by|submitter|member|volunteer/i, 'party'],
  [/(?:^|[_ -])(?:no|nr|num|number|ref|reference)$/i, 'reference'],
] as const;
const OWN_SIDE = /account|bank|meta|owner|holder|organi[sz]ation|company/i;

const keysOf = (text: string, { members }: Mapping): string[] =>
  members.map(({ key }) => textAt({ text }, key));

/** A record that is only a key over its fields, such as `item:`, is those fields. */
function unwrapped(node: Node): Node {
  const [only, second] = node.kind === 'mapping' ? node.members : [];
  return only && !second && only.value.kind === 'mapping'
    ? { ...unwrapped(only.value), start: node.start, end: node.end }
    : node;
}

/** The records of a list, or of a mapping from ids or days to like records. */
function recordsOf(text: string, node: Node): (Node & { id?: TextRange })[] | undefined {
  if (isCollection(node)) return node.items.map(unwrapped);
  if (node.kind !== 'mapping' || node.members.length < 2) return undefined;
  const [first] = node.members;
  const keys = new Set(first?.value.kind === 'mapping' ? keysOf(text, first.value) : []);
  const alike = share(
    node.members,
    ({ value }) => value.kind === 'mapping' && share(keysOf(text, value), (key) => keys.has(key)) >= 0.5,
  );
  return keys.size > 1 && alike >= 0.9
    ? node.members.map(({ key, value }) => ({ ...value, start: key.start, id: key }))
    : undefined;
}

const keyAsField = (key: TextRange): Field => ({
  path: '(key)',
  value: { kind: 'value', start: key.start, end: key.end },
});

function rowOf(text: string, node: Node & { id?: TextRange }): RecordRow {
  const fields =
    node.kind === 'list'
      ? node.items.flatMap((item, at) => fieldsOf(text, item, `${at}`))
      : fieldsOf(text, node);
  return { start: node.start, end: node.end, fields: node.id ? [keyAsField(node.id), ...fields] : fields };
}

/** The node without the collections inside it. */
function withoutCollections(text: string, node: Node): Node {
  if (node.kind !== 'mapping') return node;
  const members = node.members.filter(({ value }) => !recordsOf(text, value));
  return {
    ...node,
    members: members.map(({ key, value }) => ({ key, value: withoutCollections(text, value) })),
  };
}

function most(rows: RecordRow[], test: (field: Field) => boolean): boolean {
  return share(rows.slice(0, SAMPLED), ({ fields }) => fields.some(test)) >= 0.6;
}

/**
 * What lines take from the records above them. Undated lines are parts of one entry and take all but its sums.
 * Dated lines take only a party, a currency and a number: an envelope's balance or date may be later than they are.
 */
function inherited(text: string, rows: RecordRow[], above: Field[]): Field[] {
  const plain = above.filter((field) => !isMoney(text, field) && !hasCents(text, field));
  if (!most(rows, (field) => isDate(text, field)))
    return plain.some((field) => isDate(text, field)) ? plain : [];
  const meaningOf = (field: Field) =>
    ROLES.find(([pattern]) => pattern.test(headingOf(text, field)))?.[1] ??
    candidatesFor(headingOf(text, field))[0]?.meaning;
  const own = new Set(rows.slice(0, SAMPLED).flatMap(({ fields }) => fields.map(meaningOf)));
  const named = plain.filter(
    (field) => !OWN_SIDE.test(field.path) && !/^name$/i.test(headingOf(text, field)),
  );
  return [
    named.find((field) => meaningOf(field) === 'party'),
    plain.find((field) => meaningOf(field) === 'currency'),
    named.find((field) => meaningOf(field) === 'reference'),
  ].flatMap((field) => (field && !own.has(meaningOf(field)) ? field : []));
}

function collectionOf(text: string, rows: RecordRow[], { path, name, above }: Place): Collection {
  const money =
    most(rows, (field) => isMoney(text, field)) ||
    (rows.length > 2 &&
      most(rows, (field) => hasCents(text, field)) &&
      most(rows, (field) => isDate(text, field)));
  const shared = money
    ? inherited(text, rows, above).map((field) => ({ ...field, path: `^${field.path}` }))
    : [];
  return { path, name, money, rows: rows.map((row) => ({ ...row, fields: [...row.fields, ...shared] })) };
}

function within(text: string, node: Node & { id?: TextRange }, place: Place): Collection[] {
  if (node.kind !== 'mapping') return [];
  const own = fieldsOf(text, withoutCollections(text, node), place.path);
  const above = [...own, ...(node.id ? [keyAsField(node.id)] : []), ...place.above].slice(
    0,
    MOST_FIELDS_ALONE,
  );
  return node.members.flatMap(({ key, value }) => {
    const name = textAt({ text }, key);
    if (value.kind === 'value') return [];
    return parseDate(name)
      ? collectionsIn(text, value, { ...place, above: [keyAsField(key), ...above] })
      : collectionsIn(text, value, { path: `${place.path}.${name}`, name: key, above });
  });
}

/** The collections in a tree: the deepest whose records are dated amounts, or else the outermost. */
export function collectionsIn(
  text: string,
  node: Node,
  place: Place = { path: '', above: [] },
): Collection[] {
  const many = recordsOf(text, node);
  const records = many ?? (node.kind === 'mapping' ? [node] : []);
  const own = records.slice(0, SAMPLED).map((record) => rowOf(text, withoutCollections(text, record)));
  const isDated = (rows: RecordRow[]): boolean => most(rows, (field) => isDate(text, field));
  const isEntry = isDated(own) && most(own, (field) => isMoney(text, field));
  const inner = records.flatMap((record) => within(text, record, place));
  const lines = inner.filter(({ money }) => money);
  const ownDates = lines.some(({ rows }) =>
    isDated(rows.map((row) => ({ ...row, fields: row.fields.filter(({ path }) => !path.startsWith('^')) }))),
  );
  const parts = !many && lines.every(({ rows }) => rows.length === 1) && isEntry && !ownDates;
  if (lines.length > 0 && !parts && (ownDates || !isEntry || !many)) return many ? lines : inner;
  const rows = records.map((record) => rowOf(text, record));
  if (many) return [collectionOf(text, rows, place)];
  return isEntry && (rows[0]?.fields.length ?? 0) <= MOST_FIELDS_ALONE
    ? [collectionOf(text, rows, place)]
    : inner;
}

/** For a file that is known to be a book: its dated collections, or else itself as one record. */
export function asBook(text: string, root: Node, found: Collection[]): Collection[] {
  const whole: Collection = { path: '', rows: [rowOf(text, unwrapped(root))], money: true };
  const isDated = ({ rows }: Collection): boolean => most(rows, (field) => isDate(text, field));
  const dated = found.filter(isDated);
  if (dated.length > 0) return dated.map((collection) => ({ ...collection, money: true }));
  return isDated(whole) && (whole.rows[0]?.fields.length ?? 0) <= MOST_FIELDS_ALONE ? [whole] : [];
}
