import { z } from 'zod';
import { defineTool } from '../../../runtime/tool.js';
import { itemArgument, subjectOf, textArgument } from '../../../runtime/tools/arguments.js';

const CODINGS = 'codings';

export const bookLine = defineTool({
  name: 'book_line',
  description: 'Books a line to one account or category.',
  input: z.strictObject({
    item: itemArgument,
    account: textArgument('The account or category, as earlier lines write it.'),
  }),
  run: ({ item, account }, desk) =>
    desk.log.add([{ book: CODINGS, item: subjectOf(item, desk).item, fields: { account } }]),
});
