import { createMcpHandler, ProtocolError, ProtocolErrorCode, Server } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Episode, ToolReply } from '../episode.js';
import { PageImage } from '../tools/view-page.js';
import { refusal, told } from './refusal.js';
import { ANY_JSON, type Route, type RouteRequest } from './route.js';

/** What an agent may have of an episode. */
export interface AgentSide extends Pick<Episode, 'brief' | 'tools'> {
  call(tool: string, args?: unknown): ToolReply | Promise<ToolReply>;
}

/** Of the routes and messages, not of the package. */
export const PROTOCOL_VERSION = '1.0.0';

// The SDK's low-level server, since the tools check their own arguments: every protocol then takes and
// refuses the same calls in the same words.
function mcpServer(episode: AgentSide): Server {
  const server = new Server(
    { name: 'deskwork', version: PROTOCOL_VERSION },
    { capabilities: { tools: {} }, instructions: episode.brief },
  );
  server.setRequestHandler('tools/list', () => ({
    tools: episode.tools.map(({ name, description, parameters }) => ({
      name,
      description,
      inputSchema: { ...parameters, type: 'object' as const },
    })),
  }));
  server.setRequestHandler('tools/call', async ({ params }) => {
    try {
      const reply = await episode.call(params.name, params.arguments);
      if ('result' in reply && reply.result instanceof PageImage) {
        const { base64: data, media_type: mimeType, ...position } = reply.result;
        return {
          content: [
            { type: 'text', text: JSON.stringify(position) },
            { type: 'image', data, mimeType },
          ],
          isError: false,
        };
      }
      const isError = 'error' in reply;
      const said = isError ? reply.error : reply.result;
      return {
        content: [{ type: 'text', text: typeof said === 'string' ? said : JSON.stringify(said) }],
        isError,
      };
    } catch (error) {
      throw new ProtocolError(ProtocolErrorCode.InternalError, told(error).error);
    }
  });
  return server;
}

/** Streamable HTTP. The address names the episode, so clients may open a new MCP session for every call. */
export function mcpRoutes(
  path: string,
  episodeOf: (params: RouteRequest<unknown>['params']) => AgentSide,
): Route[] {
  const postOnly = ({ outgoing }: RouteRequest<unknown>): never => {
    outgoing.setHeader('allow', 'POST');
    throw refusal(405, 'This MCP endpoint keeps no session and no stream. POST each message.');
  };
  return [
    {
      method: 'POST',
      path,
      summary: "The Model Context Protocol, with the episode's tools.",
      access: 'anyone',
      body: ANY_JSON,
      handle({ params, body, web }) {
        const episode = episodeOf(params);
        const { url, headers } = web();
        const handler = createMcpHandler(() => mcpServer(episode));
        return handler.fetch(new Request(url, { method: 'POST', headers }), { parsedBody: body });
      },
    },
    ...(['GET', 'DELETE'] as const).map(
      (method): Route => ({ method, path, summary: '', access: 'anyone', hidden: true, handle: postOnly }),
    ),
  ];
}

/** Speaks MCP on stdin and stdout. */
export function serveMcpStdio(episode: AgentSide): { close(): Promise<void> } {
  return serveStdio(() => mcpServer(episode));
}
