import { once } from 'node:events';
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { InputError, messageOf } from '../../model/errors.js';
import type { Environment } from '../environment.js';
import { EpisodePool } from './episode-pool.js';
import { bearerToken, isLoopback, sameMachineOnly } from './guards.js';
import { nativeRoutes } from './native.js';

export interface ServeOptions {
  /** 0 takes any free port. */
  port: number;
  /** Loopback by default. Any other address needs a `token`. */
  host?: string;
  /** If set, every route but `/health` needs it as a bearer token. */
  token?: string;
}

export interface RunningServer {
  url: string;
  close(): Promise<void>;
}

// Longer than trainers' clients keep an idle connection, so that they never send on one that we have closed.
const KEEP_ALIVE_MS = 65_000;

export async function serve(environment: Environment, options: ServeOptions): Promise<RunningServer> {
  const { port, host = '127.0.0.1', token } = options;
  if (!token && !isLoopback(host)) {
    throw new InputError(
      `Serving on ${host} lets other machines start and score episodes, so it needs a token.`,
    );
  }
  const listener = getRequestListener(application(environment, token).fetch, {
    overrideGlobalObjects: false,
  });
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, listener);
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw new InputError(
      `Cannot listen on ${host}, port ${port} (${messageOf(error)}). Choose another port.`,
    );
  }
  const address = server.address();
  const boundPort = typeof address === 'object' && address ? address.port : port;
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${boundPort}`,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

function application(environment: Environment, token: string | undefined): Hono {
  const app = new Hono();
  app.use(sameMachineOnly({ anyHost: Boolean(token) }));
  app.get('/health', (context) => context.json({ status: 'healthy' }));
  if (token) app.use(bearerToken(token));
  app.route('/', nativeRoutes(environment, new EpisodePool()));
  app.notFound((context) => context.json({ error: 'There is no such route.' }, 404));
  app.onError((error, context) => {
    if (error instanceof HTTPException) return context.json({ error: error.message }, error.status);
    console.error(error);
    return context.json(
      { error: 'The server failed. Mask this rollout instead of scoring it.', fault: true },
      500,
    );
  });
  return app;
}
