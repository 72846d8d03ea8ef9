import { HTTPException } from 'hono/http-exception';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { z } from 'zod';

const OUR_FAULT = 'The server failed. Mask this rollout instead of scoring it.';

/** A request that we turn down on purpose. Any other error is our own fault. */
export function refusal(status: ContentfulStatusCode, message: string): HTTPException {
  return new HTTPException(status, { message });
}

export function parsed<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const problems = result.error.issues
    .slice(0, 5)
    .map(
      ({ path, message }) => `${z.core.toDotPath(path).slice(0, 100) || 'body'}: ${message.slice(0, 200)}`,
    );
  throw refusal(400, problems.join('; '));
}

/** What the client is told. Our own fault is logged, and its details stay here: they may quote a key. */
export function told(error: unknown): { status: number; error: string; fault?: true } {
  if (error instanceof HTTPException) return { status: error.status, error: error.message };
  console.error(error);
  return { status: 500, error: OUR_FAULT, fault: true };
}
