import { type Document, isAlias, isMap, isNode, isScalar, isSeq, parseAllDocuments } from 'yaml';
import { groupBy } from '../../../model/collections.js';
import { textAt } from '../../../model/content.js';
import type { Line } from '../../lines.js';
import { share } from '../../tables/grid.js';
import { trimmed } from '../ranges.js';
import { DEEPEST, type Mapping, type Member, type Node, type Value } from './tree.js';

const LONGEST_TEXT = 20_000_000;
const KEYED = /^\s*(?:- +)*\{?["']?[\p{L}\d_][\p{L}\d_ ./()-]{0,40}["']?:(?:\s|$)/u;

export function looksLikeYaml(lines: readonly Line[]): boolean {
  const filled = lines.filter(({ text }) => text && !/^\s*(?:#|---|\.\.\.|-$)/.test(text));
  const keyed = share(filled, ({ text }) => KEYED.test(text));
  return (
    filled.length > 1 &&
    keyed >= 0.5 &&
    share(filled, ({ text }) => KEYED.test(text) || /^[\s-]/.test(text)) >= 0.95
  );
}

/** People write a record as a list of one-key mappings, and many records as one mapping whose keys repeat. */
function asWritten(text: string, node: Node): Node {
  const nameOf = ({ key }: Member): string => textAt({ text }, key);
  if (node.kind === 'list') {
    const members = node.items.flatMap((item) =>
      item.kind === 'mapping' && item.members.length === 1 ? item.members : [],
    );
    const isRecord =
      members.length === node.items.length && members.some(({ value }) => value.kind === 'value');
    return isRecord ? asWritten(text, { kind: 'mapping', start: node.start, end: node.end, members }) : node;
  }
  if (node.kind === 'value') return node;
  const names = node.members.map(nameOf);
  const [first] = names;
  if (first === undefined || names.lastIndexOf(first) === 0 || names[1] === first) return node;
  const items: Mapping[] = [];
  for (const member of node.members) {
    if (nameOf(member) === first)
      items.push({ kind: 'mapping', start: member.key.start, end: 0, members: [] });
    const item = items.at(-1);
    item?.members.push(member);
    if (item) item.end = member.value.end;
  }
  return { kind: 'list', start: node.start, end: node.end, items };
}

function convert(text: string, document: Document, node: unknown, depth: number): Node | undefined {
  if (!isNode(node) || !node.range || depth > DEEPEST) return undefined;
  const [start, end] = node.range;
  const range = trimmed(text, { start, end }) ?? { start, end: start };
  const child = (inner: unknown): Node | undefined => convert(text, document, inner, depth + 1);
  if (isAlias(node)) {
    const anchored = node.resolve(document);
    return isScalar(anchored) ? child(anchored) : undefined;
  }
  if (isSeq(node))
    return asWritten(text, {
      kind: 'list',
      ...range,
      items: node.items.flatMap((item) => child(item) ?? []),
    });
  if (isMap(node)) {
    const members = node.items.flatMap((pair): Member[] => {
      const [key, value] = [child(pair.key), child(pair.value)];
      if (!key || !value) return [];
      // An unquoted colon, as in `note: Two receipts: 19 and 3`, is an error that people make.
      const runsOn =
        isMap(pair.value) && !pair.value.flow && !text.slice(key.end, value.start).includes('\n');
      if (!runsOn || value.kind !== 'mapping') return [{ key, value }];
      const [own, ...following] = value.members;
      return [
        { key, value: { kind: 'value', start: value.start, end: own?.value.end ?? value.end } },
        ...following,
      ];
    });
    return asWritten(text, { kind: 'mapping', ...range, members });
  }
  const value: Value = { kind: 'value', ...range };
  const written = textAt({ text }, range);
  if (node.type?.startsWith('BLOCK'))
    return { ...value, ...trimmed(text, { start: text.indexOf('\n', start), end }) };
  if (node.type === 'PLAIN') return written === '~' ? { ...value, end: value.start } : value;
  const escapes = node.type === 'QUOTE_DOUBLE' && written.includes('\\') ? 'json' : undefined;
  return { kind: 'value', start: range.start + 1, end: range.end - 1, escapes };
}

/** The lines of `key: value` whatever their indents, with a record from each use of the first key that repeats. */
function ignoringIndents(text: string): Node[] {
  const members = [...text.matchAll(/^[ \t-]*([^\s#:][^:\n]{0,40}):[ \t]*"?([^"\n]*)"?/dgm)].map(
    ({ indices }): Member => {
      const [[from = 0, to = 0] = [], [start = 0, end = 0] = []] = [indices?.[1], indices?.[2]];
      return {
        key: { start: from, end: to },
        value: { kind: 'value', ...(trimmed(text, { start, end }) ?? { start, end: start }) },
      };
    },
  );
  const uses = groupBy(members, ({ key }) => textAt({ text }, key));
  const first = members.findIndex(({ key }) => (uses.get(textAt({ text }, key))?.length ?? 0) > 1);
  const key = members[first]?.key;
  if (!key) return [{ kind: 'mapping', start: 0, end: text.length, members }];
  const records = asWritten(text, {
    kind: 'mapping',
    start: key.start,
    end: text.length,
    members: members.slice(first),
  });
  return [
    {
      kind: 'mapping',
      start: 0,
      end: text.length,
      members: [...members.slice(0, first), { key, value: records }],
    },
  ];
}

/**
 * The ways to read a YAML text, each a list of its documents. Forms that people fill in by hand are full of
 * errors, so a text that has any is also read without regard to its indents.
 */
export function parseYaml(text: string): Node[][] {
  if (text.length > LONGEST_TEXT) return [];
  const spaced = text.replace(/^[ \t]+/gm, (indent) => indent.replaceAll('\t', ' '));
  const options = { schema: 'failsafe', uniqueKeys: false, prettyErrors: false, logLevel: 'error' } as const;
  const documents = [...parseAllDocuments(spaced, options)];
  const roots = documents.flatMap((document) => convert(text, document, document.contents, 0) ?? []);
  return documents.some(({ errors }) => errors.length > 0) ? [roots, ignoringIndents(text)] : [roots];
}
