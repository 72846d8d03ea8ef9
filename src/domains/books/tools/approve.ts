import { z } from 'zod';
import { defineTool } from '../../../runtime/tool.js';
import { itemArgument, subjectOf } from '../../../runtime/tools/arguments.js';

export const APPROVALS = 'approvals';

export const approve = defineTool({
  name: 'approve',
  description: "Approves a supplier's invoice as it stands.",
  input: z.strictObject({ item: itemArgument }),
  run: ({ item }, desk) =>
    desk.log.add([{ book: APPROVALS, item: subjectOf(item, desk).item, fields: { decision: 'approved' } }]),
});
