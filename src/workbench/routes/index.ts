import type { Hono } from 'hono';
import type { Bench } from '../server/bench.js';
import { deskRoutes } from './desk/index.js';
import { reenactRoutes } from './reenact/index.js';
import { rolloutsRoutes } from './rollouts/index.js';
import { signoffRoutes } from './signoff/index.js';

/** Each group answers under `/api/<name>`. */
export const ROUTES: Record<string, (bench: Bench) => Hono> = {
  desk: deskRoutes,
  signoff: signoffRoutes,
  reenact: reenactRoutes,
  rollouts: rolloutsRoutes,
};
