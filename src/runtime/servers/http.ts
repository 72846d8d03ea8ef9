import { z } from 'zod';
import { InputError } from '../../model/errors.js';
import type { Environment } from '../environment.js';
import { DEFAULT_LIMITS } from './episode-pool.js';
import { Episodes } from './episodes.js';
import { Guard, isLoopback } from './guards.js';
import { listen, type RunningServer } from './listen.js';
import { nativeRoutes } from './native.js';
import { claimForGym, gymRoutes } from './nemo-gym/index.js';
import { openApiRoute } from './openapi.js';
import { openEnvRoutes } from './openenv/routes.js';
import { Sessions } from './openenv/session.js';
import { attachOpenEnvSocket } from './openenv/socket.js';
import { listenerFor } from './route.js';

export type { RunningServer };

export interface ServeOptions {
  /** 0 takes any free port. */
  port: number;
  /** Loopback by default. Any other address needs a `token`. */
  host?: string;
  /** If set, starting, scoring and deleting episodes need it as a bearer token. Tool calls never do. */
  token?: string;
  /** The most episodes held at once. */
  capacity?: number;
  /** An episode that nobody has used for this long is freed. */
  idleSeconds?: number;
}

const limitsSchema = z.object({
  capacity: z.int().min(1).default(DEFAULT_LIMITS.capacity),
  idleSeconds: z
    .number()
    .positive()
    .default(DEFAULT_LIMITS.idleMs / 1000),
});

/** Speaks every protocol on one port, over the same episodes. */
export async function serve(environment: Environment, options: ServeOptions): Promise<RunningServer> {
  const { port, host = '127.0.0.1', token } = options;
  if (!token && !isLoopback(host)) {
    throw new InputError(
      `Serving on ${host} lets other machines start and score episodes, so it needs a token (DESKWORK_TOKEN).`,
    );
  }
  const limits = limitsSchema.safeParse(options);
  if (!limits.success) throw new InputError(z.prettifyError(limits.error));
  const episodes = new Episodes(environment, {
    capacity: limits.data.capacity,
    idleMs: limits.data.idleSeconds * 1000,
  });
  const guard = new Guard({ token });
  const sessions = new Sessions(episodes);

  const gym = gymRoutes(episodes, guard);
  const routes = [...nativeRoutes(episodes), ...openEnvRoutes(sessions, guard), ...gym];
  const gymOnly = listenerFor(gym, guard);
  const everything = listenerFor([openApiRoute(routes), ...routes], guard);
  const { server, url, close } = await listen(
    (incoming, outgoing) => (claimForGym(incoming, outgoing) ? gymOnly : everything)(incoming, outgoing),
    { port, host },
  );
  const endSockets = attachOpenEnvSocket(server, sessions, guard);
  return {
    url,
    async close() {
      endSockets();
      await close();
      await episodes.close();
    },
  };
}
