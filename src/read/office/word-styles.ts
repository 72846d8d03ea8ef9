import { childOf, type Element, elementsOf, findAll } from '../markup/tree.js';

/** Word writes `<w:vanish/>` for on, and a value only to say off. */
export function isOn(property: Element | undefined): boolean {
  return property !== undefined && !/^(0|false|off)$/.test(property.attributes.val ?? '');
}

const LONGEST_CHAIN = 30;

/** A document's styles, each with those that it is based on. */
export class WordStyles {
  private readonly byId: Map<string | undefined, Element>;
  private readonly defaults: Element | undefined;
  private readonly usual: string | undefined;
  private readonly chains = new Map<string | undefined, Element[]>();

  constructor(part: Element | undefined) {
    const styles = findAll(part, 'style');
    this.byId = new Map(styles.map((style) => [style.attributes.styleId ?? '', style]));
    this.defaults = findAll(part, 'rPrDefault')[0];
    this.usual = styles.find(
      ({ attributes }) => attributes.type === 'paragraph' && /^(1|true|on)$/.test(attributes.default ?? ''),
    )?.attributes.styleId;
  }

  /** The style first, and then those that it is based on. */
  chain(id: string | undefined): Element[] {
    const known = this.chains.get(id);
    if (known) return known;
    const chain: Element[] = [];
    for (
      let style = this.byId.get(id);
      style && chain.length < LONGEST_CHAIN;
      style = this.byId.get(childOf(style, 'basedOn')?.attributes.val)
    )
      chain.push(style);
    this.chains.set(id, chain);
    return chain;
  }

  /** A paragraph and its styles, the strongest first. */
  ofParagraph(paragraph: Element): Element[] {
    return [paragraph, ...this.chain(childOf(paragraph, 'pPr', 'pStyle')?.attributes.val ?? this.usual)];
  }

  /** The properties in force for a run or a paragraph's mark, by name. `outer` has its paragraph's and table's styles. */
  ofRun(run: Element | undefined, outer: Element[]): Map<string, Element> {
    const holders = [
      run,
      ...this.chain(childOf(run, 'rPr', 'rStyle')?.attributes.val),
      ...outer,
      this.defaults,
    ];
    const properties = holders.reverse().flatMap((holder) => elementsOf(childOf(holder, 'rPr')));
    return new Map(properties.map((property) => [property.name, property]));
  }
}
