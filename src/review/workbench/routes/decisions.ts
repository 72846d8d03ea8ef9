import { Hono } from 'hono';
import { z } from 'zod';
import { followed } from '../../../anonymise/review/merges.js';
import { LISTED } from '../../../anonymise/review/reasons.js';
import { termKey } from '../../../anonymise/review/terms.js';
import { largest } from '../../../model/collections.js';
import { InputError } from '../../../model/errors.js';
import { type Decision, type DecisionOf, plainDecisionSchema } from '../../../workspace/review-decisions.js';
import { factOf } from '../../../workspace/review-index.js';
import type { Decided } from '../../../workspace/review-store.js';
import { slotOf } from '../../decisions/slots.js';
import { bodyOf, notFound, paramsOf, queryOf } from '../server/requests.js';
import type { Workbench } from '../server/workbench.js';
import { countOf, type Index, type Listing, listQuery, PAGE, tryIndex, withIndex } from './indexed.js';

export interface DecisionRow extends Decided {
  /** Of the document that it is about. Decisions store no path. */
  path?: string;
  inPack: boolean;
  /** It releases a name that the consent or the recipe lists, so no build applies it. */
  isOverruled?: boolean;
}

export function decide(workbench: Workbench, decision: Decision): Decided {
  const [slot, reviewer] = [slotOf(decision), workbench.reviewer()];
  return { id: workbench.store.add(slot, decision, reviewer), slot, decision, reviewer };
}

function appliedIn(index: Index): Set<number> {
  return new Set(z.array(z.number()).parse(factOf(index, 'applied')));
}

function releasesListed(index: Index, decision: Decision): boolean {
  const from = "FROM terms WHERE queue = 'replaced' AND key = ? AND why = ?";
  return decision.kind === 'release' && countOf(index, from, termKey(decision.text), LISTED) > 0;
}

function assertNoCircle(workbench: Workbench, merge: DecisionOf<'merge'>): void {
  const key = termKey(merge.text);
  const others = workbench.store
    .inForce()
    .flatMap(({ decision }) =>
      decision.kind === 'merge' && termKey(decision.text) !== key ? [decision] : [],
    );
  const end = followed(others).find(({ text }) => termKey(text) === termKey(merge.into))?.into ?? merge.into;
  if (termKey(end) === key) throw new InputError(`"${merge.into}" is "${merge.text}" already.`);
}

type PlainDecision = z.infer<typeof plainDecisionSchema>;

function withPlaces(
  workbench: Workbench,
  { kind, hash }: Extract<PlainDecision, { hash: string }>,
): Decision {
  const places = withIndex(workbench, (index) =>
    index
      .prepare<[string], string>('SELECT id FROM documents WHERE hash = ? AND id NOT NULL')
      .pluck()
      .all(hash),
  );
  if (places.length === 0) throw notFound('This batch has no such document.');
  return kind === 'withhold' ? { kind, hash, places } : { kind, hash };
}

function assertSound(workbench: Workbench, decision: Exclude<PlainDecision, { hash: string }>): void {
  if (termKey(decision.text).length < 2) throw new InputError('A term needs at least two letters or digits.');
  if (decision.kind === 'name' && decision.type === 'ID_NUMBER' && !/\d/.test(decision.text))
    throw new InputError('A number needs a digit. Mark it as another name instead.');
  if (decision.kind === 'merge') assertNoCircle(workbench, decision);
  if (tryIndex(workbench, (index) => releasesListed(index, decision)))
    throw new InputError(
      `The consent or the recipe lists "${decision.text}", so it is always replaced. To deliver it, take it off that list.`,
    );
}

function pathOf(index: Index, { decision, slot }: Decided): string | undefined {
  const path = (from: string, value: string): string | undefined =>
    index.prepare<[string], string>(`SELECT path FROM documents ${from} = ?`).pluck().get(value);
  if (decision.kind === 'withhold')
    return path('WHERE hash', decision.hash) ?? path('WHERE id', decision.places?.[0] ?? '');
  if ('hash' in decision) return path('WHERE hash', decision.hash);
  if (decision.kind === 'sample')
    return path('JOIN passages ON document = n WHERE passages.id', decision.passage);
  return path('JOIN questions ON document = documents.n WHERE slot', slot);
}

export function decisionsRoutes(workbench: Workbench): Hono {
  const { store } = workbench;
  workbench.addPending(() => {
    const applied = [...(tryIndex(workbench, appliedIn) ?? [])];
    const stored = new Set(store.all().map(({ id }) => id));
    const newest = largest([0, ...applied]);
    // Ids only grow, so the changes are the decisions made since the build and those of the build that were undone.
    return (
      store.idsInForce().filter((id) => id > newest).length + applied.filter((id) => !stored.has(id)).length
    );
  });
  return new Hono()
    .get('/', (c) => {
      const latest = store.latest(PAGE, queryOf(c, listQuery).offset);
      const placed = tryIndex(workbench, (index) => {
        const applied = appliedIn(index);
        return latest.map((decided) => ({
          ...decided,
          path: pathOf(index, decided),
          inPack: applied.has(decided.id),
          isOverruled: releasesListed(index, decided.decision),
        }));
      });
      const rows = placed ?? latest.map((decided) => ({ ...decided, inPack: false }));
      return c.json({ rows, total: store.idsInForce().length, limit: PAGE } satisfies Listing<DecisionRow>);
    })
    .post('/', async (c) => {
      const decision = await bodyOf(c, plainDecisionSchema);
      if ('hash' in decision) return c.json(decide(workbench, withPlaces(workbench, decision)));
      assertSound(workbench, decision);
      return c.json(decide(workbench, decision));
    })
    .delete('/:id', (c) => {
      const { id } = paramsOf(c, z.object({ id: z.coerce.number().int() }));
      if (!store.remove(id)) throw notFound('That decision was undone already.');
      return c.json({ undone: id });
    });
}
