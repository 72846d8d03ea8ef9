import { Hono } from 'hono';
import { z } from 'zod';
import { earliest, latest } from '../../../../model/dates.js';
import { InputError } from '../../../../model/errors.js';
import type { Split } from '../../../../model/linkage.js';
import { View } from '../../../../runtime/world/view.js';
import { REENACTED } from '../../../../tasks/families/reenacted.js';
import { type Outcome, RecordingStore } from '../../../../workspace/recordings.js';
import { type Author, SignoffStore } from '../../../../workspace/signoff.js';
import { KINDS_OF_WORK } from '../../../reenact/tasks/recorded.js';
import { Standing } from '../../../signoff/standing.js';
import { bodyOf, notFound, paramsOf, queryOf } from '../../server/requests.js';
import type { Workbench } from '../../server/workbench.js';
import { halfOn } from '../desk/desk-ref.js';
import { packOf } from '../desk/open-pack.js';
import { rehearsalSchema, rehearse } from './rehearsal.js';

const MOST_WORKBOOKS = 500;

export type Result = Outcome & { isRejected: boolean };

export interface ReenactList {
  kinds: typeof KINDS_OF_WORK;
  from?: string;
  to?: string;
  cut?: string;
  recordings: { id: string; date: string; brief: string; by: Author; outcome?: Result }[];
  folders: Result[];
}

export interface Morning {
  split: Split;
  documents: number;
  workbooks: { id: string; path: string }[];
}

export function reenactRoutes(workbench: Workbench): Hono {
  const store = new RecordingStore(workbench.output.private);
  workbench.addPending(() => {
    const now = new Set(store.recordings.all().map(({ id }) => id));
    const built = store.outcomes.all().filter(({ folder }) => !folder);
    return now.size + built.length - 2 * built.filter(({ id }) => now.has(id)).length;
  });
  const rehearsed = (body: z.infer<typeof rehearsalSchema>): ReturnType<typeof rehearse> =>
    rehearse(body, { pack: packOf(workbench), by: workbench.reviewer(), earlier: store.recordings.all() });

  return new Hono()
    .get('/', (c) => {
      const {
        report: { halves, split },
        tasks,
      } = packOf(workbench);
      const decisions = new SignoffStore(workbench.output.private).decisions.all();
      const rejections = Object.values(REENACTED).flatMap(({ id }) => new Standing(id, decisions).rejections);
      const outcomes = store.outcomes.all().flatMap((outcome): Result[] => {
        const isRejected = rejections.some(({ task }) => task === outcome.task);
        // A task whose rejection was taken back is waiting for a rebuild.
        return isRejected || !outcome.task || tasks.has(outcome.task) ? [{ ...outcome, isRejected }] : [];
      });
      return c.json({
        kinds: KINDS_OF_WORK,
        from: earliest(halves.map(({ period }) => period?.from)),
        to: latest(halves.map(({ period }) => period?.to)),
        cut: split.cut,
        recordings: store.recordings.all().map(({ id, date, brief, by }) => ({
          id,
          date,
          brief,
          by,
          outcome: outcomes.find((one) => one.id === id),
        })),
        folders: outcomes.filter(({ folder }) => folder),
      } satisfies ReenactList);
    })
    .get('/morning', (c) => {
      const { date } = queryOf(c, z.object({ date: z.iso.date('must be a date') }));
      const { split, world } = halfOn(date, packOf(workbench));
      const files = new View(world, { before: date, hide: [], show: [], inbox: [] }).filesUnder('');
      const workbooks = files.filter(({ tables }) => tables.length > 0).slice(0, MOST_WORKBOOKS);
      return c.json({
        split,
        documents: files.length,
        workbooks: workbooks.map(({ id, path }) => ({ id, path })),
      } satisfies Morning);
    })
    .post('/rehearsal', async (c) => {
      const { changes, proof } = rehearsed(await bodyOf(c, rehearsalSchema));
      return c.json({ changes, proof });
    })
    .post('/recordings', async (c) => {
      const { recording, proof } = rehearsed(await bodyOf(c, rehearsalSchema));
      if (!proof.passed) throw new InputError(`This makes no task: ${proof.reason}.`);
      store.recordings.add(recording);
      return c.json({ id: recording.id });
    })
    .delete('/recordings/:id', (c) => {
      const { id } = paramsOf(c, z.object({ id: z.string() }));
      if (!store.recordings.all().some((one) => one.id === id)) throw notFound('There is no such recording.');
      store.recordings.update((all) => all.filter((one) => one.id !== id));
      return c.json({});
    });
}
