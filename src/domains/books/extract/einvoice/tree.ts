import { Parser } from 'htmlparser2';
import type { TextRange } from '../../../../model/content.js';

export interface XmlElement {
  /** Without its namespace prefix, which every writer chooses for itself. */
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  /** Its own text, with entities decoded. */
  text: string;
  /** Where that text stands, without the white space around it. */
  at?: TextRange;
}

// Far deeper than any e-invoice. The parser slows down with the square of the depth.
const MAX_DEPTH = 100;

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** The root element's name, read without parsing the rest. */
export function rootName(text: string): string | undefined {
  const head = text.slice(0, 20_000).replace(/<!--[\s\S]*?(?:-->|$)/g, '');
  const name = /^\s*</.test(head) ? /<([A-Za-z_][\w.:-]*)/.exec(head)?.[1] : undefined;
  return name && localName(name);
}

/** Gives nothing for text that is cut short or wrongly nested, since a part of an invoice would mislead. */
export function parseXml(text: string): XmlElement | undefined {
  const top: XmlElement = { name: '', attributes: {}, children: [], text: '' };
  const open = [top];
  let broken = false;
  const parser: Parser = new Parser(
    {
      onopentag(name, attributes) {
        const element = { name: localName(name), attributes, children: [], text: '' };
        open.at(-1)?.children.push(element);
        if (open.push(element) <= MAX_DEPTH) return;
        broken = true;
        parser.pause();
      },
      ontext(data) {
        const element = open.at(-1) ?? top;
        element.text += data;
        if (!data.trim()) return;
        const raw = text.slice(parser.startIndex, parser.endIndex + 1);
        const lead = raw.startsWith('<![CDATA[') ? raw.indexOf(data.trim()) : raw.search(/\S/);
        const start = parser.startIndex + Math.max(lead, 0);
        const end = raw.includes(data.trim()) ? start + data.trim().length : parser.endIndex + 1;
        element.at = { start: element.at?.start ?? start, end };
      },
      onclosetag(_name, implied) {
        open.pop();
        if (implied && !text.startsWith('/>', parser.endIndex - 1)) broken = true;
      },
    },
    { xmlMode: true },
  );
  parser.end(text);
  return broken ? undefined : top.children[0];
}

/** The elements at a path of local names. A step may offer alternatives: `Line|Item/Price`. */
export function findAll(from: XmlElement | undefined, path: string): XmlElement[] {
  let found = from ? [from] : [];
  for (const step of path.split('/')) {
    const names = step.split('|');
    found = found.flatMap(({ children }) => children.filter((child) => names.includes(child.name)));
  }
  return found;
}

/** The first element with any content, trying the paths in order. */
export function find(from: XmlElement | undefined, ...paths: string[]): XmlElement | undefined {
  return paths.flatMap((path) => findAll(from, path)).find(({ at, children }) => at ?? children.length > 0);
}

export function textOf(from: XmlElement | undefined, ...paths: string[]): string | undefined {
  return find(from, ...paths)?.text.trim();
}
