import { z } from 'zod';
import { TRANSCRIPT_BYTES } from './body.js';
import type { Episodes, LiveEpisode } from './episodes.js';
import { mcpRoutes } from './mcp.js';
import { ANY_JSON, defineRoute, type Route } from './route.js';

const MOST_REPLAYED = 5000;

const callSchema = z.object({ tool: z.string(), arguments: z.unknown().optional() });
const startSchema = z.object({
  task_id: z.string(),
  replay: z
    .array(callSchema)
    .max(MOST_REPLAYED)
    .optional()
    .describe('Calls to make first, to rebuild an episode.'),
});
const episodeSchema = z.object({
  episode_id: z.string(),
  brief: z.string(),
  tools: z.array(z.object({ name: z.string(), description: z.string(), parameters: z.looseObject({}) })),
});
const scoreSchema = z.object({
  reward: z.number().min(0).max(1),
  success: z.boolean(),
  checks: z.array(
    z.object({
      id: z.string(),
      status: z.enum(['right', 'wrong', 'missing']),
      reason: z.string().optional(),
    }),
  ),
});
export const toolReplySchema = z.union([z.object({ result: z.unknown() }), z.object({ error: z.string() })]);

export const HEALTH: Route = {
  method: 'GET',
  path: '/health',
  summary: 'Tells that the server is up.',
  access: 'anyone',
  reply: z.object({ status: z.literal('healthy') }),
  handle: () => ({ status: 'healthy' }),
};

function described({ id, episode }: LiveEpisode): z.infer<typeof episodeSchema> {
  return { episode_id: id, brief: episode.brief, tools: episode.tools };
}

/** Deskwork's own routes. */
export function nativeRoutes(episodes: Episodes): Route[] {
  return [
    HEALTH,
    {
      method: 'GET',
      path: '/status',
      summary: 'Counts the episodes that are held.',
      access: 'trainer',
      reply: z.object({ live: z.int(), scored: z.int(), capacity: z.int() }),
      handle: () => episodes.counts(),
    },
    {
      method: 'GET',
      path: '/tasks',
      summary: 'Lists the tasks.',
      access: 'trainer',
      reply: z.array(
        z.object({ id: z.string(), family: z.string(), origin: z.string(), difficulty: z.string() }),
      ),
      handle: () =>
        episodes.tasks.map(({ id, family, origin, difficulty }) => ({ id, family, origin, difficulty })),
    },
    defineRoute({
      method: 'POST',
      path: '/episodes',
      summary: 'Starts an episode.',
      access: 'trainer',
      body: startSchema,
      mostBytes: TRANSCRIPT_BYTES,
      reply: episodeSchema,
      handle: ({ body }) => described(episodes.start(body.task_id, body.replay)),
    }),
    {
      method: 'GET',
      path: '/episodes/:id',
      summary: 'Gives the brief and the tools again.',
      access: 'anyone',
      reply: episodeSchema,
      handle: ({ params }) => described(episodes.get(params.id)),
    },
    {
      method: 'POST',
      path: '/episodes/:id/tools/:name',
      summary: 'Calls a tool with the body as its arguments. A refused call has status 200 and an "error".',
      access: 'anyone',
      body: ANY_JSON,
      reply: toolReplySchema,
      handle: ({ params, body }) => episodes.get(params.id).episode.call(params.name ?? '', body),
    },
    ...mcpRoutes('/episodes/:id/mcp', ({ id }) => episodes.get(id).episode),
    {
      method: 'GET',
      path: '/episodes/:id/writes',
      summary: 'Gives the body for POST /episodes that rebuilds this episode on any server of the same half.',
      access: 'trainer',
      reply: startSchema,
      handle({ params }) {
        const { taskId, episode } = episodes.get(params.id);
        return { task_id: taskId, replay: episode.writes() };
      },
    },
    {
      method: 'POST',
      path: '/episodes/:id/score',
      summary: 'Seals the episode and scores it. It can be repeated.',
      access: 'trainer',
      reply: scoreSchema,
      handle: ({ params }) => episodes.score(episodes.get(params.id)),
    },
    {
      method: 'DELETE',
      path: '/episodes/:id',
      summary: 'Frees the episode.',
      access: 'trainer',
      reply: z.object({ deleted: z.literal(true) }),
      handle({ params }) {
        episodes.remove(episodes.get(params.id).id);
        return { deleted: true };
      },
    },
  ];
}
