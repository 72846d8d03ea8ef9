import { Parser } from 'htmlparser2';

export interface Element {
  name: string;
  attributes: Record<string, string>;
  children: Node[];
}

export type Node = Element | string;

/** Deeper elements join their parent, so that walking a page of unclosed tags cannot exhaust the stack. */
const DEEPEST = 400;

/** XML names lose their prefix, which writers are free to choose. No DTD or outside entity is ever read. */
export function parseTree(source: string, kind: 'xml' | 'html'): Element {
  const root: Element = { name: '', attributes: {}, children: [] };
  const open = [root];
  const current = (): Element => open[Math.min(open.length - 1, DEEPEST)] ?? root;
  const local = (name: string): string => (kind === 'xml' ? name.slice(name.indexOf(':') + 1) : name);
  new Parser(
    {
      onopentag(name, given) {
        const attributes = Object.fromEntries(
          Object.entries(given).map(([key, value]) => [local(key), value]),
        );
        const element = { name: local(name), attributes, children: [] };
        current().children.push(element);
        open.push(element);
      },
      ontext: (text) => void current().children.push(text),
      onclosetag: () => void open.pop(),
    },
    { xmlMode: kind === 'xml' },
  ).end(source);
  return root;
}

export function elementsOf(parent: Element | undefined): Element[] {
  return parent?.children.filter((child) => typeof child !== 'string') ?? [];
}

export function childOf(parent: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce((element, name) => elementsOf(element).find((child) => child.name === name), parent);
}

/** The outermost descendants with one of these names, in document order. */
export function findAll(parent: Element | undefined, ...names: string[]): Element[] {
  return elementsOf(parent).flatMap((child) =>
    names.includes(child.name) ? [child] : findAll(child, ...names),
  );
}

export function textOf(node: Node): string {
  return typeof node === 'string' ? node : node.children.map(textOf).join('');
}
