import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { z } from 'zod';
import { InputError } from '../../../model/errors.js';

function checked<Value>(schema: z.ZodType<Value>, given: unknown): Value {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join('.')}: ${message}` : message,
  );
  throw new InputError(faults.slice(0, 3).join('; '));
}

export async function bodyOf<Value>(c: Context, schema: z.ZodType<Value>): Promise<Value> {
  const given = await c.req.json().catch((cause: unknown) => {
    throw cause instanceof SyntaxError ? new InputError('The request is not JSON.') : cause;
  });
  return checked(schema, given);
}

export function queryOf<Value>(c: Context, schema: z.ZodType<Value>): Value {
  const { token: _, ...query } = c.req.query();
  return checked(schema, query);
}

export function paramsOf<Value>(c: Context, schema: z.ZodType<Value>): Value {
  return checked(schema, c.req.param());
}

export function notFound(message: string): Error {
  return new HTTPException(404, { message });
}
