import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { type Context, Hono } from 'hono';
import { z } from 'zod';
import { readRolloutAt, readSettings } from '../../../../loop/eval/folder.js';
import { EVAL_FILES, type Rollout } from '../../../../loop/eval/schema.js';
import { sum, tally } from '../../../../model/collections.js';
import { derivedId } from '../../../../model/ids.js';
import type { Call, QueueItem } from '../../../../model/task.js';
import { bodyOf, notFound, paramsOf, queryOf } from '../../server/requests.js';
import type { Workbench } from '../../server/workbench.js';
import { itemsOf, packOf } from '../desk/open-pack.js';
import { type Line, Listing } from './listing.js';

const LIMIT = 50;

export interface EvalFolder {
  id: string;
  path: string;
}

export interface RolloutList {
  path: string;
  agent: string;
  split: string;
  all: number;
  /** Each with how many rollouts have it. */
  families: [string, number][];
  reasons: [string, number][];
  /** Of those that pass the filters and are not masked. */
  meanReward?: number;
  lines: Omit<Line, 'place'>[];
  offset: number;
  total: number;
  limit: number;
}

export interface RolloutDetail {
  rollout: Rollout;
  /** Only where the eval played the latest pack, since another's key may differ. */
  answers?: { items: QueueItem[]; solution: Call[] };
}

const filtersSchema = z.object({
  family: z.string().optional(),
  result: z.string().optional(),
  reason: z.string().optional(),
  task: z.string().trim().optional(),
  offset: z.coerce.number().int().min(0).optional(),
  /** Without an offset, the page is the one that holds this rollout, given as `task/number`. */
  around: z.string().optional(),
});

export function rolloutsRoutes(workbench: Workbench): Hono {
  const opened = new Map<string, Listing>();
  const open = (path: string): EvalFolder => {
    const id = derivedId('eval', path);
    if (!opened.has(id)) opened.set(id, new Listing(path));
    return { id, path };
  };
  const known = (): EvalFolder[] => {
    const { directory } = workbench.output;
    for (const path of [directory, dirname(directory)].flatMap(evalsIn)) open(path);
    return [...opened].map(([id, { directory: path }]) => ({ id, path }));
  };
  const listingOf = (c: Context): Listing => {
    const { id } = paramsOf(c, z.object({ id: z.string() }));
    if (!opened.has(id)) known();
    const listing = opened.get(id);
    if (!listing) throw notFound('That eval is not open. Give its folder again.');
    return listing;
  };

  return new Hono()
    .get('/', (c) => c.json(known()))
    .post('/', async (c) => {
      const { folder } = await bodyOf(c, z.object({ folder: z.string().trim().min(1).max(4000) }));
      const typed = resolve(folder.replace(/^(["'])(.*)\1$/, '$2').replace(/^~(?=[/\\])/, homedir()));
      const path = Object.values(EVAL_FILES).some((name) => typed === join(dirname(typed), name))
        ? dirname(typed)
        : typed;
      readSettings(path);
      return c.json(open(path));
    })
    .get('/:id', async (c) => {
      const listing = listingOf(c);
      const { family, result, reason, task, around, ...page } = queryOf(c, filtersSchema);
      const { agent, split } = readSettings(listing.directory);
      const all = await listing.lines();
      const found = all.filter(
        (line) =>
          (!family || line.family === family) &&
          (!result ||
            line.result === result ||
            (result === 'failed' && ['partial', 'zero'].includes(line.result))) &&
          (!reason || line.reasons.includes(reason)) &&
          (!task || line.task_id.includes(task)),
      );
      const at = Math.max(
        0,
        found.findIndex((line) => `${line.task_id}/${line.rollout}` === around),
      );
      const offset = page.offset ?? at - (at % LIMIT);
      const rewards = found.flatMap(({ reward }) => reward ?? []);
      return c.json({
        ...{
          path: listing.directory,
          agent: agent.name,
          split,
          all: all.length,
          offset,
          total: found.length,
          limit: LIMIT,
        },
        families: tally(all.map((line) => line.family)).ranked(),
        reasons: tally(all.flatMap((line) => line.reasons)).ranked(),
        meanReward: rewards.length > 0 ? sum(rewards) / rewards.length : undefined,
        lines: found.slice(offset, offset + LIMIT).map(({ place: _, ...line }) => line),
      } satisfies RolloutList);
    })
    .get('/:id/:task/:number', async (c) => {
      const listing = listingOf(c);
      const { task, number } = paramsOf(c, z.object({ task: z.string(), number: z.coerce.number() }));
      const line = (await listing.lines()).find(
        ({ task_id, rollout }) => task_id === task && rollout === number,
      );
      if (!line) throw notFound('This eval has no such rollout.');
      const pack = packOf(workbench);
      const own =
        readSettings(listing.directory).pack_digest === pack.manifest.digest && pack.tasks.get(task);
      const answers = own ? { items: itemsOf(own.task), solution: own.key.solution } : undefined;
      return c.json({
        rollout: readRolloutAt(listing.directory, line.place),
        answers,
      } satisfies RolloutDetail);
    });
}

function evalsIn(folder: string): string[] {
  try {
    const paths = readdirSync(folder).map((name) => join(folder, name));
    return paths.filter((path) => existsSync(join(path, EVAL_FILES.settings)));
  } catch {
    // They are only offered as a short cut, and any folder can still be typed.
    return [];
  }
}
