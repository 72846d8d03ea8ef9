import { z } from 'zod';
import { parsed, refusal, told } from '../refusal.js';
import { Session, type Sessions } from './session.js';

const requestSchema = z.object({
  id: z.union([z.string(), z.number()]).nullish(),
  method: z.string(),
  params: z
    .object({
      session_id: z.string().optional(),
      name: z.string().optional(),
      arguments: z.unknown().optional(),
    })
    .nullish(),
});

const CODES: Record<number, number> = { 400: -32600, 404: -32602, 405: -32601, 500: -32603 };

/**
 * OpenEnv's dialect of MCP: JSON-RPC with sessions of its own and no handshake. Over a socket, `own` is the
 * socket's session. `requireTrainer` throws unless the caller may make and close sessions.
 */
export async function answerRpc(
  message: unknown,
  sessions: Sessions,
  caller: { own?: Session; requireTrainer(): void },
): Promise<object> {
  const id = requestSchema.pick({ id: true }).safeParse(message).data?.id ?? null;
  try {
    return { jsonrpc: '2.0', id, result: await resultOf(parsed(requestSchema, message), sessions, caller) };
  } catch (error) {
    const { status, error: text } = told(error);
    return { jsonrpc: '2.0', id, error: { code: CODES[status] ?? -32000, message: text } };
  }
}

async function resultOf(
  { method, params }: z.infer<typeof requestSchema>,
  sessions: Sessions,
  { own, requireTrainer }: Parameters<typeof answerRpc>[2],
): Promise<unknown> {
  const sessionId = params?.session_id;
  const session = (): Session => {
    const found = sessionId === undefined ? own : sessions.named.get(sessionId);
    if (!found) throw refusal(404, 'No live session has that session_id. openenv/session/create makes one.');
    return found;
  };
  switch (method) {
    case 'openenv/session/create': {
      requireTrainer();
      const id = sessions.named.add(new Session(sessions));
      if (!id) throw refusal(503, 'The server is full. Close some sessions, or raise --capacity.');
      return { session_id: id };
    }
    case 'openenv/session/close':
      requireTrainer();
      session().close();
      sessions.named.remove(sessionId ?? '');
      return { session_id: sessionId, closed: true };
    case 'tools/list': {
      const hasSession = own !== undefined || sessionId !== undefined;
      if (!hasSession) requireTrainer();
      const tools = hasSession ? session().tools() : sessions.everyTool();
      return { tools: tools.map(({ parameters, ...tool }) => ({ ...tool, inputSchema: parameters })) };
    }
    case 'tools/call': {
      const reply = await session().call(params?.name ?? '', params?.arguments);
      return { data: 'error' in reply ? reply : reply.result };
    }
    default:
      throw refusal(
        405,
        "This is OpenEnv's dialect, which lacks that method. Standard MCP is at /episodes/{id}/mcp.",
      );
  }
}
