import type { Style } from './css.js';
import { formatNumber } from './numbering.js';
import { type Element, elementsOf } from './tree.js';

/** From an `ol`'s type, or from CSS. */
const FORMATS = new Map(
  Object.entries({
    1: 'decimal',
    a: 'lowerAlpha',
    A: 'upperAlpha',
    i: 'lowerRoman',
    I: 'upperRoman',
    decimal: 'decimal',
    'decimal-leading-zero': 'decimalZero',
    'lower-alpha': 'lowerAlpha',
    'lower-latin': 'lowerAlpha',
    'upper-alpha': 'upperAlpha',
    'upper-latin': 'upperAlpha',
    'lower-roman': 'lowerRoman',
    'upper-roman': 'upperRoman',
    none: 'none',
    disc: 'bullet',
    circle: 'bullet',
    square: 'bullet',
  }),
);

interface Counter {
  name: string;
  value: number;
  step: number;
  /** The element at whose end it goes out of scope. */
  scope: Element;
}

const LIST_ITEM = 'list-item';
const CONTENT =
  /"([^"]*)"|'([^']*)'|counter(s?)\(\s*([\w-]+)\s*(?:,\s*["']([^"']*)["']\s*)?(?:,\s*([\w-]+)\s*)?\)/g;

/** The format of the list items under an element, given that of its parent. */
export function listFormat({ name, attributes }: Element, style: Style, inherited: string): string {
  const named = `${style.get('list-style-type') ?? ''} ${style.get('list-style') ?? ''}`.split(' ');
  const typed = name === 'ol' || name === 'li' ? [attributes.type ?? ''] : [];
  const usual = name === 'ol' ? 'decimal' : name === 'ul' ? 'bullet' : inherited;
  return [...named, ...typed].map((word) => FORMATS.get(word)).find(Boolean) ?? usual;
}

/** The numbers that a browser puts before list items and counted headings. Elements come in document order. */
export class Counters {
  private readonly open: Counter[] = [];

  labelOf(element: Element, parent: Element, styles: { own: Style; before: Style }, format: string): string {
    const { name, attributes } = element;
    this.count(styles.own, parent);
    if (name === 'ol' || name === 'ul') {
      const step = 'reversed' in attributes ? -1 : 1;
      const given = Number.parseInt(attributes.start ?? '', 10);
      const start = Number.isNaN(given) ? (step < 0 ? elementsOf(element).length : 1) : given;
      this.open.push({ name: LIST_ITEM, value: start - step, step, scope: element });
    }
    const item = name === 'li' ? this.innermost(LIST_ITEM, parent) : undefined;
    if (item)
      item.value = /^-?\d+$/.test(attributes.value ?? '') ? Number(attributes.value) : item.value + item.step;
    this.count(styles.before, element);
    const content = styles.before.get('content') ?? '';
    if (/counters?\(/.test(content)) return this.spell(content);
    const number = item ? formatNumber(item.value, format) : '';
    return number && `${number}.`;
  }

  leave(element: Element): void {
    while (this.open.at(-1)?.scope === element) this.open.pop();
  }

  private count(style: Style, scope: Element): void {
    const changes = (property: string) =>
      (style.get(property) ?? '').matchAll(/([a-z_][\w-]*)(?:\s+(-?\d+))?/gi);
    for (const [, name = '', value = '0'] of changes('counter-reset')) {
      const sibling = this.open.findLast((counter) => counter.name === name);
      if (sibling?.scope === scope) sibling.value = Number(value);
      else this.begin({ name, value: Number(value), step: 1, scope });
    }
    for (const [, name = '', step = '1'] of changes('counter-increment'))
      if (name !== LIST_ITEM) this.innermost(name, scope).value += Number(step);
  }

  private begin(counter: Counter): Counter {
    this.open.push(counter);
    return counter;
  }

  private innermost(name: string, scope: Element): Counter {
    return (
      this.open.findLast((counter) => counter.name === name) ?? this.begin({ name, value: 0, step: 1, scope })
    );
  }

  private spell(content: string): string {
    const pieces = [...content.matchAll(CONTENT)].map(
      ([, double, single, nested, name, separator = '', style = '']) => {
        if (!name)
          return (double ?? single ?? '').replace(/\\([\da-f]{1,4}) ?/gi, (_, hex: string) =>
            String.fromCharCode(Number.parseInt(hex, 16)),
          );
        const values = this.open.filter((counter) => counter.name === name).map(({ value }) => value);
        return (nested ? values : [values.at(-1) ?? 0])
          .map((value) => formatNumber(value, FORMATS.get(style) ?? 'decimal'))
          .join(separator);
      },
    );
    return pieces.join('').trim();
  }
}
