import { childOf, type Element, elementsOf, findAll } from '../markup/tree.js';
import type { Package } from './package.js';

const [WHITE, BLACK] = ['FFFFFF', '000000'];
/** The theme's and the palette's names for white and black. */
const NAMED = new Map(
  Object.entries({
    'theme 0': WHITE,
    'theme 1': BLACK,
    'indexed 1': WHITE,
    'indexed 9': WHITE,
    'indexed 0': BLACK,
    'indexed 8': BLACK,
  }),
);

/** Equal for two elements that name one colour. */
function colourKey(colour: Element | undefined): string | undefined {
  const { rgb, theme, indexed, tint } = colour?.attributes ?? {};
  const name = rgb?.slice(-6).toUpperCase() ?? (theme ? `theme ${theme}` : indexed && `indexed ${indexed}`);
  return name && `${NAMED.get(name) ?? name}${Number(tint) || ''}`;
}

/** By the name of an XLSX file's sheet, the addresses of the cells whose font has the colour of their ground. */
export function illegibleCells(file: Package, main: string): Map<string, Set<string>> {
  const relations = main.endsWith('.xml') ? file.relations(main) : [];
  const styles = file.xml(relations.find(({ type }) => type === 'styles')?.path ?? '');
  const [fonts, fills, formats] = ['fonts', 'fills', 'cellXfs'].map((name) =>
    elementsOf(findAll(styles, name)[0]),
  );
  const lost = new Map<string, 'filled' | 'bare'>();
  for (const [at, { attributes }] of (formats ?? []).entries()) {
    const ink = colourKey(childOf(fonts?.[Number(attributes.fontId)], 'color')) ?? BLACK;
    const fill = childOf(fills?.[Number(attributes.fillId)], 'patternFill');
    const pattern = fill && (fill.attributes.patternType ?? 'none');
    if (pattern === 'solid' && ink === colourKey(childOf(fill, 'fgColor'))) lost.set(String(at), 'filled');
    else if (pattern === 'none' && ink === WHITE) lost.set(String(at), 'bare');
  }
  const cells = new Map<string, Set<string>>();
  for (const { attributes } of lost.size > 0 ? findAll(file.xml(main), 'sheet') : []) {
    const sheet = file.text(relations.find(({ id }) => id === attributes.id)?.path ?? '');
    // A table's style, a condition or a picture may colour a cell that has no fill of its own.
    const isPlain = !/<(?:\w+:)?(?:tablePart|conditionalFormatting|picture)\s/.test(sheet);
    const addresses = new Set<string>();
    for (const [tag] of sheet.matchAll(/<(?:\w+:)?c\s[^<>]*>/g)) {
      const kind = lost.get(/\ss="(\d+)"/.exec(tag)?.[1] ?? '');
      if (kind === 'filled' || (kind && isPlain)) addresses.add(/\sr="(\w+)"/.exec(tag)?.[1] ?? '');
    }
    cells.set(attributes.name ?? '', addresses);
  }
  return cells;
}
