import { type IncomingMessage, type Server, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import { z } from 'zod';
import { CALL_BYTES } from '../body.js';
import type { Guard } from '../guards.js';
import { parsed, refusal, told } from '../refusal.js';
import { answerRpc } from './rpc.js';
import { actionSchema, resetSchema, Session, type Sessions } from './session.js';

const messageSchema = z.object({ type: z.string(), data: z.unknown().optional() });

const CODES: Record<number, string> = {
  400: 'VALIDATION_ERROR',
  500: 'EXECUTION_ERROR',
  503: 'CAPACITY_REACHED',
};

// Above this the socket closes; between the two, the message is refused and the episode goes on.
const MOST_FRAME_BYTES = 16 * CALL_BYTES;
const MOST_UNREAD_BYTES = 16 * CALL_BYTES;

/** Serves OpenEnv's WebSocket at `/ws`. Gives the function that ends every connection. */
export function attachOpenEnvSocket(server: Server, sessions: Sessions, guard: Guard): () => void {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MOST_FRAME_BYTES });

  function admitted({ url = '', headers }: IncomingMessage): string | undefined {
    guard.requireOwnOrigin(headers);
    const [path, query] = url.split('?');
    if (path !== '/ws') throw refusal(404, 'The WebSocket is at /ws.');
    guard.requireTrainer(headers);
    if (sockets.clients.size >= sessions.episodes.limits.capacity)
      throw refusal(503, 'The server is full. Close some connections, or raise --capacity.');
    const sessionId = new URLSearchParams(query).get('session_id') ?? undefined;
    if (sessionId !== undefined && !sessions.named.get(sessionId))
      throw refusal(404, 'No live session has that session_id.');
    return sessionId;
  }

  server.on('upgrade', (request: IncomingMessage, stream: Duplex, head: Buffer) => {
    stream.on('error', () => stream.destroy());
    try {
      const sessionId = admitted(request);
      sockets.handleUpgrade(request, stream, head, (socket) => serveSocket(socket, sessions, sessionId));
    } catch (error) {
      const { status, ...reply } = told(error);
      const headers = 'Connection: close\r\nContent-Type: application/json';
      stream.end(
        `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers}\r\n\r\n${JSON.stringify(reply)}`,
        () => stream.destroy(),
      );
    }
  });
  return () => {
    for (const socket of sockets.clients) socket.terminate();
  };
}

function serveSocket(socket: WebSocket, sessions: Sessions, sessionId: string | undefined): void {
  const joined = (): Session | undefined =>
    sessionId === undefined ? undefined : sessions.named.get(sessionId);
  const session = joined() ?? new Session(sessions);
  const idle = setTimeout(
    () => socket.close(1001, 'The connection was idle.'),
    Math.min(sessions.episodes.limits.idleMs, 2 ** 31 - 1),
  );
  // Messages are answered in order, though a slow one waits for a thread.
  let [turn, unanswered] = [Promise.resolve(), 0];
  socket.on('error', () => socket.terminate());
  socket.on('close', () => {
    clearTimeout(idle);
    turn.then(() => joined() ?? session.close());
  });
  socket.on('message', (bytes: Buffer) => {
    // A joined session is worked over HTTP, so its socket may rightly stay silent.
    if (joined()) clearTimeout(idle);
    else idle.refresh();
    unanswered += bytes.length;
    if (socket.bufferedAmount > MOST_UNREAD_BYTES || unanswered > 2 * MOST_FRAME_BYTES)
      return socket.terminate();
    turn = turn.then(async () => {
      const reply = await replyTo(bytes, session, sessions);
      unanswered -= bytes.length;
      if (reply) socket.send(JSON.stringify(reply));
      else socket.close();
    });
  });
}

async function replyTo(bytes: Buffer, session: Session, sessions: Sessions): Promise<object | undefined> {
  const failure = (code: string, message: string): object => ({ type: 'error', data: { code, message } });
  if (bytes.length > CALL_BYTES)
    return failure('VALIDATION_ERROR', `The message is over ${CALL_BYTES} bytes.`);
  let json: unknown;
  try {
    json = JSON.parse(bytes.toString());
  } catch {
    return failure('INVALID_JSON', 'The message is not JSON.');
  }
  try {
    const { type, data } = parsed(messageSchema, json);
    switch (type) {
      case 'reset':
        return { type: 'observation', data: session.reset(parsed(resetSchema, data ?? {})) };
      case 'step':
        return { type: 'observation', data: await session.step(parsed(actionSchema, data)) };
      case 'state':
        return { type: 'state', data: session.state() };
      case 'mcp':
        // The token was checked when the socket opened.
        return { type: 'mcp', data: await answerRpc(data, sessions, { own: session, requireTrainer() {} }) };
      case 'close':
        return undefined;
      default:
        return failure('UNKNOWN_TYPE', 'The types are reset, step, state, mcp and close.');
    }
  } catch (error) {
    const { status, error: message } = told(error);
    return failure(CODES[status] ?? 'SESSION_ERROR', message);
  }
}
