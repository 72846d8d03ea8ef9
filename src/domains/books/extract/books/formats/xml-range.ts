import type { TextRange } from '../../../../../model/content.js';
import type { XmlElement } from '../../einvoice/tree.js';

/** Further than this, a tag is not looked for. Only tags without text can stand in between. */
const REACH = 2000;

function edge(element: XmlElement, last: boolean): TextRange | undefined {
  for (const child of last ? element.children.toReversed() : element.children) {
    const at = edge(child, last);
    if (at) return at;
  }
  return element.at;
}

/** From an element's opening tag to its closing one. The tree itself only knows where text stands. */
export function elementRange(text: string, element: XmlElement): TextRange | undefined {
  const [first, last] = [edge(element, false), edge(element, true)];
  if (!first || !last) return undefined;
  const tag = `(?:[\\w.-]+:)?${element.name}`;
  const from = Math.max(0, first.start - REACH);
  const opening = [...text.slice(from, first.start).matchAll(new RegExp(`<${tag}[\\s>]`, 'g'))].at(-1);
  const closing = new RegExp(`</${tag}\\s*>`).exec(text.slice(last.end, last.end + REACH));
  return {
    start: opening ? from + opening.index : first.start,
    end: closing ? last.end + closing.index + closing[0].length : last.end,
  };
}

export const BROKEN_XML = 'The XML is cut short or wrongly nested, so no lines were taken. Export it again.';
