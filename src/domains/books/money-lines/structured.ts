import type { TextRange } from '../../../model/content.js';
import {
  hasCurrency,
  isDate,
  isMoney,
  isNumber,
  isZero,
  MONEY_NAME,
  OTHER_NAME,
  PERHAPS_MONEY_NAME,
  spelledOut,
} from './shapes.js';

/** An object, element or list item. Only what it holds directly counts as its own date or amount. */
interface Node extends TextRange {
  name: string;
  hasDate?: boolean;
  amount?: TextRange;
  children: Node[];
}

const MOST_DEPTH = 200;
const BALANCES = /(?<!\p{L})(?:\p{L}*bal|balances?|summary|summry|totals|price|pricedb)(?!\p{L})/u;
const DATE_NAME = /date|datum|time|created|posted|^dt/;

/** Builds the tree from a stream of names and values, so that a file which no parser accepts still counts. */
class Tree {
  readonly root: Node = { name: '', start: 0, end: 0, children: [] };
  readonly #open = [this.root];
  #beyondDepth = 0;

  open(name: string, start: number): void {
    if (this.#open.length === MOST_DEPTH) return void this.#beyondDepth++;
    const node = { name: spelledOut(name), start, end: start, children: [] };
    this.#open.at(-1)?.children.push(node);
    this.#open.push(node);
  }

  close(end: number): void {
    if (this.#beyondDepth > 0) return void this.#beyondDepth--;
    const node = this.#open.length > 1 ? this.#open.pop() : undefined;
    if (node) node.end = end;
  }

  value(key: string, written: string, at: TextRange): void {
    const node = this.#open.at(-1) ?? this.root;
    const [name, value] = [spelledOut(key), written.trim().replace(/^["']|["']$/g, '')];
    if (isDate(value) || (DATE_NAME.test(name) && /^\d{8}/.test(value))) node.hasDate = true;
    // GnuCash writes its amounts as fractions.
    const number = value.replace(/(?<=^-?\d+)\/100$/, '.00');
    if (!isNumber(number) || isZero(number) || OTHER_NAME.test(name)) return;
    const isNamed = MONEY_NAME.test(name) || (/value/.test(name) && MONEY_NAME.test(node.name));
    if (isNamed || hasCurrency(number) || (isMoney(number) && PERHAPS_MONEY_NAME.test(name)))
      node.amount ??= at;
  }

  finish(end: number): Node {
    for (const node of this.#open) node.end = end;
    return this.root;
  }
}

const rangeOf = ({ index, 0: text }: RegExpExecArray): TextRange => ({
  start: index,
  end: index + text.length,
});

const JSON_TOKEN = /"((?:[^"\\\n]|\\.)*)"(\s*:)?|[[\]{}]|-?\d[\d.]*/g;

function jsonTree(text: string): Node {
  const tree = new Tree();
  let key = '';
  for (const token of text.matchAll(JSON_TOKEN)) {
    const [whole, string, isKey] = token;
    if (whole === '{' || whole === '[') tree.open(key, token.index);
    else if (whole === '}' || whole === ']') tree.close(token.index + 1);
    else if (!isKey) tree.value(key, (string ?? whole).replaceAll('\\/', '/'), rangeOf(token));
    key = isKey ? (string ?? '') : '';
  }
  return tree.finish(text.length);
}

const XML_TOKEN = /<(\/?)([\w:.-]+)([^<>]*)>([^<]*)/g;
const ATTRIBUTE = /(?<=\s)([\w:.-]+)=("[^"]*"|'[^']*')/g;

/** An element with text is a value, whether or not it is closed. OFX leaves them open. */
function xmlTree(text: string): Node {
  const tree = new Tree();
  let leaf: string | undefined;
  for (const token of text.matchAll(XML_TOKEN)) {
    const [, isEnd, name = '', attributes = '', content = ''] = token;
    const at = rangeOf(token);
    const isLeaf = !isEnd && !attributes.endsWith('/') && /\S/.test(content);
    if (isLeaf) tree.value(name, content, at);
    else if (!isEnd) tree.open(name, at.start);
    if (!isEnd)
      for (const [, key = '', value = ''] of attributes.matchAll(ATTRIBUTE)) tree.value(key, value, at);
    if (isEnd ? name !== leaf : attributes.endsWith('/')) tree.close(at.end - content.length);
    leaf = isLeaf ? name : undefined;
  }
  return tree.finish(text.length);
}

const YAML_LINE = /^( *)(- +)?(?:["']?([\p{L}_][\p{L}\d_ -]{0,40})["']?:(?: +|$))?(.*)$/u;
const FLOW_PAIR = /(?<=[{,] *)([\p{L}_][\p{L}\d_]*): +([^,}]*)/gu;

/** Also for blocks of `Name: value` lines, where a name that comes again starts the next record. */
function yamlTree(text: string): Node {
  const tree = new Tree();
  const depths: number[] = [];
  const names = new Set<string>();
  let end = 0;
  const open = (name: string, depth: number, start: number): void => {
    tree.open(name, start);
    depths.push(depth);
  };
  tree.open('', 0);
  for (const line of text.matchAll(/^[ ]*[^\s#].*$/gm)) {
    const [, indent = '', dash = '', key, value = ''] = YAML_LINE.exec(line[0]) ?? [];
    // A list's items may stand level with its name.
    const depth = 2 * indent.length + (dash ? 1 : 0);
    for (; (depths.at(-1) ?? -1) >= depth; depths.pop()) tree.close(end);
    if (depth === 0 && key && names.has(key)) {
      tree.close(end);
      tree.open('', line.index);
      names.clear();
    }
    if (depth === 0 && key) names.add(key);
    if (dash) open('', depth, line.index);
    const at = rangeOf(line);
    if (key && !value) open(key, 2 * (indent.length + dash.length), line.index);
    else if (key) tree.value(key, value.replace(/ #.*/, ''), at);
    for (const [, name = '', inner = ''] of value.matchAll(FLOW_PAIR)) tree.value(name, inner, at);
    end = at.end;
  }
  return tree.finish(text.length);
}

interface Found {
  dated: TextRange[];
  /** Amounts that wait for a date from further out. */
  undated: TextRange[];
  hasDate: boolean;
}

/** Like items with an amount each are a line each. Otherwise a record is one line, however many amounts it has. */
function linesOf(node: Node): Found {
  if (BALANCES.test(node.name)) return { dated: [], undated: [], hasDate: false };
  const inner = node.children.map((child) => ({ ...linesOf(child), name: child.name }));
  const dated = inner.flatMap((child) => child.dated);
  if (dated.length > 0) return { dated, undated: [], hasDate: false };
  const holders = inner.filter(({ undated }) => undated.length > 0);
  const hasDate = node.hasDate || inner.some((child) => child.hasDate);
  const isList =
    !node.amount &&
    holders.some((holder, at) => at > 0 || holder.undated.length > 1) &&
    holders.every(({ name }) => name === holders[0]?.name);
  const lines = isList
    ? holders.flatMap(({ undated }) => undated)
    : node.amount || holders.length > 0
      ? [{ start: node.start, end: node.end }]
      : [];
  return hasDate ? { dated: lines, undated: [], hasDate } : { dated: [], undated: lines, hasDate };
}

function isMostlyPairs(text: string): boolean {
  const lines = text.slice(0, 20_000).match(/^ *[^\s#].*$/gm) ?? [];
  const pairs = lines.filter((line) => YAML_LINE.exec(line)?.[3] !== undefined || /^ *- +\{/.test(line));
  return pairs.length >= 2 && pairs.length > 0.6 * lines.length;
}

/** The dated amounts of JSON, XML, YAML, MT940 or QIF. Nothing, if the text is none of these. */
export function structuredLines(text: string): TextRange[] | undefined {
  const opening = text.slice(0, 2000).trimStart();
  if (/^(?:\[\s*)*\{\s*"/.test(opening)) return linesOf(jsonTree(text)).dated;
  if (/^(?:<[?!\w]|OFXHEADER)/.test(opening) && /<\/\w/.test(text)) return linesOf(xmlTree(text)).dated;
  if (/^:6[01]F?:[CD]?\d{6}/m.test(text)) return [...text.matchAll(/^:61:\d{6}.*/gm)].map(rangeOf);
  if (/^!(?:Type|Account|Option)/i.test(opening)) return [...text.matchAll(/^T-?[\d.,]+/gm)].map(rangeOf);
  if (isMostlyPairs(text)) return linesOf(yamlTree(text)).dated;
  const frontMatterEnd = text.startsWith('---\n') ? text.indexOf('\n---', 4) : -1;
  const inFrontMatter = frontMatterEnd > 0 ? linesOf(yamlTree(text.slice(0, frontMatterEnd))).dated : [];
  return inFrontMatter.length > 0 ? inFrontMatter : undefined;
}
