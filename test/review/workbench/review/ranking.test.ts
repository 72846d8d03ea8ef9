import { expect, test } from 'vitest';
import { buildLexicon } from '../../../../src/anonymise/index.js';
import { fatesOf, findSuspects } from '../../../../src/anonymise/review/suspects.js';
import { HIGH_RISK } from '../../../../src/review/decisions/queues.js';

const lexicon = buildLexicon([], { organisation: [] });

/** The high-risk terms of a text in which Zindler was replaced as a person. */
function highRisk(text: string) {
  const people = [...text.matchAll(/zindler/gi)].map(({ index }) => ({ start: index, end: index + 7 }));
  return findSuspects(text, fatesOf({ text }, people, people), lexicon)
    .filter(({ risk }) => risk >= HIGH_RISK)
    .map(({ start, end }) => text.slice(start, end));
}

test.each([
  ['It went to Zindler, Pickle and the rest.', ['Pickle']],
  ['See you on the day.\nSprig\n', ['Sprig']],
  ['see you on the day.\nrose\n', ['rose']],
  ['Thimble does the books.', ['Thimble']],
  ['It went to Zindler, Accounts and the rest.', []],
  ['See you on the day.\nThanks\n', []],
  ['The Thimble is on the table.', []],
])('a word is ranked by where it stands in %j', (text, terms) => expect(highRisk(text)).toEqual(terms));
