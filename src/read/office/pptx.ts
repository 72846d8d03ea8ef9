import { type Illustration, pictureChildren } from '../image/illustrations.js';
import { type Block, flowContent } from '../markup/flow.js';
import { childOf, type Element, findAll } from '../markup/tree.js';
import { metadataNames } from '../metadata-names.js';
import type { Reading } from '../reader.js';
import { OoxmlText } from './ooxml-text.js';
import type { Package } from './package.js';
import { SlideView } from './slide-view.js';

interface Slide {
  path: string;
  tree: Element;
}

export function readPptx(file: Package, main: string): Reading {
  const relations = file.relations(main);
  const paths = new Map(relations.map(({ id, path }) => [id, path]));
  // The relation's id has the same local name as the slide's number, so the tree keeps only one of them.
  const order = [...file.text(main).matchAll(/<(?:\w+:)?sldId\s[^<>]*?\w:id=["']([^"']+)/g)];
  const slides = order
    .map(([, id = '']) => paths.get(id) ?? '')
    .map((path) => ({ path, tree: file.requiredXml(path) }));
  const isHidden = ({ tree }: Slide): boolean =>
    /^(0|false)$/.test(childOf(tree, 'sld')?.attributes.show ?? '');
  const partsOf = ({ path }: Slide): string[] => file.relations(path).map((relation) => relation.path);
  const shown = slides.filter((slide) => !isHidden(slide));
  const needed = new Set(shown.flatMap(partsOf));
  for (const part of slides.filter(isHidden).flatMap(partsOf)) if (!needed.has(part)) file.forget(part);
  const view = new SlideView(file, main);
  const read = shown.map(({ path, tree }) => readSlide(file, { path, tree: view.shown(path, tree) }));
  const content = flowContent(read.flatMap(({ blocks }) => blocks));
  const children = pictureChildren(
    read.flatMap(({ pictures }) => pictures),
    content.text,
  );
  const commenters = relations
    .filter(({ type }) => type === 'commentAuthors' || type === 'authors')
    .flatMap(({ path }) => findAll(file.xml(path), 'cmAuthor', 'author'))
    .map((author) => author.attributes.name);
  return { format: 'pptx', ...content, children, ...metadataNames([...file.authors(), ...commenters]) };
}

function readSlide(file: Package, { path, tree }: Slide): { blocks: Block[]; pictures: Illustration[] } {
  const related = (kind: string) =>
    file
      .relations(path)
      .filter(({ type }) => type === kind)
      .map((relation) => file.xml(relation.path));
  const notes = related('notesSlide')
    .flatMap((page) => findAll(page, 'sp'))
    .filter((shape) => findAll(shape, 'ph')[0]?.attributes.type !== 'sldNum');
  const text = new OoxmlText();
  const onSlide = text.blocksOf(tree);
  const pictures = file.illustrations(path, text.pictures);
  const others = [...related('diagramData'), ...notes].flatMap((part) => text.blocksOf(part));
  return { blocks: [...onSlide, ...others, ''], pictures };
}
