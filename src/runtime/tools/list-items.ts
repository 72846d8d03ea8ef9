import { z } from 'zod';
import { defineTool } from '../tool.js';
import { pageArgument } from './arguments.js';
import { paged } from './paging.js';

const WRITES_SHOWN = 50;

export const listItems = defineTool({
  name: 'list_items',
  description:
    'Lists the items of your work queue, each with the ids of the writes that you have made for it.',
  input: z.strictObject({ page: pageArgument }),
  run({ page }, { task, log }) {
    const items = task.items.map(({ id, facts }) => ({
      id,
      facts,
      writes: log
        .about(id)
        .slice(-WRITES_SHOWN)
        .map((write) => write.id),
    }));
    const { entries, ...position } = paged(items, page);
    return { total: items.length, ...position, items: entries };
  },
});
