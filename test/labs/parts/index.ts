import type { Part } from '../support/part.js';
import { corpus } from './corpus.js';
import { desks } from './desks.js';
import { harbor } from './harbor.js';
import { inspect } from './inspect.js';
import { lint } from './lint.js';
import { mcp, mcp1 } from './mcp.js';
import { nemoGym } from './nemo-gym.js';
import { openenv } from './openenv.js';
import { verifiers } from './verifiers.js';

export const PARTS: Part[] = [lint, mcp, mcp1, inspect, openenv, harbor, corpus, desks, verifiers, nemoGym];
