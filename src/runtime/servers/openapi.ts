import { z } from 'zod';
import { groupBy } from '../../model/collections.js';
import { PROTOCOL_VERSION } from './mcp.js';
import type { Route } from './route.js';

const PARAMETER = /:(\w+)(\{.*\})?/g;

const errorSchema = z.object({
  error: z.string(),
  fault: z.literal(true).optional().describe("The failure is the server's. Mask the rollout."),
});

export function openApiRoute(routes: readonly Route[]): Route {
  return {
    method: 'GET',
    path: '/openapi.json',
    summary: 'Describes the routes.',
    access: 'anyone',
    handle: () => description(routes.filter(({ hidden }) => !hidden)),
  };
}

function description(routes: readonly Route[]): object {
  const byPath = groupBy(routes, ({ path }) => path.replace(PARAMETER, '{$1}'));
  return {
    openapi: '3.1.0',
    info: { title: 'Deskwork', version: PROTOCOL_VERSION },
    paths: Object.fromEntries(
      [...byPath].map(([path, group]) => [
        path,
        Object.fromEntries(group.map((route) => [route.method.toLowerCase(), operation(route)])),
      ]),
    ),
    components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
  };
}

function operation({ summary, path, access, body, reply = z.unknown() }: Route): object {
  return {
    summary,
    security: { anyone: [], trainer: [{ token: [] }], row: [{ token: [] }, {}] }[access],
    parameters: [...path.matchAll(PARAMETER)].map(([, name]) => ({
      name,
      in: 'path',
      required: true,
      schema: { type: 'string' },
    })),
    ...(body ? { requestBody: { content: contentOf(body) } } : {}),
    responses: {
      200: { description: 'Done.', content: contentOf(reply) },
      default: { description: 'Refused, or failed.', content: contentOf(errorSchema) },
    },
  };
}

function contentOf(schema: z.ZodType): object {
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, { io: 'input' });
  return { 'application/json': { schema: json } };
}
