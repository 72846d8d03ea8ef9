import { z } from 'zod';
import { deliverablesOn, NEXT_PERIOD } from '../chain.js';
import { defineTool } from '../tool.js';
import { ToolError } from '../tool-error.js';

export const nextPeriod = defineTool({
  name: NEXT_PERIOD.tool,
  description:
    "Hands in the period as it stands, and brings the next one's papers. Your work stays in the files and can " +
    'be changed, but no longer undone. Hand in the last period with finish.',
  input: z.strictObject({}),
  run(_args, desk) {
    const closes = desk.nextPeriod?.();
    if (!closes) throw new ToolError('This is the last period. Hand it in with finish.');
    return { closes, files: deliverablesOn(desk.view, desk.task).map(({ path }) => path) };
  },
});
