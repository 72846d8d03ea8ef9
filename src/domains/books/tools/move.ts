import { z } from 'zod';
import { defineTool } from '../../../runtime/tool.js';
import { ToolError } from '../../../runtime/tool-error.js';
import { subjectOf, textArgument } from '../../../runtime/tools/arguments.js';
import { folderPath } from '../../../runtime/tools/list-documents.js';

export const FILINGS = 'filings';

export const move = defineTool({
  name: 'move',
  description: 'Files a document in a folder. The move takes effect when the work is handed in.',
  input: z.strictObject({
    item: textArgument('The id of the document.'),
    folder: textArgument("The folder's whole path, as list_documents gives it.", 1000),
  }),
  run({ item, folder: typed }, desk) {
    const folder = folderPath(typed);
    if (!folder) throw new ToolError('Name a folder below the top.');
    return desk.log.add([{ book: FILINGS, item: subjectOf(item, desk).item, fields: { folder } }]);
  },
});
