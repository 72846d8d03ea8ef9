import { type Element, type Node, parseTree, textOf } from '../markup/tree.js';

const BLOCK = /^(?:p|div|pre|blockquote|h\d|li|tr|ul|ol|table)$/;

/** A message's HTML as plain text that keeps its links. `special` may give an element's text, as for a mention. */
export function htmlText(html: string, special?: (element: Element) => string | undefined): string {
  const shown = (node: Node, isKept: boolean): string => {
    if (typeof node === 'string') return isKept ? node : node.replace(/\s+/g, ' ');
    const { name, attributes, children } = node;
    const own = special?.(node);
    if (own !== undefined) return own;
    if (name === 'br') return '\n';
    if (/^(?:script|style|del|s|strike)$/.test(name)) return '';
    const inner = children.map((child) => shown(child, isKept || name === 'pre')).join('');
    const link = name === 'a' && /^https?:/.test(attributes.href ?? '') ? attributes.href : undefined;
    if (link && inner.trim()) return link.includes(textOf(node).trim()) ? link : `${inner} (${link})`;
    if (name === 'blockquote') return `\n${inner.trim().replace(/^/gm, '> ')}\n`;
    if (name === 'td' || name === 'th') return `${inner.trim()} | `;
    return BLOCK.test(name) ? `\n${name === 'li' ? '- ' : ''}${inner.trim()}\n` : inner;
  };
  return shown(parseTree(html, 'html'), false)
    .replace(/\n(?: ?\n)+ ?/g, '\n')
    .trim();
}
