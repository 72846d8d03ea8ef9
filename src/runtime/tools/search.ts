import { z } from 'zod';
import { compareText } from '../../model/collections.js';
import type { Segment } from '../../model/world.js';
import { foldWords } from '../../text/folding.js';
import { defineTool } from '../tool.js';
import { ToolError } from '../tool-error.js';
import { occurrences, type SearchTerm, searchTerms } from '../world/search-terms.js';
import { optional, pageArgument, readableFile, textArgument, visibleFile } from './arguments.js';
import { clipped } from './paging.js';

const HITS_PER_PAGE = 15;
const EXCERPT_LENGTH = 320;

export const search = defineTool({
  name: 'search',
  description:
    'Finds the rows, pages and messages that hold all the given words, newest first. Case, accents and thousands ' +
    'separators do not matter, and a word also finds longer words that begin with it.',
  input: z.strictObject({
    query: textArgument('Words, numbers or references, separated by spaces.', 200),
    document: optional(textArgument('Search only the document with this id.')),
    page: pageArgument,
  }),
  run({ query, document, page = 1 }, desk) {
    const terms = searchTerms(query);
    if (terms.length === 0) throw new ToolError('The query needs a letter or a digit.');
    if (document) readableFile(document, desk);
    const hits = desk.view
      .hitsFor(terms)
      .filter((hit) => (document ? hit.document === document : !desk.view.isPicture(hit.document)))
      .sort((a, b) => compareText(b.knownAt ?? '', a.knownAt ?? '') || compareText(a.id, b.id));
    const pages = Math.max(1, Math.ceil(hits.length / HITS_PER_PAGE));
    if (page > pages) throw new ToolError(`The last page is ${pages}.`);
    const onPage = hits.slice((page - 1) * HITS_PER_PAGE, page * HITS_PER_PAGE);
    const shown = onPage
      .flatMap((hit) => desk.view.segmentAt(hit) ?? [])
      .map((segment) => ({
        document: segment.document,
        path: visibleFile(segment.document, desk).path,
        ...(segment.line ? { row: segment.id } : {}),
        text: excerpt(segment, terms),
      }));
    return { total: hits.length, page, pages, hits: shown };
  },
});

function excerpt(segment: Segment, terms: readonly SearchTerm[]): string {
  if (segment.line) return clipped(segment.text, EXCERPT_LENGTH);
  let text = '';
  for (const line of segment.text.split('\n')) {
    if (text.length > EXCERPT_LENGTH) break;
    const words = foldWords(line);
    if (terms.some((term) => occurrences(term, words) > 0))
      text += `${text && ' … '}${line.trim().replace(/\s{2,}/g, '  ')}`;
  }
  return clipped(text, EXCERPT_LENGTH);
}
