import { obtained } from '../../model/collections.js';
import type { Box } from '../../model/content.js';
import { areAlike } from '../colours.js';
import { childOf, type Element, elementsOf, findAll } from '../markup/tree.js';
import type { Package } from './package.js';

/** Gives `#rrggbb` for the element that holds a colour, or nothing where it cannot be known. */
type Palette = (holder: Element | undefined) => string | undefined;

const DRAWN = ['sp', 'pic', 'grpSp', 'graphicFrame', 'cxnSp', 'AlternateContent'];

/** Takes out of a presentation's slides what the audience does not see. */
export class SlideView {
  private readonly page: Box;
  private readonly parts = new Map<string, Element>();

  constructor(
    private readonly file: Package,
    main: string,
  ) {
    const { cx, cy } = findAll(file.xml(main), 'sldSz')[0]?.attributes ?? {};
    this.page = { x: 0, y: 0, width: Number(cx), height: Number(cy) };
  }

  /** On an animated slide a cover may lift and a shape may move in, so all of it stays. */
  shown(path: string, slide: Element): Element {
    const [tree] = findAll(slide, 'spTree');
    if (!tree || findAll(slide, 'spTgt').length > 0) return slide;
    const shapes = uncovered(elementsOf(tree)).filter((shape) => !areApart(boxOf(shape), this.page));
    const { palette, paper } = this.coloursOf(path, slide);
    const grounds = shapes.filter(isPainted);
    for (const shape of shapes.filter(({ name }) => name === 'sp')) {
      const isOnPaper = grounds.every((ground) => areApart(boxOf(ground), boxOf(shape)));
      dropLostRuns(
        shape,
        palette(childOf(shape, 'spPr', 'solidFill')) ?? (isOnPaper ? paper : undefined),
        palette,
      );
    }
    tree.children = shapes;
    return slide;
  }

  private coloursOf(path: string, slide: Element): { palette: Palette; paper?: string } {
    const [layout, master, theme] = ['slideLayout', 'slideMaster', 'theme'].map((kind) => {
      path = this.file.relations(path).find(({ type }) => type === kind)?.path ?? '';
      return obtained(this.parts, path, () => this.file.xml(path));
    });
    const pages = [slide, layout, master];
    const [names] = pages.flatMap((page) => findAll(page, 'overrideClrMapping', 'clrMap'));
    const [scheme] = findAll(theme, 'clrScheme');
    const palette: Palette = (holder) => {
      const [colour] = elementsOf(holder);
      // A tint, a shade or a transparency changes the colour.
      if (!colour || elementsOf(colour).length > 0) return undefined;
      const { val = '', lastClr = val } = colour.attributes;
      const [named] =
        colour.name === 'schemeClr' ? elementsOf(childOf(scheme, names?.attributes[val] ?? val)) : [];
      const hex = named ? (named.attributes.lastClr ?? named.attributes.val) : lastClr;
      return /^[\da-f]{6}$/i.test(hex ?? '') ? `#${hex}` : undefined;
    };
    const [ground] = pages.flatMap((page) => findAll(page, 'bg'));
    const isPlain = ![layout, master].flatMap((page) => findAll(page, ...DRAWN)).some(isPainted);
    const reference = childOf(ground, 'bgRef');
    // Only a theme's first background style is a plain fill.
    const fill = reference?.attributes.idx === '1001' ? reference : childOf(ground, 'bgPr', 'solidFill');
    return { palette, paper: isPlain ? palette(fill) : undefined };
  }
}

/** The shapes that no later, solid rectangle covers whole. */
function uncovered(shapes: Element[]): Element[] {
  const covers: Box[] = [];
  const isSeen = (shape: Element): boolean => {
    const box = boxOf(shape);
    if (!box) return true;
    if (covers.some((cover) => holds(cover, box))) return false;
    const fill = childOf(shape, 'spPr', 'solidFill');
    const isRectangle = childOf(shape, 'spPr', 'prstGeom')?.attributes.prst === 'rect';
    if (fill && isRectangle && findAll(fill, 'alpha').length === 0) covers.push(box);
    return true;
  };
  return shapes.toReversed().filter(isSeen).reverse();
}

/** It may colour what lies behind a text. */
function isPainted(shape: Element): boolean {
  if (shape.name !== 'sp') return DRAWN.includes(shape.name);
  const fill = elementsOf(childOf(shape, 'spPr')).find(({ name }) => name.endsWith('Fill'));
  return fill ? fill.name !== 'noFill' : childOf(shape, 'style') !== undefined;
}

function dropLostRuns(shape: Element, ground: string | undefined, palette: Palette): void {
  const isLost = (run: Element): boolean => {
    const highlight = childOf(run, 'rPr', 'highlight');
    const ink = palette(childOf(run, 'rPr', 'solidFill'));
    return areAlike(ink, highlight ? palette(highlight) : ground) && !childOf(run, 'rPr', 'ln');
  };
  for (const paragraph of findAll(shape, 'p'))
    paragraph.children = elementsOf(paragraph).filter((run) => !isLost(run));
}

function boxOf(shape: Element): Box | undefined {
  const placing = childOf(shape, 'spPr', 'xfrm');
  if (!placing || Number(placing.attributes.rot)) return undefined;
  const { x, y, cx, cy } = { ...childOf(placing, 'off')?.attributes, ...childOf(placing, 'ext')?.attributes };
  return { x: Number(x), y: Number(y), width: Number(cx), height: Number(cy) };
}

function holds(outer: Box, { x, y, width, height }: Box): boolean {
  return (
    outer.x <= x && outer.y <= y && outer.x + outer.width >= x + width && outer.y + outer.height >= y + height
  );
}

/** Both places are known, and they do not touch. */
function areApart(a: Box | undefined, b: Box | undefined): boolean {
  if (!a || !b) return false;
  return a.x > b.x + b.width || b.x > a.x + a.width || a.y > b.y + b.height || b.y > a.y + a.height;
}
