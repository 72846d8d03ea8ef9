import { type Block, flowContent } from '../markup/flow.js';
import { findAll } from '../markup/tree.js';
import { metadataNames } from '../metadata-names.js';
import type { Reading } from '../reader.js';
import { ooxmlBlocks } from './ooxml-text.js';
import type { Package } from './package.js';

export function readPptx(file: Package, main: string): Reading {
  const relations = file.relations(main);
  const paths = new Map(relations.map(({ id, path }) => [id, path]));
  // The relation's id has the same local name as the slide's number, so the tree keeps only one of them.
  const order = [...file.text(main).matchAll(/<(?:\w+:)?sldId\s[^<>]*?\w:id=["']([^"']+)/g)];
  const blocks = order.flatMap(([, id = '']) => slideBlocks(file, paths.get(id) ?? ''));
  const commenters = relations
    .filter(({ type }) => type === 'commentAuthors' || type === 'authors')
    .flatMap(({ path }) => findAll(file.xml(path), 'cmAuthor', 'author'))
    .map((author) => author.attributes.name);
  return { format: 'pptx', ...flowContent(blocks), ...metadataNames([...file.authors(), ...commenters]) };
}

function slideBlocks(file: Package, path: string): Block[] {
  const related = (kind: string) =>
    file
      .relations(path)
      .filter(({ type }) => type === kind)
      .map((relation) => file.xml(relation.path));
  const notes = related('notesSlide')
    .flatMap((page) => findAll(page, 'sp'))
    .filter((shape) => findAll(shape, 'ph')[0]?.attributes.type !== 'sldNum');
  return [...[file.requiredXml(path), ...related('diagramData'), ...notes].flatMap(ooxmlBlocks), ''];
}
