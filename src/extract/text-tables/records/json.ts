import type { TextRange } from '../../../model/content.js';
import { DEEPEST, type List, type Mapping, type Node, type Value } from './tree.js';

const TOKEN = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|(?:\/\/|#|```).*|[{}[\]]|[^\s{}[\],:"]+|"/g;
/** People add comments, and paste JSON with the fence that Markdown put around it. */
const COMMENT = /^(?:\/\/|#|```)/;
const LITERAL = /^(?:-?\d+(?:\.\d+)?(?:e[+-]?\d+)?|true|false|null|NaN|-?Infinity)$/i;

function valueAt(token: string, start: number): Value | undefined {
  const end = start + token.length;
  if (token.length > 1 && token.startsWith('"'))
    return {
      kind: 'value',
      start: start + 1,
      end: end - 1,
      escapes: token.includes('\\') ? 'json' : undefined,
    };
  if (!LITERAL.test(token)) return undefined;
  return {
    kind: 'value',
    start,
    end: /^n/i.test(token) ? start : end,
    type: /^[-\d.]+$/.test(token) ? 'number' : undefined,
  };
}

/**
 * The values of a JSON or JSON Lines text, or nothing if it is neither or is cut short. `JSON.parse` gives
 * no places, and the YAML parser is many times slower. Commas are not checked.
 */
export function parseJson(text: string): Node[] | undefined {
  const top: List = { kind: 'list', start: 0, end: text.length, items: [] };
  const open: (List | Mapping)[] = [top];
  let key: TextRange | undefined;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const parent = open.at(-1) ?? top;
    if (COMMENT.test(token)) continue;
    if (token === '}' || token === ']') {
      if (parent === top || key || (token === '}') !== (parent.kind === 'mapping')) return undefined;
      parent.end = index + 1;
      open.pop();
      continue;
    }
    const place = { start: index, end: index };
    const node: Node | undefined =
      token === '{'
        ? { kind: 'mapping', ...place, members: [] }
        : token === '['
          ? { kind: 'list', ...place, items: [] }
          : valueAt(token, index);
    if (!node || open.length > DEEPEST) return undefined;
    if (parent.kind === 'list') parent.items.push(node);
    else if (key) {
      parent.members.push({ key, value: node });
      key = undefined;
    } else if (
      token.startsWith('"') &&
      /^\s*:/.test(text.slice(index + token.length, index + token.length + 80))
    )
      key = node;
    else return undefined;
    if (node.kind !== 'value') open.push(node);
  }
  return open.length === 1 ? top.items : undefined;
}
