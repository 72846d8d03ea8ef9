import { createHash, timingSafeEqual } from 'node:crypto';
import type { Context, MiddlewareHandler } from 'hono';

const POLICY = [
  "default-src 'none'",
  ...['script', 'style', 'connect'].map((kind) => `${kind}-src 'self'`),
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // With no policy to make trusted markup, the browser itself refuses to turn a string into elements.
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join('; ');

const HEADERS = {
  'Content-Security-Policy': POLICY,
  'Cache-Control': 'no-store',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

// Any port, so that the page works through an SSH tunnel.
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/i;

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

function refusal(c: Context, token: string): Response | undefined {
  const host = c.req.header('host') ?? '';
  if (!LOOPBACK_HOST.test(host)) return c.json({ error: 'The workbench answers only as localhost.' }, 403);
  const origin = c.req.header('origin');
  if (origin !== undefined && origin !== `http://${host.toLowerCase()}`) {
    return c.json({ error: 'The workbench answers only its own page.' }, 403);
  }
  // No cookie: one would also be sent to every other server on this machine.
  const given = c.req.header('authorization')?.replace(/^Bearer /i, '') ?? c.req.query('token') ?? '';
  if (timingSafeEqual(digest(given), digest(token))) return undefined;
  return c.json(
    { error: 'Open the whole address that "deskwork review" printed. It changes at each start.' },
    401,
  );
}

/** Lets through only the workbench's own page, on this machine, with the token. */
export function guard(token: string): MiddlewareHandler {
  return async (c, next) => {
    const refused = refusal(c, token);
    if (refused) c.res = refused;
    else await next();
    for (const [name, value] of Object.entries(HEADERS)) {
      if (!c.res.headers.has(name)) c.res.headers.set(name, value);
    }
  };
}
