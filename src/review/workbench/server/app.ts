import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { explained } from '../../../build/output/system-errors.js';
import { DeskworkError, messageOf } from '../../../model/errors.js';
import { reviewerSchema } from '../../../workspace/reviewer.js';
import { ROUTES } from '../routes/index.js';
import { guard } from './guards.js';
import { bodyOf } from './requests.js';
import type { Workbench } from './workbench.js';

const LARGEST_BODY = 4 * 1024 * 1024;

const shell = (token: string): string => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Deskwork</title>
<link rel="icon" href="data:,">
<script type="module" src="/page.js?token=${token}"></script>
<body spellcheck="false" translate="no"><noscript>The workbench needs JavaScript.</noscript></body>
</html>
`;

export function createApp(workbench: Workbench, { token, script }: { token: string; script: string }): Hono {
  const app = new Hono();
  app.use(guard(token));
  app.use(async (c, next) => {
    if (c.req.header('transfer-encoding'))
      return c.json({ error: 'The request must state its length.' }, 411);
    const isTooLarge = Number(c.req.header('content-length')) > LARGEST_BODY;
    return isTooLarge ? c.json({ error: 'The request is over 4 MB.' }, 413) : next();
  });
  app.use('/api/*', (_, next) => {
    workbench.assertInPlace();
    workbench.noticeNewBatch();
    return next();
  });
  app.get('/', (c) => c.html(shell(token)));
  app.get('/page.js', (c) => c.body(script, 200, { 'Content-Type': 'text/javascript; charset=utf-8' }));
  app.get('/api/status', (c) => c.json(workbench.status()));
  app.post('/api/reviewer', async (c) => {
    workbench.store.setReviewer(await bodyOf(c, reviewerSchema));
    return c.json(workbench.status());
  });
  app.post('/api/rebuild', (c) => {
    workbench.rebuild();
    return c.json(workbench.status(), 202);
  });
  for (const [name, routes] of Object.entries(ROUTES)) app.route(`/api/${name}`, routes(workbench));
  app.notFound((c) => c.json({ error: 'There is nothing at this address.' }, 404));
  app.onError((thrown, c) => {
    if (thrown instanceof HTTPException) return c.json({ error: thrown.message }, thrown.status);
    const error = explained(thrown);
    if (error instanceof DeskworkError) return c.json({ error: error.message }, 400);
    console.error(error);
    return c.json({ error: `This is a fault in Deskwork: ${messageOf(error)}` }, 500);
  });
  return app;
}
