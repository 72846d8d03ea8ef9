import { Hono } from 'hono';
import { z } from 'zod';
import { areaName, parseArea } from '../../../../model/areas.js';
import type { Score } from '../../../../model/checks.js';
import type { Split } from '../../../../model/linkage.js';
import type { Call, Task } from '../../../../model/task.js';
import type { ToolReply } from '../../../../runtime/episode.js';
import type { ToolDescription } from '../../../../runtime/tool.js';
import { clipped } from '../../../../runtime/tools/paging.js';
import { scoredIds } from '../../../../tasks/jobs/facts.js';
import { itemOf } from '../../../../tasks/proof/calls.js';
import { SignoffStore } from '../../../../workspace/signoff.js';
import { type StandingWrite, standingWrites } from '../../../reenact/tasks/writes.js';
import { Standing, sameAuthor } from '../../../signoff/standing.js';
import { bodyOf, queryOf } from '../../server/requests.js';
import type { Workbench } from '../../server/workbench.js';
import { callSchema, deskAt, deskRefSchema, logSchema } from './desk-ref.js';
import { itemsOf, packOf } from './open-pack.js';
import { labelOf, placeSchema, readingOf } from './reading.js';

const LIMIT = 50;
const RESULTS_SHOWN = 12;

export interface TaskList {
  families: { id: string; title: string; tasks: number }[];
  family?: string;
  tasks: (Pick<Task, 'id' | 'origin' | 'difficulty'> & {
    opening: string;
    items: number;
    split: Split;
    held: boolean;
    rejected: boolean;
    solved?: boolean;
  })[];
  total: number;
  limit: number;
}

/** What an agent would be given at this desk. */
export interface DeskView extends Pick<Task, 'family' | 'brief' | 'items'> {
  title: string;
  tools: ToolDescription[];
  /** The morning that an open desk shows. A task's brief says its own day. */
  date?: string;
}

export interface Called {
  reply?: ToolReply;
  /** The calls that changed something, to be sent with the next. */
  log: Call[];
  standing: StandingWrite[];
}

export interface HandedIn {
  score: Score;
  solution: Call[];
  /** The task has both routine items and exceptions, which changes how partial work is marked. */
  hasExceptions: boolean;
}

const resultsSchema = z.object({ cells: z.array(z.object({ cell: z.string(), value: z.string() })) });
export type FormulaResults = z.infer<typeof resultsSchema>;

export function deskRoutes(workbench: Workbench): Hono {
  const store = new SignoffStore(workbench.output.private);
  const withDeskRef = <Shape extends z.ZodRawShape>(shape: Shape) =>
    z.object({ deskRef: deskRefSchema }).and(z.object(shape));
  return new Hono()
    .get('/tasks', (c) => {
      const query = queryOf(
        c,
        z.object({ family: z.string().optional(), offset: z.coerce.number().int().min(0).default(0) }),
      );
      const pack = packOf(workbench);
      const families = [...pack.families].map(([id, { length }]) => ({
        id,
        title: pack.titleOf(id),
        tasks: length,
      }));
      const family = (families.find(({ id }) => id === query.family) ?? families[0])?.id;
      const all = pack.families.get(family ?? '') ?? [];
      const standing = new Standing(family ?? '', store.decisions.all());
      const plays = standing.decisions.filter((decision) => decision.type === 'played');
      const tasks = all.slice(query.offset, query.offset + LIMIT).map(({ task, key, split, held }) => ({
        ...{ id: task.id, origin: task.origin, difficulty: task.difficulty, split, held },
        opening: clipped(task.brief.split('\n')[0] ?? '', 160),
        items: scoredIds({ task, key }).length,
        rejected: standing.rejects(task),
        solved: plays.findLast((play) => play.task === task.id)?.solved,
      }));
      return c.json({ families, family, tasks, total: all.length, limit: LIMIT } satisfies TaskList);
    })
    .post('/open', async (c) => {
      const { deskRef } = await bodyOf(c, withDeskRef({}));
      const pack = packOf(workbench);
      const { task, key, world } = deskAt(deskRef, pack);
      const { family, brief } = task;
      const items = itemsOf(task);
      const { tools } = standingWrites(world, task, key, []).episode;
      const date = 'date' in deskRef ? deskRef.date : undefined;
      return c.json({ family, title: pack.titleOf(family), brief, items, tools, date } satisfies DeskView);
    })
    .post('/call', async (c) => {
      const { deskRef, log, call } = await bodyOf(
        c,
        withDeskRef({ log: logSchema, call: callSchema.optional() }),
      );
      const { task, key, world } = deskAt(deskRef, packOf(workbench));
      const { episode, writes } = standingWrites(world, task, key, log);
      const before = episode.writes().length;
      const reply = call && episode.call(call.tool, call.arguments);
      const now = episode.writes();
      const standing = now.length === before ? writes : standingWrites(world, task, key, now).writes;
      return c.json({ reply, log: now, standing } satisfies Called);
    })
    .post('/read', async (c) => {
      const { deskRef, place } = await bodyOf(c, withDeskRef({ place: placeSchema }));
      return c.json(readingOf(deskAt(deskRef, packOf(workbench)).view, place));
    })
    .post('/results', async (c) => {
      const { deskRef, log, sheet, range, judged } = await bodyOf(
        c,
        withDeskRef({ log: logSchema, sheet: z.string(), range: z.string(), judged: z.string().optional() }),
      );
      const { task, key, world } = deskAt(deskRef, packOf(workbench));
      const area = parseArea(range, 0);
      const first =
        area &&
        areaName({
          ...area,
          bottom: Math.min(area.bottom, area.top + RESULTS_SHOWN - 1),
          right: Math.min(area.right, area.left + 7),
        });
      const others = judged ? key.solution.filter((call) => itemOf(call) !== judged) : [];
      const reply = standingWrites(world, task, key, [...others, ...log]).episode.call('recalculate', {
        sheet,
        range: first,
      });
      return c.json(resultsSchema.safeParse('result' in reply && reply.result).data ?? { cells: [] });
    })
    .post('/labels', async (c) => {
      const { deskRef, ids } = await bodyOf(c, withDeskRef({ ids: z.array(z.string().max(100)).max(2000) }));
      const { view } = deskAt(deskRef, packOf(workbench));
      return c.json(Object.fromEntries(ids.map((id) => [id, labelOf(view, id)])));
    })
    .post('/hand-in', async (c) => {
      const body = await bodyOf(c, z.object({ task: z.string(), log: logSchema }));
      const { task, key, world } = packOf(workbench).task(body.task);
      const score = standingWrites(world, task, key, body.log).episode.score();
      // Handing in shows the key, so only the first try says anything about the task.
      const by = workbench.reviewer();
      const isRetry = store.decisions
        .all()
        .some((one) => one.type === 'played' && one.task === task.id && sameAuthor(one.by, by));
      if (!isRetry)
        store.decisions.add({
          type: 'played',
          family: task.family,
          by,
          task: task.id,
          solved: score.success,
        });
      const kinds = new Set(
        key.checks.flatMap((check) => (check.type === 'item' ? [Boolean(check.exception)] : [])),
      );
      return c.json({ score, solution: key.solution, hasExceptions: kinds.size > 1 } satisfies HandedIn);
    });
}
