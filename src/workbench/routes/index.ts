import type { Hono } from 'hono';
import type { Bench } from '../server/bench.js';

/** Each group answers under `/api/<name>`. */
export const ROUTES: Record<string, (bench: Bench) => Hono> = {};
