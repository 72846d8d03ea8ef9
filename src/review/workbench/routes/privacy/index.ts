import { Hono } from 'hono';
import { z } from 'zod';
import { unique } from '../../../../model/collections.js';
import { InputError } from '../../../../model/errors.js';
import { type SampleFacts, sampleInWords } from '../../../../pack/report/review.js';
import { sampleOf } from '../../../decisions/sample.js';
import { bodyOf, paramsOf, queryOf } from '../../server/requests.js';
import type { Workbench } from '../../server/workbench.js';
import { decide } from '../decisions.js';
import { withIndex } from '../indexed.js';
import { type Comparison, compare, WINDOW } from './comparison.js';
import { countStanding, documentAt, documentsQuery, listDocuments } from './documents.js';
import { isCommonWord, listTerms, placesOf, termsQuery } from './terms.js';

export interface SampleView {
  facts: SampleFacts;
  inWords: string;
  /** The ids of documents with a miss that is still in the pack. */
  unmended: string[];
  next?: Comparison & { passage: string; isMissed: boolean };
}

export interface WordView {
  documents: number;
  isCommonWord: boolean;
}

const number = z.coerce.number().int().min(0);

export function privacyRoutes(workbench: Workbench): Hono {
  const { store } = workbench;
  const sample = (): SampleView =>
    withIndex(workbench, (index) => {
      const { facts, next, unmended } = sampleOf(index, store.inForce(), store.reviewer()?.kind);
      const id = next && documentAt(index, 'n', next.document)?.id;
      const view =
        next && id
          ? { ...compare(index, store, id, next), passage: next.id, isMissed: next.isMissed }
          : undefined;
      return { facts, inWords: sampleInWords(facts), next: view, unmended: unique(unmended) };
    });
  return new Hono()
    .get('/terms', (c) =>
      c.json(withIndex(workbench, (index) => listTerms(index, store, queryOf(c, termsQuery)))),
    )
    .get('/terms/:n', (c) =>
      c.json(withIndex(workbench, (index) => placesOf(index, paramsOf(c, z.object({ n: number })).n))),
    )
    .get('/word', (c) => {
      const { text } = queryOf(c, z.object({ text: z.string().trim().min(1).max(200) }));
      const documents = withIndex(workbench, (index) => countStanding(index, text));
      return c.json({ documents, isCommonWord: isCommonWord(text) } satisfies WordView);
    })
    .get('/documents', (c) =>
      c.json(withIndex(workbench, (index) => listDocuments(index, queryOf(c, documentsQuery)))),
    )
    .get('/documents/:id', (c) => {
      const { id } = paramsOf(c, z.object({ id: z.string().max(64) }));
      const { at, until } = queryOf(c, z.object({ at: number.default(0), until: number.optional() }));
      const hit = until ? { start: at, end: until } : undefined;
      const start = at - (at % WINDOW);
      return c.json(
        withIndex(workbench, (index) =>
          compare(index, store, id, { start, end: Math.max(start + WINDOW, until ?? 0) }, hit),
        ),
      );
    })
    .get('/sample', (c) => c.json(sample()))
    .post('/sample', async (c) => {
      const verdict = await bodyOf(c, z.object({ passage: z.string(), missed: z.boolean() }));
      // A reader who could choose passages would not have a random sample.
      const { next } = sample();
      if (verdict.passage !== next?.passage)
        throw new InputError('That passage is not the next in the sample.');
      if (next.isMissed && !verdict.missed)
        throw new InputError(
          'A name was marked in this passage, so it counts as a miss. If that was a slip, undo the mark.',
        );
      return c.json(decide(workbench, { kind: 'sample', ...verdict }));
    });
}
