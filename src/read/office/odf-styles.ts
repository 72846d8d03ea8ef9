import { type ListLevel, MOST_LEVELS } from '../markup/numbering.js';
import { childOf, type Element, elementsOf, findAll } from '../markup/tree.js';

const LONGEST_CHAIN = 30;
const FORMATS = new Map(
  Object.entries({
    '': 'none',
    '01, 02, 03, ...': 'decimalZero',
    a: 'lowerAlpha',
    A: 'upperAlpha',
    i: 'lowerRoman',
    I: 'upperRoman',
  }),
);

type Properties = Record<string, string | undefined>;

/** The styles of an OpenDocument file. Later parts' styles replace those of the same name in earlier ones. */
export class OdfStyles {
  private readonly styles: Map<string, Element>;
  private readonly lists: Map<string | undefined, (ListLevel | undefined)[]>;
  readonly outline: (ListLevel | undefined)[];

  constructor(...parts: Element[]) {
    const all = (name: string): Element[] => parts.flatMap((part) => findAll(part, name));
    this.styles = new Map(
      all('style').map((style) => [`${style.attributes.family} ${style.attributes.name}`, style]),
    );
    this.lists = new Map(all('list-style').map((style) => [style.attributes.name, levelsOf(style)]));
    this.outline = levelsOf(all('outline-style')[0]);
  }

  /** One group of a style's properties, with what it inherits. Without a group, the style's own attributes. */
  properties(family: string, name: string | undefined, group?: string): Properties {
    const chain: Element[] = [];
    for (
      let style = this.styles.get(`${family} ${name}`);
      style && chain.length < LONGEST_CHAIN;
      style = this.styles.get(`${family} ${style.attributes['parent-style-name']}`)
    )
      chain.unshift(style);
    return Object.assign(
      {},
      ...chain.map((style) => (group ? childOf(style, `${group}-properties`) : style)?.attributes),
    );
  }

  list(name: string | undefined): (ListLevel | undefined)[] | undefined {
    return this.lists.get(name);
  }
}

function levelsOf(style: Element | undefined): (ListLevel | undefined)[] {
  const levels: (ListLevel | undefined)[] = [];
  for (const { name, attributes } of elementsOf(style)) {
    const level = Number(attributes.level);
    if (!(level >= 1 && level <= MOST_LEVELS)) continue;
    const given = FORMATS.get(attributes['num-format'] ?? '') ?? 'decimal';
    const format = attributes['num-letter-sync'] === 'true' ? given.replace('Alpha', 'Letter') : given;
    const count = Math.min(level, Number(attributes['display-levels']) || 1);
    const places = Array.from({ length: count }, (_, at) => level - count + at + 1)
      .filter((place) => place === level || !/^(none|bullet)$/.test(levels[place - 1]?.format ?? ''))
      .map((place) => `%${place}`);
    // LibreOffice keeps the whole pattern as well, where a prefix and a suffix cannot say it.
    const pattern = attributes['num-list-format']?.replace(/(%\d+)%/g, '$1');
    levels[level - 1] = {
      start: Number(attributes['start-value'] ?? 1),
      format: /bullet|image/.test(name) ? 'bullet' : format,
      pattern:
        pattern ?? `${attributes['num-prefix'] ?? ''}${places.join('.')}${attributes['num-suffix'] ?? ''}`,
      legal: attributes['is-legal'] === 'true',
    };
  }
  return levels;
}
