import { z } from 'zod';
import { defineTool } from '../tool.js';
import { textArgument } from './arguments.js';

export const undo = defineTool({
  name: 'undo',
  description: 'Takes back one of your writes. To change an answer, undo it and write it again.',
  input: z.strictObject({ write: textArgument('The id that the write returned, such as w3.') }),
  run({ write }, { log }) {
    log.undo(write);
    return { undone: write };
  },
});
