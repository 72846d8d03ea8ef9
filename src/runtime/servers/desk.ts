import { Guard, isLoopback } from './guards.js';
import { type Address, listen, type RunningServer } from './listen.js';
import { type AgentSide, mcpRoutes } from './mcp.js';
import { HEALTH } from './native.js';
import { openApiRoute } from './openapi.js';
import { ANY_JSON, listenerFor, type Route } from './route.js';

/** One episode's tools, for an agent with a shell. No route starts or scores anything, so there is no token. */
export function serveDesk(episode: AgentSide, address: Address): Promise<RunningServer> {
  const routes: Route[] = [
    HEALTH,
    {
      method: 'GET',
      path: '/tools',
      summary: 'Lists the tools.',
      access: 'anyone',
      handle: () => episode.tools,
    },
    {
      method: 'POST',
      path: '/tools/:name',
      summary: 'Calls a tool with the body as its arguments.',
      access: 'anyone',
      body: ANY_JSON,
      handle: ({ params, body }) => episode.call(params.name ?? '', body),
    },
    ...mcpRoutes('/mcp', () => episode),
  ];
  const guard = new Guard({ anyHost: !isLoopback(address.host) });
  return listen(listenerFor([...routes, openApiRoute(routes)], guard), address);
}
