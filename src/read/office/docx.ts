import { pictureChildren } from '../image/illustrations.js';
import { type Block, eachOnce, flowContent } from '../markup/flow.js';
import { type Element, elementsOf, findAll, textOf } from '../markup/tree.js';
import { metadataNames } from '../metadata-names.js';
import type { Reading } from '../reader.js';
import { OoxmlText } from './ooxml-text.js';
import type { Package } from './package.js';
import { isOn } from './word-styles.js';

export function readDocx(file: Package, main: string): Reading {
  const relations = file.relations(main);
  const parts = (...types: string[]): Element[] =>
    relations.filter(({ type }) => types.includes(type)).map(({ path }) => file.xml(path));
  const body = file.requiredXml(main);
  const [allHeaders, notes, allFooters] = [parts('header'), parts('footnotes', 'endnotes'), parts('footer')];
  const unused = unusedMargins(body, parts('settings')[0]);
  const margins = (kind: string): Element[] =>
    relations.filter(({ id, type }) => type === kind && !unused.has(id)).map(({ path }) => file.xml(path));
  const paper = paperOf([body, ...allHeaders]);
  const text = new OoxmlText({ styles: parts('styles')[0], numbering: parts('numbering')[0], paper });
  const once = (elements: Element[]): Block[] => eachOnce(elements.map((element) => text.blocksOf(element)));

  const paragraphs = text.blocksOf(body);
  const pictures = file.illustrations(main, text.pictures);
  const referred = new Set(
    findAll(body, 'footnoteReference', 'endnoteReference').map(
      ({ name, attributes }) => `${name.replace('Reference', '')} ${attributes.id}`,
    ),
  );
  const isShown = (key: string): boolean => text.notes.has(key) || !referred.has(key);
  const shownNotes = notes
    .flatMap((part) => findAll(part, 'footnote', 'endnote'))
    .filter(({ name, attributes }) => isShown(`${name} ${attributes.id}`));
  const asides = once([...shownNotes, ...parts('diagramData')]);
  const content = flowContent([
    ...once(margins('header')),
    '',
    ...paragraphs,
    '',
    ...asides,
    '',
    ...once(margins('footer')),
  ]);
  const revisers = [body, ...allHeaders, ...notes, ...allFooters, ...parts('comments')].flatMap(authorsIn);
  // Report generators store their text as an HTML or RTF chunk, which Word merges on opening.
  const chunks = relations
    .filter(({ type }) => type === 'aFChunk')
    .flatMap(({ path }) => file.entries.filter((entry) => entry.name === path))
    .map((entry) => ({ name: entry.name, bytes: entry.unpack() }));
  return {
    format: 'docx',
    ...content,
    ...metadataNames([...file.authors(), ...revisers]),
    children: [...chunks, ...pictureChildren(pictures, content.text)],
  };
}

/** Word keeps the headers and footers for a first page or even pages after they are switched off. */
function unusedMargins(body: Element, settings: Element | undefined): Set<string | undefined> {
  const isUsed = new Map([
    ['first', findAll(body, 'titlePg').some(isOn)],
    ['even', findAll(settings, 'evenAndOddHeaders').some(isOn)],
  ]);
  const references = findAll(body, 'headerReference', 'footerReference').map(({ attributes }) => attributes);
  const used = new Set(references.filter(({ type = '' }) => isUsed.get(type) !== false).map(({ id }) => id));
  return new Set(references.map(({ id }) => id).filter((id) => !used.has(id)));
}

/** White, unless the page has a colour or something may lie behind the text. */
function paperOf(parts: Element[]): string | undefined {
  const mayBeBehind = ({ name, attributes }: Element): boolean =>
    name === 'background'
      ? !/^(ffffff|auto)$/i.test(attributes.color ?? '')
      : /^(1|true)$/.test(attributes.behindDoc ?? '') || /z-index:\s*-/.test(attributes.style ?? '');
  return parts
    .flatMap((part) => findAll(part, 'background', 'anchor', 'shape', 'rect', 'group'))
    .some(mayBeBehind)
    ? undefined
    : '#ffffff';
}

function authorsIn(element: Element): string[] {
  const { author } = element.attributes;
  return [...(author ? [author] : []), ...elementsOf(element).flatMap(authorsIn)];
}

/** Word 2003's single XML file. */
export function readFlatWord(root: Element): Reading {
  const text = new OoxmlText({ styles: findAll(root, 'styles')[0], numbering: findAll(root, 'lists')[0] });
  const once = (name: string): Block[] => eachOnce(findAll(root, name).map((part) => text.blocksOf(part)));
  const authors = findAll(root, 'Author', 'LastAuthor', 'Company').map(textOf);
  return {
    format: 'doc',
    ...flowContent([...once('hdr'), '', ...once('body'), '', ...once('ftr')]),
    ...metadataNames([...authors, ...authorsIn(root)]),
  };
}
