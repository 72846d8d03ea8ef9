import { Hono } from 'hono';
import { z } from 'zod';
import { groupBy, unique } from '../../../../model/collections.js';
import { InputError } from '../../../../model/errors.js';
import type { Call } from '../../../../model/task.js';
import type { Agreement, SignoffState } from '../../../../pack/report/signoff.js';
import { type AttemptKind, type Author, type Decision, SignoffStore } from '../../../../workspace/signoff.js';
import { type SampledAttempt, sampleAttempt } from '../../../signoff/attempts.js';
import { changesAmong, checkDigest, FEWEST_JUDGED, Standing, sameAuthor } from '../../../signoff/standing.js';
import { bodyOf, notFound, paramsOf } from '../../server/requests.js';
import type { Workbench } from '../../server/workbench.js';
import { type DeskTask, packOf } from '../desk/open-pack.js';

export interface FamilyRow {
  family: string;
  title: string;
  tasks: number;
  held: number;
  state: SignoffState;
  stale?: string;
  signers: Author[];
  people: Agreement;
  models: Agreement;
  /** Of the present reviewer: their verdicts towards a signature, and whether one of theirs holds. */
  judged: number;
  needed: number;
  signed: boolean;
}

export interface SignoffList {
  required: boolean;
  families: FamilyRow[];
  rejections: { task: string; family: string; title: string; note: string; by: Author; inPack: boolean }[];
}

/** Nothing in it depends on the answer's kind or score. */
export type BlindAttempt = Pick<SampledAttempt, 'id' | 'task' | 'item' | 'writes'>;

export interface Verdict {
  verifierSays: boolean;
  reason?: string;
  kind: AttemptKind;
  name: string;
  expected: Call[];
}

const familySchema = z.object({ family: z.string() });

export function signoffRoutes(workbench: Workbench): Hono {
  const store = new SignoffStore(workbench.output.private);
  workbench.addPending(() => changesAmong(store.decisions.all(), store.pending(workbench.manifest.digest)));

  const inFamily = (
    family: string,
    decisions = store.decisions.all(),
  ): { standing: Standing; tasks: DeskTask[] } => {
    const standing = new Standing(family, decisions);
    const all = packOf(workbench).families.get(family);
    if (!all) throw notFound('The latest batch has no task of that family.');
    return { standing, tasks: all.filter(({ task }) => !standing.rejects(task)) };
  };
  const rowOf = (family: string, decisions?: Decision[]): FamilyRow => {
    const { standing, tasks } = inFamily(family, decisions);
    const halves = [...groupBy(tasks, ({ split }) => split).values()];
    const signers = standing.holding(halves).map(({ by }) => by);
    const reviewer = workbench.store.reviewer();
    return {
      ...{ family, title: packOf(workbench).titleOf(family), signers, ...standing.state(halves) },
      tasks: tasks.length,
      held: tasks.filter(({ held }) => held).length,
      people: standing.agreement(tasks, 'person'),
      models: standing.agreement(tasks, 'model'),
      judged: reviewer ? standing.judgedBy(reviewer, tasks) : 0,
      needed: FEWEST_JUDGED,
      signed: signers.some((signer) => reviewer && sameAuthor(signer, reviewer)),
    };
  };
  // The sequence moves on only with a verdict, so nobody can pass over an attempt or judge one twice.
  const nextAttempt = (family: string): SampledAttempt => {
    const { standing, tasks } = inFamily(family);
    if (tasks.length === 0) throw new InputError('Every task of this family has been rejected.');
    const position = standing.decisions.filter(({ type }) => type === 'judged').length;
    return sampleAttempt(tasks, `${packOf(workbench).manifest.signer}/${family}`, position);
  };

  return new Hono()
    .get('/', (c) => {
      const [pack, decisions] = [packOf(workbench), store.decisions.all()];
      const rejections = [...groupBy(decisions, ({ family }) => family)]
        .flatMap(([family, own]) => new Standing(family, own).rejections)
        .map(({ task, family, note, by }) => ({
          task,
          family,
          note,
          by,
          title: pack.titleOf(family),
          inPack: pack.tasks.has(task),
        }));
      const families = [...pack.families.keys()].map((family) => rowOf(family, decisions));
      return c.json({
        required: pack.report.signoff?.required ?? false,
        families,
        rejections,
      } satisfies SignoffList);
    })
    .get('/families/:family', (c) => c.json(rowOf(paramsOf(c, familySchema).family)))
    .get('/families/:family/attempt', (c) => {
      const { id, task, item, writes } = nextAttempt(paramsOf(c, familySchema).family);
      return c.json({ id, task, item, writes } satisfies BlindAttempt);
    })
    .post('/families/:family/verdict', async (c) => {
      const { family } = paramsOf(c, familySchema);
      const { attempt, right } = await bodyOf(c, z.object({ attempt: z.string(), right: z.boolean() }));
      const { id, task, check, kind, name, result, expected } = nextAttempt(family);
      if (id !== attempt)
        throw new InputError(
          'That answer has been judged already, or its task has changed. Reload the page.',
        );
      const verifierSays = result.status === 'right';
      const by = workbench.reviewer();
      store.decisions.add({
        type: 'judged',
        family,
        by,
        task,
        check: checkDigest(check),
        kind,
        verifierSays,
        reviewerSays: right,
      });
      return c.json({ verifierSays, reason: result.reason, kind, name, expected } satisfies Verdict);
    })
    .post('/families/:family/signature', (c) => {
      const { standing, tasks } = inFamily(paramsOf(c, familySchema).family);
      const left = FEWEST_JUDGED - standing.judgedBy(workbench.reviewer(), tasks);
      if (left > 0) throw new InputError(`Judge ${left} more of its answers before you sign this family.`);
      store.decisions.add(standing.signatureOn(tasks, workbench.reviewer()));
      return c.json({});
    })
    .delete('/families/:family/signature', (c) => {
      const { standing } = inFamily(paramsOf(c, familySchema).family);
      const by = workbench.reviewer();
      if (!standing.signatures.some((signature) => sameAuthor(signature.by, by)))
        throw notFound('You have not signed this family.');
      store.decisions.add({ type: 'unsigned', family: standing.family, by });
      return c.json({});
    })
    .post('/rejections', async (c) => {
      const { task: id, note } = await bodyOf(
        c,
        z.object({ task: z.string(), note: z.string().trim().max(2000) }),
      );
      const { task, split } = packOf(workbench).task(id);
      const { family, items } = task;
      const earlier = new Standing(family, store.decisions.all()).rejections.find((one) => one.task === id);
      store.decisions.add({
        type: 'rejected',
        family,
        by: workbench.reviewer(),
        task: id,
        split,
        items: items.map((item) => item.id),
        note: unique([earlier?.note, note]).filter(Boolean).join('\n'),
      });
      return c.json({});
    })
    .delete('/rejections/:task', (c) => {
      const { task } = paramsOf(c, z.object({ task: z.string() }));
      const last = store.decisions
        .all()
        .findLast((one) => (one.type === 'rejected' || one.type === 'reinstated') && one.task === task);
      if (last?.type !== 'rejected') throw notFound('That task is not rejected.');
      store.decisions.add({ type: 'reinstated', family: last.family, by: workbench.reviewer(), task });
      return c.json({});
    });
}
