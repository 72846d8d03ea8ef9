import { Hono } from 'hono';
import { z } from 'zod';
import { InputError } from '../../../../model/errors.js';
import { factOf } from '../../../../workspace/review-index.js';
import type { Origin } from '../../../decisions/index-writer.js';
import type { LinkDetail } from '../../../decisions/link-questions.js';
import { pageImage } from '../../../decisions/page-image.js';
import type { ValuesDetail } from '../../../decisions/questions.js';
import { brokenSums } from '../../../decisions/sums.js';
import { bodyOf, notFound, paramsOf, queryOf } from '../../server/requests.js';
import type { Workbench } from '../../server/workbench.js';
import { decide } from '../decisions.js';
import { type Index, withIndex } from '../indexed.js';
import { linkAnswer, linkDecision, valuesAnswer, valuesDecision } from './answers.js';
import { listQuestions, questionAt, questionsQuery } from './questions.js';

/** A document's text around a place, and the sizes of its pages. */
export interface Excerpt {
  path: string;
  start: number;
  text: string;
  pages: { width: number; height: number }[];
}

const AROUND = 6000;
const id = z.string().max(64);

function stored(index: Index, document: string): { path: string; text: string; origin: Origin } {
  const sql = 'SELECT path, original AS text, origin FROM documents JOIN texts ON document = n WHERE id = ?';
  const row = index.prepare<[string], Record<'path' | 'text' | 'origin', string>>(sql).get(document);
  if (!row) throw notFound('This batch has no such document.');
  return { ...row, origin: JSON.parse(row.origin) };
}

export function extractionRoutes(workbench: Workbench): Hono {
  const { store } = workbench;
  return new Hono()
    .get('/', (c) =>
      c.json(withIndex(workbench, (index) => listQuestions(index, store, queryOf(c, questionsQuery)))),
    )
    .get('/documents/:id', (c) => {
      const { at } = queryOf(c, z.object({ at: z.coerce.number().int().min(0).default(0) }));
      const { path, text, origin } = withIndex(workbench, (index) =>
        stored(index, paramsOf(c, z.object({ id })).id),
      );
      const from = Math.max(0, at - AROUND);
      const start = from === 0 ? 0 : Math.min(at, text.indexOf('\n', from) + 1 || from);
      const pages = origin.pages.map(({ width, height }) => ({ width, height }));
      return c.json({ path, start, text: text.slice(start, at + AROUND), pages } satisfies Excerpt);
    })
    .get('/documents/:id/pages/:page', async (c) => {
      const asked = paramsOf(c, z.object({ id, page: z.coerce.number().int().min(1) }));
      const { folder, origin } = withIndex(workbench, (index) => ({
        folder: String(factOf(index, 'folder')),
        ...stored(index, asked.id),
      }));
      const image = await pageImage(folder, origin, asked.page);
      if ('missing' in image) throw notFound(image.missing);
      return c.body(new Uint8Array(image), 200, { 'Content-Type': 'image/jpeg' });
    })
    .post('/values', async (c) => {
      const { slot, values, despiteSums } = await bodyOf(c, valuesAnswer);
      const { decision, unplaced } = withIndex(workbench, (index) => {
        const { document, detail } = questionAt<ValuesDetail>(index, 'values', slot);
        const broken = !despiteSums && brokenSums(detail.fields, values);
        if (broken) throw new InputError(broken);
        const { text, origin } = stored(index, document);
        return valuesDecision(detail, values, { text, pages: origin.pages }, store.at(slot)?.decision);
      });
      return c.json({ ...decide(workbench, decision), unplaced });
    })
    .post('/links', async (c) => {
      const { slot, accepted } = await bodyOf(c, linkAnswer);
      const { detail } = withIndex(workbench, (index) => questionAt<LinkDetail>(index, 'links', slot));
      return c.json(decide(workbench, linkDecision(detail, accepted)));
    });
}
