import { z } from 'zod';
import { pageImage } from '../pages/image.js';
import { defineTool } from '../tool.js';
import { ToolError } from '../tool-error.js';
import { textArgument, visibleFile } from './arguments.js';

/** A result that a protocol with images sends as one. The others send its fields as JSON. */
export class PageImage {
  readonly media_type = 'image/png';

  constructor(
    readonly id: string,
    readonly page: number,
    readonly pages: number,
    readonly base64: string,
  ) {}
}

export const viewPage = defineTool({
  name: 'view_page',
  description:
    'Shows one printed page of a PDF or scan as an image. It shows what read_document does, and can also show a document that is only a picture.',
  input: z.strictObject({
    document: textArgument('The id of the document.'),
    page: z.int().min(1).default(1).describe('The printed page, from 1. Blank pages do not count.'),
  }),
  run({ document, page }, desk) {
    const { id } = visibleFile(document, desk);
    const pages = desk.view.pagesOf(id);
    if (pages.length === 0) throw new ToolError('This document has no printed pages. Use read_document.');
    const shown = pages[page - 1];
    if (!shown) throw new ToolError(`The last page is ${pages.length}.`);
    return new PageImage(id, page, pages.length, pageImage(shown).toString('base64'));
  },
});
