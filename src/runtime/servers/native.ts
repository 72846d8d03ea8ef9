import { type Context, Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import type { Environment } from '../environment.js';
import type { Episode } from '../episode.js';
import { jsonBody, type NodeEnv } from './body.js';
import type { EpisodePool } from './episode-pool.js';

const startSchema = z.object({ task_id: z.string() });
const UNKNOWN_EPISODE = 'No live episode has that id. It may have expired: start another.';

/** Deskwork's own routes. */
export function nativeRoutes(environment: Environment, pool: EpisodePool): Hono<NodeEnv> {
  const taskIds = new Set(environment.tasks.map((task) => task.id));
  const episodeOf = (context: Context): Episode => {
    const episode = pool.get(context.req.param('id') ?? '');
    if (!episode) throw new HTTPException(404, { message: UNKNOWN_EPISODE });
    return episode;
  };

  return new Hono<NodeEnv>()
    .get('/tasks', (context) =>
      context.json(
        environment.tasks.map(({ id, family, origin, difficulty }) => ({ id, family, origin, difficulty })),
      ),
    )
    .post('/episodes', async (context) => {
      const request = startSchema.safeParse(await jsonBody(context));
      if (!request.success) throw new HTTPException(400, { message: 'Send {"task_id": "…"}.' });
      if (!taskIds.has(request.data.task_id)) {
        throw new HTTPException(404, {
          message: 'This half has no task with that id. GET /tasks lists them.',
        });
      }
      const episode = environment.start(request.data.task_id);
      const id = pool.add(episode);
      if (!id)
        throw new HTTPException(503, {
          message: 'The server is full. Delete finished episodes, then retry.',
        });
      return context.json({ episode_id: id, brief: episode.brief, tools: episode.tools });
    })
    .post('/episodes/:id/tools/:name', async (context) => {
      const args = await jsonBody(context);
      return context.json(episodeOf(context).call(context.req.param('name'), args));
    })
    .post('/episodes/:id/score', (context) => context.json(episodeOf(context).score()))
    .delete('/episodes/:id', (context) => {
      if (!pool.remove(context.req.param('id'))) throw new HTTPException(404, { message: UNKNOWN_EPISODE });
      return context.json({ deleted: true });
    });
}
