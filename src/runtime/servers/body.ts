import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';

const MOST_BODY_BYTES = 1 << 20;

export type NodeEnv = { Bindings: HttpBindings };

/** An empty body is `{}`. One that is too long is read off and not kept, so the connection stays usable. */
export async function jsonBody(context: Context<NodeEnv>): Promise<unknown> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of context.env.incoming as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes <= MOST_BODY_BYTES) chunks.push(chunk);
  }
  if (bytes > MOST_BODY_BYTES)
    throw new HTTPException(413, { message: `The body is over ${MOST_BODY_BYTES} bytes.` });
  const body = Buffer.concat(chunks).toString('utf8');
  try {
    return body.trim() ? JSON.parse(body) : {};
  } catch {
    throw new HTTPException(400, { message: 'The body is not JSON.' });
  }
}
