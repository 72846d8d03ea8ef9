import { timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { sha256 } from '../../model/ids.js';

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

/** Keeps web pages out: one from another origin, or one whose own name was pointed at this machine. */
export function sameMachineOnly(options: { anyHost: boolean }): MiddlewareHandler {
  return async (context, next) => {
    const { host, hostname } = new URL(context.req.url);
    const origin = context.req.header('origin');
    if (origin !== undefined && origin !== `http://${host}`) {
      return context.json({ error: 'Requests from other origins are refused.' }, 403);
    }
    if (!options.anyHost && !isLoopback(hostname)) {
      return context.json({ error: 'Without a token, this server answers only to a loopback name.' }, 403);
    }
    return next();
  };
}

export function bearerToken(token: string): MiddlewareHandler {
  const expected = Buffer.from(sha256(`Bearer ${token}`));
  return async (context, next) => {
    const given = Buffer.from(sha256(context.req.header('authorization') ?? ''));
    if (timingSafeEqual(given, expected)) return next();
    return context.json({ error: 'Send the header "Authorization: Bearer <token>".' }, 401);
  };
}
