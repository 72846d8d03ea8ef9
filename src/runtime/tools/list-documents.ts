import { z } from 'zod';
import { defineTool } from '../tool.js';
import { ToolError } from '../tool-error.js';
import { optional, pageArgument } from './arguments.js';
import { paged } from './paging.js';

export function folderPath(typed: string): string {
  return typed
    .split(/[/\\]/)
    .filter((part) => part.trim() !== '' && part !== '.')
    .join('/');
}

export const listDocuments = defineTool({
  name: 'list_documents',
  description:
    'Lists a folder: its subfolders, with the number of documents below each, and its own documents. ' +
    'The attachments of a message are listed under its path.',
  input: z.strictObject({
    folder: optional(z.string().max(1000).describe('A path from an earlier listing. Leave out for the top.')),
    page: pageArgument,
  }),
  run({ folder: typed = '', page }, { view }) {
    const folder = folderPath(typed);
    const { subfolders, files } = view.listing(folder);
    if (folder && subfolders.length + files.length === 0)
      throw new ToolError(`There is no folder "${folder}".`);
    const folders = subfolders.map(([path, documents]) => ({ folder: path, documents }));
    const documents = files.map(({ id, path, format }) => ({ id, path, format }));
    return paged([...folders, ...documents], page, 100);
  },
});
