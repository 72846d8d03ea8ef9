import type { Illustration } from '../image/illustrations.js';
import { findAll } from '../markup/tree.js';
import { OoxmlText } from './ooxml-text.js';
import type { Package } from './package.js';

/** The pictures on an XLSX file's visible sheets, such as receipts that were pasted beside a claim. */
export function sheetPictures(file: Package, main: string): Illustration[] {
  if (!main.endsWith('.xml')) return [];
  const visible = findAll(file.xml(main), 'sheet').filter(
    ({ attributes }) => (attributes.state ?? 'visible') === 'visible',
  );
  const ids = new Set(visible.map(({ attributes }) => attributes.id));
  return file
    .relations(main)
    .flatMap(({ id, path }) => (ids.has(id) ? file.relations(path) : []))
    .filter(({ type }) => type === 'drawing')
    .flatMap(({ path }) => {
      const drawing = new OoxmlText();
      drawing.blocksOf(file.xml(path));
      return file.illustrations(path, drawing.pictures);
    });
}
