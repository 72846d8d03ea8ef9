import { type Block, eachOnce, flowContent } from '../markup/flow.js';
import { type Element, elementsOf, findAll, textOf } from '../markup/tree.js';
import { metadataNames } from '../metadata-names.js';
import type { Reading } from '../reader.js';
import { ooxmlBlocks } from './ooxml-text.js';
import type { Package } from './package.js';

export function readDocx(file: Package, main: string): Reading {
  const relations = file.relations(main);
  const parts = (...types: string[]): Element[] =>
    relations.filter(({ type }) => types.includes(type)).map(({ path }) => file.xml(path));
  const once = (elements: Element[]): Block[] => eachOnce(elements.map(ooxmlBlocks));

  const body = file.requiredXml(main);
  const [headers, notes, footers] = [parts('header'), parts('footnotes', 'endnotes'), parts('footer')];
  const asides = [...notes, ...parts('diagramData')];
  const blocks = [...once(headers), '', ...ooxmlBlocks(body), '', ...once(asides), '', ...once(footers)];
  const revisers = [body, ...headers, ...notes, ...footers, ...parts('comments')].flatMap(authorsIn);
  // Report generators store their text as an HTML or RTF chunk, which Word merges on opening.
  const chunks = relations
    .filter(({ type }) => type === 'aFChunk')
    .flatMap(({ path }) => file.entries.filter((entry) => entry.name === path))
    .map((entry) => ({ name: entry.name, bytes: entry.unpack() }));
  return {
    format: 'docx',
    ...flowContent(blocks),
    ...metadataNames([...file.authors(), ...revisers]),
    children: chunks,
  };
}

function authorsIn(element: Element): string[] {
  const { author } = element.attributes;
  return [...(author ? [author] : []), ...elementsOf(element).flatMap(authorsIn)];
}

/** Word 2003's single XML file. */
export function readFlatWord(root: Element): Reading {
  const once = (name: string): Block[] => eachOnce(findAll(root, name).map(ooxmlBlocks));
  const authors = findAll(root, 'Author', 'LastAuthor', 'Company').map(textOf);
  return {
    format: 'doc',
    ...flowContent([...once('hdr'), '', ...once('body'), '', ...once('ftr')]),
    ...metadataNames([...authors, ...authorsIn(root)]),
  };
}
