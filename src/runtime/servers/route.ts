import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { type Context, Hono } from 'hono';
import { z } from 'zod';
import { CALL_BYTES, jsonBody } from './body.js';
import type { Guard } from './guards.js';
import { parsed, refusal, told } from './refusal.js';

export interface RouteRequest<Body> {
  body: Body;
  params: Record<string, string | undefined>;
  incoming: IncomingMessage;
  outgoing: ServerResponse;
  /** For a handler that needs the web's `Request`, which is slow to make. */
  web(): Request;
}

/** One table of these gives both the router and the OpenAPI description. */
export interface Route<Body = unknown> {
  method: 'GET' | 'POST' | 'DELETE';
  /** With `:name` for a parameter. */
  path: string;
  summary: string;
  /** `trainer` needs the token. `row` takes a row's ticket too, and its handler checks that. */
  access: 'anyone' | 'trainer' | 'row';
  body?: z.ZodType<Body>;
  mostBytes?: number;
  reply?: z.ZodType;
  /** Left out of the description. */
  hidden?: true;
  /** Gives a value to send as JSON, or a `Response`. */
  handle(request: RouteRequest<Body>): unknown;
}

export const ANY_JSON = z.unknown();

/** The router resolves dots, so a tool named "../score" would lead out of its episode's tools. */
const CLIMBS = /^[^?]*[/\\](\.|%2e){2}([/\\?#]|$)/i;

export function defineRoute<Body>(route: Route<Body>): Route {
  return route;
}

export function listenerFor(routes: readonly Route[], guard: Guard): RequestListener {
  const app = new Hono<{ Bindings: HttpBindings }>();
  for (const route of routes) app.on(route.method, route.path, (context) => answer(route, guard, context));
  app.notFound(({ env }) => {
    guard.requireOwnOrigin(env.incoming.headers);
    throw refusal(404, 'There is no such route. GET /openapi.json lists them.');
  });
  app.onError((error, { env }) => fail(env.outgoing, error));
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  return (incoming, outgoing) => {
    // These replies bypass Hono, which would answer HEAD a second time.
    if (incoming.method === 'HEAD') outgoing.writeHead(405, { allow: 'GET, POST, DELETE' }).end();
    else if (CLIMBS.test(incoming.url ?? '')) fail(outgoing, refusal(400, 'A path cannot have ".." in it.'));
    else listener(incoming, outgoing);
  };
}

async function answer(
  route: Route,
  guard: Guard,
  context: Context<{ Bindings: HttpBindings }>,
): Promise<Response> {
  const { incoming, outgoing } = context.env;
  guard.requireOwnOrigin(incoming.headers);
  if (route.access === 'trainer') guard.requireTrainer(incoming.headers);
  const body = route.body && parsed(route.body, await jsonBody(incoming, route.mostBytes ?? CALL_BYTES));
  const reply = await route.handle({
    body,
    params: context.req.param(),
    incoming,
    outgoing,
    web: () => context.req.raw,
  });
  return reply instanceof Response ? reply : send(outgoing, reply);
}

function fail(outgoing: ServerResponse, error: unknown): Response {
  const { status, ...reply } = told(error);
  outgoing.statusCode = status;
  if (status === 503) outgoing.setHeader('retry-after', '1');
  return send(outgoing, reply);
}

// Written straight to the socket: making a web `Response` costs more than most tool calls.
function send(outgoing: ServerResponse, reply: unknown): Response {
  const text = JSON.stringify(reply);
  outgoing.setHeader('content-type', 'application/json');
  outgoing.end(text);
  return RESPONSE_ALREADY_SENT;
}
