import { once } from 'node:events';
import { createServer, IncomingMessage, type RequestListener, type Server } from 'node:http';
import { InputError, messageOf } from '../../model/errors.js';

export interface Address {
  port: number;
  host: string;
}

export interface RunningServer {
  url: string;
  close(): Promise<void>;
}

// Longer than trainers' clients keep an idle connection, so that they never send on one that we have closed.
const KEEP_ALIVE_MS = 65_000;
// A training step opens all its connections at once.
const BACKLOG = 4096;

/** Node takes any offer to upgrade away from the routes, and Java's client offers HTTP/2 with every request. */
class WebSocketOrPlain extends IncomingMessage {
  declare offersUpgrade: boolean | null;

  get upgrade(): boolean {
    return Boolean(this.offersUpgrade) && this.headers.upgrade?.toLowerCase() === 'websocket';
  }

  set upgrade(offered: boolean | null) {
    this.offersUpgrade = offered;
  }
}

export async function listen(
  listener: RequestListener,
  { port, host }: Address,
): Promise<RunningServer & { server: Server }> {
  const server = createServer(
    { keepAliveTimeout: KEEP_ALIVE_MS, IncomingMessage: WebSocketOrPlain },
    listener,
  );
  try {
    await once(server.listen({ port, host, backlog: BACKLOG }), 'listening');
  } catch (error) {
    throw new InputError(
      `Cannot listen on ${host}, port ${port} (${messageOf(error)}). Choose another port.`,
    );
  }
  const address = server.address();
  const boundPort = typeof address === 'object' && address ? address.port : port;
  return {
    server,
    url: `http://${host.includes(':') ? `[${host}]` : host}:${boundPort}`,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

export function stopSignal(): Promise<unknown> {
  return Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
}
