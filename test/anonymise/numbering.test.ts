import { expect, it } from 'vitest';
import { mergeSpans } from '../../src/anonymise/find/merge.js';
import { pathStems } from '../../src/anonymise/find/paths.js';

it.each([
  ['i) A Vorlesh resident asked.', 'A Vorlesh', 'NAME', 'Vorlesh'],
  ['1A. VORLESH HALL', 'A. VORLESH', 'PERSON', 'VORLESH'],
  ['Paid to A Vorlesh today.', 'A Vorlesh', 'NAME', 'A Vorlesh'],
  ['A Quill asked.', 'A Quill', 'PERSON', 'A Quill'],
])('takes neither an article nor a numbering for an initial: %s', (text, found, type, replaced) => {
  const start = text.indexOf(found);
  const [span] = mergeSpans(text, [{ start, end: start + found.length, type, reason: '' }], []);
  expect(text.slice(span.start, span.end)).toBe(replaced);
});

it.each([
  ['2017-10-23-board.org', '2017-10-23-board'],
  ['vorlesh.org', 'vorlesh.org'],
])("tells Org mode's extension from a domain: %s", (name, stem) => {
  expect(pathStems(name).map(({ start, end }) => name.slice(start, end))).toEqual([stem]);
});
