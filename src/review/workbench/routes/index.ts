import type { Hono } from 'hono';
import type { Workbench } from '../server/workbench.js';
import { booksRoutes } from './books/index.js';
import { decisionsRoutes } from './decisions.js';
import { deskRoutes } from './desk/index.js';
import { extractionRoutes } from './extraction/index.js';
import { overviewRoutes } from './overview.js';
import { privacyRoutes } from './privacy/index.js';
import { reenactRoutes } from './reenact/index.js';
import { rolloutsRoutes } from './rollouts/index.js';
import { signoffRoutes } from './signoff/index.js';

/** Each group answers under `/api/<name>`. */
export const ROUTES: Record<string, (workbench: Workbench) => Hono> = {
  overview: overviewRoutes,
  privacy: privacyRoutes,
  extraction: extractionRoutes,
  books: booksRoutes,
  decisions: decisionsRoutes,
  desk: deskRoutes,
  signoff: signoffRoutes,
  reenact: reenactRoutes,
  rollouts: rolloutsRoutes,
};
