import { z } from 'zod';
import { defineTool } from '../tool.js';
import { optional, textArgument } from './arguments.js';

export const finish = defineTool({
  name: 'finish',
  description: 'Hands the work in. No tool can be used afterwards.',
  input: z.strictObject({ summary: optional(textArgument('A note for your manager.', 10_000)) }),
  run(_args, desk) {
    desk.finish();
    return { finished: true };
  },
});
