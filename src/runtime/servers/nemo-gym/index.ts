import type { IncomingMessage, ServerResponse } from 'node:http';
import { z } from 'zod';
import { TRANSCRIPT_BYTES } from '../body.js';
import { EpisodePool } from '../episode-pool.js';
import type { Episodes } from '../episodes.js';
import type { Guard } from '../guards.js';
import { toolReplySchema } from '../native.js';
import { refusal } from '../refusal.js';
import { ANY_JSON, defineRoute, type Route } from '../route.js';
import { aggregate, aggregateSchema } from './metrics.js';
import { verdict, verifySchema } from './verify.js';

const COOKIE = /(?:^|;\s*)deskwork_episode="?([\w-]{1,64})/;
const ROLLOUT_PREFIX = /^\/ng-rollout\/[^/]+(?=\/)/;

const rowSchema = z.object({ task_id: z.string(), ticket: z.string().optional() });
const sessionName = z.string().min(1).max(500);
const namedSeedSchema = z.object({
  resources_session_id: sessionName,
  task_id: z.object({ task_id: z.string() }),
  task_data: rowSchema.partial(),
});
const seedSchema = z.union([rowSchema, namedSeedSchema], 'Send the whole row, with its "task_id".');

function episodeIdOf({ headers }: IncomingMessage): string | undefined {
  return headers.cookie === undefined ? undefined : COOKIE.exec(headers.cookie)?.[1];
}

function setCookie(outgoing: ServerResponse, id: string): void {
  outgoing.setHeader('set-cookie', `deskwork_episode=${id}; Path=/; HttpOnly; SameSite=Strict`);
}

/**
 * Gym posts to whatever path the model gives as a tool's name, with the session's cookie. Such a request must
 * reach Gym's routes only. Tells whether this is one, and readies it for routing.
 */
export function claimForGym(incoming: IncomingMessage, outgoing: ServerResponse): boolean {
  incoming.url = incoming.url?.replace(ROLLOUT_PREFIX, '');
  const id = episodeIdOf(incoming);
  if (id === undefined || incoming.method !== 'POST') return false;
  // Some of Gym's agents keep only the cookies of the latest reply, even a refusal.
  setCookie(outgoing, id);
  return true;
}

/** NeMo Gym's resources server. The last route takes every other POST as a tool call. */
export function gymRoutes(episodes: Episodes, guard: Guard): Route[] {
  /** Sessions that the caller names. A closed one has no episode, and keeps a late seed from opening it. */
  const named = new EpisodePool<{ episodeId?: string }>({
    ...episodes.limits,
    capacity: 2 * episodes.limits.capacity,
  });

  function seedNamed(name: string, taskId: string): string {
    const known = named.get(name);
    if (known) {
      const live = episodes.find(known.episodeId);
      if (live?.taskId !== taskId) throw refusal(409, 'That session is closed, or runs another task.');
      return live.id;
    }
    const { id } = episodes.start(taskId);
    named.add({ episodeId: id }, name);
    named.markSpent(name);
    return id;
  }

  return [
    {
      method: 'GET',
      path: '/',
      summary: 'NeMo Gym: liveness.',
      access: 'anyone',
      handle: () => ({ status: 'ok' }),
    },
    {
      method: 'GET',
      path: '/reverify_mode',
      summary: 'NeMo Gym: a score needs its session.',
      access: 'anyone',
      handle: () => 'unsupported',
    },
    defineRoute({
      method: 'POST',
      path: '/seed_session',
      summary: "NeMo Gym: starts the row's task, and names the episode in a cookie.",
      access: 'row',
      body: seedSchema,
      mostBytes: TRANSCRIPT_BYTES,
      handle({ body, incoming, outgoing }) {
        const name = 'task_data' in body ? body.resources_session_id : undefined;
        const row = 'task_data' in body ? { task_id: body.task_id.task_id, ...body.task_data } : body;
        guard.requireTrainer(incoming.headers, row);
        const current = episodes.find(episodeIdOf(incoming));
        const repeated = name !== undefined && named.get(name)?.episodeId === current?.id;
        if (current && !episodes.isScored(current) && !repeated)
          throw refusal(409, 'This session is under way, and cannot be seeded again.');
        setCookie(
          outgoing,
          name === undefined ? episodes.start(row.task_id).id : seedNamed(name, row.task_id),
        );
        return { resources_session_id: name };
      },
    }),
    defineRoute({
      method: 'POST',
      path: '/verify',
      summary: 'NeMo Gym: seals and scores the session. Our own fault sets "mask_sample".',
      access: 'row',
      body: verifySchema,
      mostBytes: TRANSCRIPT_BYTES,
      async handle({ body, incoming }) {
        guard.requireTrainer(incoming.headers, body);
        const live = episodes.find(episodeIdOf(incoming));
        if (live && live.taskId !== body.task_id) throw refusal(409, 'This session runs another task.');
        const { ticket: _ticket, ...row } = body;
        return { ...row, ...(await verdict(episodes, live, body)) };
      },
    }),
    defineRoute({
      method: 'POST',
      path: '/close_session',
      summary: 'NeMo Gym: frees a session that the caller named.',
      access: 'anyone',
      body: z.object({ resources_session_id: sessionName }),
      handle({ body, incoming }) {
        const name = body.resources_session_id;
        const closing = named.get(name)?.episodeId;
        // A model can name this route as a tool, and its call then comes with its own running session.
        const current = episodes.find(episodeIdOf(incoming));
        if (current && !episodes.isScored(current) && current.id !== closing)
          throw refusal(409, 'A session that is under way cannot close another.');
        episodes.remove(closing);
        named.remove(name);
        named.add({}, name);
        named.markSpent(name);
        return body;
      },
    }),
    defineRoute({
      method: 'POST',
      path: '/aggregate_metrics',
      summary: 'NeMo Gym: sums up the rewards that are sent, without the masked ones.',
      access: 'anyone',
      body: aggregateSchema,
      mostBytes: TRANSCRIPT_BYTES,
      handle: ({ body }) => aggregate(body),
    }),
    {
      method: 'POST',
      path: '/:tool{.*}',
      summary: "NeMo Gym: calls a tool of the cookie's episode. A refused call has status 400.",
      access: 'anyone',
      body: ANY_JSON,
      reply: toolReplySchema,
      async handle({ params, body, incoming, outgoing }) {
        const id = episodeIdOf(incoming);
        if (id === undefined)
          throw refusal(
            404,
            'There is no such route. A NeMo Gym tool call needs the cookie from /seed_session.',
          );
        const reply = await episodes.get(id).episode.call(params.tool ?? '', body);
        if ('error' in reply) outgoing.statusCode = 400;
        return reply;
      },
    },
  ];
}
