import { z } from 'zod';
import type { Segment } from '../../model/world.js';
import { defineTool } from '../tool.js';
import { pageArgument, readableFile, textArgument } from './arguments.js';
import { paged } from './paging.js';

// A line is cut here so that even one of three-byte characters fits a page.
const LINE_PIECES = /[\s\S]{1,1500}/gu;

export const readDocument = defineTool({
  name: 'read_document',
  description:
    'Reads a document, a page at a time. Each row of a table or book begins with its id in brackets, and has tabs ' +
    'between its cells.',
  input: z.strictObject({ document: textArgument('The id of the document.'), page: pageArgument }),
  run({ document, page }, desk) {
    const { id, path, tables } = readableFile(document, desk);
    const segments = desk.view.segmentsOf(id);
    const { entries, ...position } = paged(segments.flatMap(linesOf), page, Number.POSITIVE_INFINITY);
    const shownTables = tables.filter((_, table) => segments.some(({ row }) => row?.table === table));
    return {
      id,
      path,
      ...(shownTables.length > 1 ? { tables: shownTables.slice(0, 50).map((table) => table.name) } : {}),
      ...position,
      text: entries.join('\n'),
    };
  },
});

function linesOf(segment: Segment): string[] {
  const text = segment.line ? `[${segment.id}] ${segment.text}` : segment.text;
  return text.split('\n').flatMap((line) => line.match(LINE_PIECES) ?? ['']);
}
