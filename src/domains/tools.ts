import type { Tool } from '../runtime/tool.js';
import { GENERAL_TOOLS } from '../runtime/tools/index.js';
import { DOMAINS } from './index.js';

/** Every tool of Deskwork's own, by name. */
export const TOOLS: ReadonlyMap<string, Tool> = new Map([
  ...GENERAL_TOOLS,
  ...DOMAINS.tools.map((tool) => [tool.name, tool] as const),
]);
