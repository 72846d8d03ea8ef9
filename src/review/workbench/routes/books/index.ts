import { posix } from 'node:path';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { type StatedFile, statedFileSchema, statedIn } from '../../../../build/recipe/stated-files.js';
import { type ListedBook, linesLost } from '../../../../build/report/books.js';
import { fileFactsSchema, STATED_KINDS } from '../../../../domains/books/extract/revisions/stated.js';
import { STATED_ROLES } from '../../../../extract/tables/stated.js';
import { InputError } from '../../../../model/errors.js';
import { isUnder } from '../../../../rights/scope.js';
import type { DecisionOf } from '../../../../workspace/review-decisions.js';
import { factOf } from '../../../../workspace/review-index.js';
import type { Decided } from '../../../../workspace/review-store.js';
import type { Origin } from '../../../decisions/index-writer.js';
import { bodyOf, notFound, queryOf } from '../../server/requests.js';
import type { Workbench } from '../../server/workbench.js';
import { decide } from '../decisions.js';
import { type Index, type Listing, listQuery, PAGE, withIndex } from '../indexed.js';
import { type Located, type Preview, previewOf } from './preview.js';

export interface BookRow extends Pick<ListedBook, 'id' | 'path'> {
  /** Left out for a document that does not look like a book. */
  book?: ListedBook;
  /** The latest description that covers it. */
  decided?: Decided & { decision: DecisionOf<'file'> };
  /** The glob for the files of its folder that end as it does. */
  alike: string;
}

export interface BookPreview extends Preview {
  /** How many documents the description would cover. */
  covers: number;
}

export interface Choices {
  kinds: readonly string[];
  roles: readonly string[];
}

const booksQuery = listQuery.extend({ show: z.enum(['open', 'books', 'all']).default('open') });
const draftSchema = z.object({
  id: z.string().max(64),
  path: z.string().trim().max(1000),
  facts: fileFactsSchema,
});
const READABLE =
  "FROM documents WHERE id NOT NULL AND coalesce(cause, '') NOT IN ('out-of-scope', 'container')";

function documentsIn(index: Index): Pick<ListedBook, 'id' | 'path'>[] {
  return index
    .prepare<[], Pick<ListedBook, 'id' | 'path'>>(`SELECT id, path ${READABLE} ORDER BY path`)
    .all();
}

function located(index: Index, id: string): Located {
  const sql = `SELECT path, hash, (SELECT origin FROM texts WHERE document = n) AS origin ${READABLE} AND id = ?`;
  const row = index.prepare<[string], { path: string; hash: string; origin: string | null }>(sql).get(id);
  if (!row) throw notFound('This batch has no such document.');
  const origin: Origin | null = JSON.parse(row.origin ?? 'null');
  return { path: row.path, hash: row.hash, file: origin?.file.hash ?? row.hash };
}

function list(
  workbench: Workbench,
  index: Index,
  { show, search, offset }: z.infer<typeof booksQuery>,
): Listing<BookRow> {
  const books = factOf(index, 'books') as ListedBook[] | null;
  if (!books)
    throw new HTTPException(409, {
      message: 'An earlier Deskwork made this batch. Rebuild once to see its books.',
    });
  const byId = new Map(books.map((book) => [book.id, book]));
  const shown =
    show === 'all' ? documentsIn(index) : books.filter((book) => show === 'books' || linesLost(book) > 0);
  const found = shown.filter(({ path }) => path.toLowerCase().includes(search.toLowerCase()));
  const described = workbench.store
    .inForce()
    .flatMap(({ decision, ...rest }) => (decision.kind === 'file' ? { ...rest, decision } : []));
  const rows = found.slice(offset, offset + PAGE).map(({ id, path }) => ({
    id,
    path,
    book: byId.get(id),
    decided: described.findLast(({ decision }) => isUnder(path, decision.path)),
    alike: posix.join(posix.dirname(path), `*${posix.extname(path)}`),
  }));
  return { rows, total: found.length, limit: PAGE };
}

export function booksRoutes(workbench: Workbench): Hono {
  /** A description must cover the document that it was tried on. */
  const opened = ({ id, path }: z.infer<typeof draftSchema>) =>
    withIndex(workbench, (index) => {
      const document = located(index, id);
      if (!path || !isUnder(document.path, path))
        throw new InputError(
          'The path or pattern must cover this file. * stands for part of a name, and ** for any folders.',
        );
      const inRecipe = (factOf(index, 'stated') ?? []) as StatedFile[];
      return {
        document,
        inRecipe,
        covers: documentsIn(index).filter((one) => isUnder(one.path, path)).length,
      };
    });
  return new Hono()
    .get('/', (c) => c.json(withIndex(workbench, (index) => list(workbench, index, queryOf(c, booksQuery)))))
    .get('/choices', (c) => c.json({ kinds: STATED_KINDS, roles: STATED_ROLES } satisfies Choices))
    .post('/preview', async (c) => {
      const draft = await bodyOf(c, draftSchema);
      if (workbench.status().rebuild.state === 'running')
        throw new InputError('The preview comes back when the rebuild ends.');
      const { document, inRecipe, covers } = opened(draft);
      const others = statedIn(workbench.store.inForce().map(({ decision }) => decision)).filter(
        ({ path }) => path !== draft.path,
      );
      const entries = [...inRecipe, ...others, { ...draft.facts, path: draft.path }];
      return c.json({
        ...previewOf(workbench.output.private, document, entries),
        covers,
      } satisfies BookPreview);
    })
    .post('/', async (c) => {
      const draft = await bodyOf(c, draftSchema);
      opened(draft);
      const stated = statedFileSchema.safeParse({ ...draft.facts, path: draft.path }).data;
      if (!stated)
        throw new InputError(
          'Say something of the file first: its kind, a column, its date order or its bank account.',
        );
      const { path, ...facts } = stated;
      return c.json(decide(workbench, { kind: 'file', path, facts }));
    });
}
