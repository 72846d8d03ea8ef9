import { type IncomingMessage, type Server, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import { z } from 'zod';
import { CALL_BYTES } from '../body.js';
import type { Guard } from '../guards.js';
import { parsed, refusal, told } from '../refusal.js';
import { answerRpc } from './rpc.js';
import { actionSchema, resetSchema, Seat, type Seats } from './seat.js';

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
export function attachOpenEnvSocket(server: Server, seats: Seats, guard: Guard): () => void {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MOST_FRAME_BYTES });

  function admitted({ url = '', headers }: IncomingMessage): string | undefined {
    guard.requireOwnOrigin(headers);
    const [path, query] = url.split('?');
    if (path !== '/ws') throw refusal(404, 'The WebSocket is at /ws.');
    guard.requireTrainer(headers);
    if (sockets.clients.size >= seats.episodes.limits.capacity)
      throw refusal(503, 'The server is full. Close some connections, or raise --capacity.');
    const sessionId = new URLSearchParams(query).get('session_id') ?? undefined;
    if (sessionId !== undefined && !seats.named.get(sessionId))
      throw refusal(404, 'No live session has that session_id.');
    return sessionId;
  }

  server.on('upgrade', (request: IncomingMessage, stream: Duplex, head: Buffer) => {
    stream.on('error', () => stream.destroy());
    try {
      const sessionId = admitted(request);
      sockets.handleUpgrade(request, stream, head, (socket) => converse(socket, seats, sessionId));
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

function converse(socket: WebSocket, seats: Seats, sessionId: string | undefined): void {
  const joined = (): Seat | undefined => (sessionId === undefined ? undefined : seats.named.get(sessionId));
  const seat = joined() ?? new Seat(seats);
  const idle = setTimeout(
    () => socket.close(1001, 'The connection was idle.'),
    Math.min(seats.episodes.limits.idleMs, 2 ** 31 - 1),
  );
  socket.on('error', () => socket.terminate());
  socket.on('close', () => {
    clearTimeout(idle);
    if (!joined()) seat.leave();
  });
  socket.on('message', (bytes: Buffer) => {
    // A joined session is worked over HTTP, so its socket may rightly stay silent.
    if (joined()) clearTimeout(idle);
    else idle.refresh();
    if (socket.bufferedAmount > MOST_UNREAD_BYTES) return socket.terminate();
    const reply = replyTo(bytes, seat, seats);
    if (reply) socket.send(JSON.stringify(reply));
    else socket.close();
  });
}

function replyTo(bytes: Buffer, seat: Seat, seats: Seats): object | undefined {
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
        return { type: 'observation', data: seat.reset(parsed(resetSchema, data ?? {})) };
      case 'step':
        return { type: 'observation', data: seat.step(parsed(actionSchema, data)) };
      case 'state':
        return { type: 'state', data: seat.state() };
      case 'mcp':
        // The token was checked when the socket opened.
        return { type: 'mcp', data: answerRpc(data, seats, { own: seat, requireTrainer() {} }) };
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
