import { z } from 'zod';
import type { Guard } from '../guards.js';
import { PROTOCOL_VERSION } from '../mcp.js';
import { ANY_JSON, type Route } from '../route.js';
import { answerRpc } from './rpc.js';
import { actionSchema, type Sessions } from './session.js';

const observationSchema = z.object({
  brief: z.string().optional(),
  tools: z.array(z.looseObject({ name: z.string() })).optional(),
  tool_name: z.string().optional(),
  result: z.unknown().optional(),
  error: z.null().optional(),
});
const stateSchema = z.object({
  episode_id: z.string().nullable(),
  step_count: z.int(),
  task_id: z.string().nullable(),
});

/** What OpenEnv asks over HTTP. Its episodes run over the WebSocket at `/ws`. */
export function openEnvRoutes(sessions: Sessions, guard: Guard): Route[] {
  return [
    {
      method: 'GET',
      path: '/metadata',
      summary: 'OpenEnv: names the environment.',
      access: 'anyone',
      handle: () => ({
        name: 'deskwork',
        description: "Office work from a company's pseudonymised records. The finish tool pays the reward.",
        version: PROTOCOL_VERSION,
      }),
    },
    {
      method: 'GET',
      path: '/schema',
      summary: 'OpenEnv: describes the messages of the WebSocket at /ws.',
      access: 'anyone',
      handle: () => ({
        // By this title, verifiers knows an environment that has tools.
        action: { ...z.toJSONSchema(actionSchema, { io: 'input' }), title: 'Action' },
        observation: z.toJSONSchema(observationSchema),
        state: z.toJSONSchema(stateSchema),
      }),
    },
    {
      method: 'POST',
      path: '/mcp',
      summary: "OpenEnv's dialect of MCP. Making or closing a session needs the token.",
      access: 'anyone',
      body: ANY_JSON,
      handle: ({ body, incoming }) =>
        answerRpc(body, sessions, { requireTrainer: () => guard.requireTrainer(incoming.headers) }),
    },
  ];
}
