import colourNames from 'color-string';
import { areAlike } from '../colours.js';
import { Cascade, type Style } from './css.js';
import { boundedCount } from './flow.js';
import { Counters, listFormat } from './html-counters.js';
import { type Element, elementsOf, findAll, type Node, textOf } from './tree.js';

/** Holds no text for the page itself. */
const UNSEEN = new Set(
  'script style title template xml svg select datalist iframe noembed noframes rp'.split(' '),
);
const STRUCK = new Set(['del', 's', 'strike']);
/** In pixels. */
const [SMALLEST_FONT, FAR_OFF] = [2.5, -999];
const PIXELS = new Map(Object.entries({ pt: 4 / 3, rem: 16, in: 96, cm: 38, mm: 3.8, vw: 12, vh: 8 }));
const TRANSPARENT = 'transparent';

/** What an element passes down to its text. Colours are `#rrggbb`, or undefined where they cannot be known. */
interface Look {
  visible: boolean;
  fontSize: number;
  colour?: string;
  ground?: string;
  listFormat: string;
}

/** The name that the view gives to a list item's or a heading's number. */
export const LABEL = '::label';

/** A copy of a page's tree with only what a browser shows, its lists numbered and all raised text in `sup`. */
export class HtmlView {
  readonly root: Element;
  /** Some of the page's text is hidden or struck out. */
  leavesOut = false;
  private readonly cascade: Cascade;
  private readonly counters = new Counters();

  constructor(page: Element) {
    const isStyledElsewhere = findAll(page, 'link').some(({ attributes }) =>
      /stylesheet/i.test(attributes.rel ?? ''),
    );
    this.cascade = new Cascade(page, isStyledElsewhere);
    const colours = isStyledElsewhere ? {} : { colour: '#000000', ground: '#ffffff' };
    const look = { visible: true, fontSize: 16, listFormat: 'bullet', ...colours };
    this.root = { ...page, children: this.childrenOf(page, look) };
  }

  private childrenOf(parent: Element, look: Look): Node[] {
    const isLegible =
      look.visible &&
      look.fontSize >= SMALLEST_FONT &&
      look.colour !== TRANSPARENT &&
      !areAlike(look.colour, look.ground);
    const children = parent.children.flatMap((child): Node[] => {
      if (typeof child !== 'string') return this.shown(child, parent, look);
      return isLegible || child.trim() === '' ? [child] : this.leaveOut(child);
    });
    this.counters.leave(parent);
    return children;
  }

  private leaveOut(node: Node): Node[] {
    this.leavesOut ||= /[\p{L}\d]/u.test(textOf(node));
    return [];
  }

  private shown(element: Element, parent: Element, outer: Look): Node[] {
    if (UNSEEN.has(element.name)) return [];
    const styles = this.cascade.stylesOf(element, parent);
    const { own } = styles;
    if (isRemoved(element, own))
      return element.name === 'col'
        ? [{ ...element, attributes: { ...element.attributes, hidden: '' } }]
        : this.leaveOut(element);
    const look = lookOf(element, own, outer);
    const label = this.counters.labelOf(element, parent, styles, look.listFormat);
    const children = this.childrenOf(element, look);
    if (label && look.visible) children.unshift({ name: LABEL, attributes: {}, children: [label] });
    if (!look.visible && /^(img|input)$/.test(element.name)) return [];
    const isRaised = /^(span|small|font|em|i|b)$/.test(element.name) && isLifted(own, look, outer);
    return [{ name: isRaised ? 'sup' : element.name, attributes: element.attributes, children }];
  }
}

function pixels(length: string | undefined, em = 16): number {
  const [, number, unit = ''] = /^(-?[\d.]+)([a-z%]*)$/.exec(length ?? '') ?? [];
  return Number(number) * (unit === 'em' ? em : unit === '%' ? em / 100 : (PIXELS.get(unit) ?? 1));
}

function isRemoved({ name, attributes }: Element, style: Style): boolean {
  // A page that hides all of itself waits for a script to show it.
  if (name === 'html' || name === 'body') return false;
  const value = (property: string): string => style.get(property) ?? '';
  const isHiddenByDefault = 'hidden' in attributes || (name === 'dialog' && !('open' in attributes));
  if (value('display') === 'none' || (isHiddenByDefault && !style.has('display'))) return true;
  if (value('content-visibility') === 'hidden' || Number.parseFloat(value('opacity')) < 0.02) return true;
  if (name === 'col' && value('visibility') === 'collapse') return true;
  const clips = ['overflow', 'overflow-x', 'overflow-y'].some((property) =>
    /hidden|clip/.test(value(property)),
  );
  const isTiny = ['height', 'max-height', 'width', 'max-width'].some(
    (side) => pixels(value(side), 1000) <= 1,
  );
  // A cell grows to fit its text, whatever size it is given.
  if (clips && isTiny && !/^t[dhr]$|^table$/.test(name)) return true;
  const offsets = [
    'text-indent',
    'margin-left',
    'margin-top',
    ...(/absolute|fixed|relative/.test(value('position')) ? ['left', 'top'] : []),
  ];
  return (
    offsets.some((property) => pixels(value(property)) <= FAR_OFF) ||
    /^rect\((?:[01](?:px)?[ ,]*){4}\)/.test(value('clip')) ||
    /^inset\((?:50|100)%\)/.test(value('clip-path')) ||
    /scale[xy]?\(0\)/.test(value('transform'))
  );
}

function lookOf(element: Element, style: Style, outer: Look): Look {
  const { name, attributes } = element;
  const visibility = style.get('visibility') ?? 'inherit';
  const decoration = style.get('text-decoration-line') ?? style.get('text-decoration');
  const isStruck = decoration === undefined ? STRUCK.has(name) : decoration.includes('line-through');
  const size =
    style.get('font-size') ??
    /(?:^|\s)(0|[\d.]+(?:p[xt]|r?em|%))(?=[\s/])/.exec(style.get('font') ?? '')?.[1];
  const fontSize = pixels(size, outer.fontSize);
  // Tables in mail, and a `font` with a size, start again from a usual size.
  const restarts = size !== undefined || name === 'table' || 'size' in attributes;
  const usualColour = name === 'a' && attributes.href ? '#0000ee' : outer.colour;
  const ink = style.get('color') ?? attributes.color ?? (name === 'body' ? attributes.text : undefined);
  return {
    visible: !isStruck && (visibility === 'inherit' ? outer.visible : !/hidden|collapse/.test(visibility)),
    fontSize: Number.isNaN(fontSize) ? (restarts ? 16 : outer.fontSize) : fontSize,
    colour: style.has('text-shadow') ? undefined : ink === undefined ? usualColour : colourOf(ink),
    ground: groundOf(element, style, outer.ground),
    listFormat: listFormat(element, style, outer.listFormat),
  };
}

function groundOf({ attributes }: Element, style: Style, outer: string | undefined): string | undefined {
  const hasPicture =
    attributes.background ||
    /url\(|gradient\(/.test(`${style.get('background')} ${style.get('background-image')}`);
  if (hasPicture) return undefined;
  const given = style.get('background-color') ?? style.get('background') ?? attributes.bgcolor;
  const colour = given === undefined || given === 'none' ? TRANSPARENT : colourOf(given);
  if (colour !== TRANSPARENT) return colour;
  // Positioned text can lie on anything.
  return /absolute|fixed|relative/.test(style.get('position') ?? '') ? undefined : outer;
}

function colourOf(given: string): string | undefined {
  const [red = 0, green = 0, blue = 0, alpha] =
    colourNames.get.rgb(given.toLowerCase().replace(/^(?=[\da-f]{6}$)/, '#')) ?? [];
  return alpha === 0
    ? TRANSPARENT
    : alpha === 1
      ? (colourNames.to.hex(red, green, blue) ?? undefined)
      : undefined;
}

function isLifted(style: Style, look: Look, outer: Look): boolean {
  const alignment = style.get('vertical-align') ?? '';
  const isShifted =
    /top/.test(alignment) ||
    pixels(alignment) > 0 ||
    (style.get('position') === 'relative' && pixels(style.get('top')) < 0);
  return alignment === 'super' || (isShifted && look.fontSize < outer.fontSize);
}

/** For each column that a table declares, whether it is hidden. Excel saves its hidden columns so. */
export function hiddenColumns(table: Element): boolean[] {
  return elementsOf(table)
    .flatMap((child) => (child.name === 'colgroup' ? elementsOf(child) : [child]))
    .filter(({ name }) => name === 'col')
    .flatMap(({ attributes }) => Array<boolean>(boundedCount(attributes.span)).fill('hidden' in attributes));
}
