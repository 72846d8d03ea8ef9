import { rowsMeeting } from '../../../verifiers/derivations/conditions.js';
import { partsOf } from '../../../verifiers/derivations/index.js';
import { groupBy, sum } from '../../model/collections.js';
import { addDays } from '../../model/dates.js';
import type { Derivation, TypedRow } from '../../model/derivation.js';
import { factId } from '../../model/job.js';
import { fewDecoysPass } from '../derive/guards.js';
import type { JobDraft, Search } from './maker.js';

/** The evidence of one form of derivation, and the facts that rest on it. */
interface Route {
  rows: TypedRow[];
  facts: string[];
}

/** A book that lost more than this share of its rows would no longer look like the firm's. */
const MOST_WITHHELD = 1 / 3;
/** A setting counts only if this share of the job's derivations had to change, and the job keeps that of its facts. */
const LEAST_CHANGED = 0.05;
const LEAST_KEPT = 0.75;

/**
 * The job on a desk that lacks the earlier rows on which its facts rested: all of them, or those of the last `days`
 * before its period. Its maker searches again, so whatever is still asked for has a derivation on that desk.
 */
export function withEvidenceWithheld(draft: JobDraft, days?: number): JobDraft | undefined {
  const { search } = draft;
  // A second search must not be a second chance to pass the test on decoys.
  if (!search || !fewDecoysPass(draft.decoys)) return undefined;
  const before = derivationsOf(draft);
  const since = days === undefined ? '' : addDays(search.from, -days);
  let routes = routesOf(before, search, new Set(draft.subjects), since);
  // Where no other route is left, the evidence comes back, and the search is made once more.
  for (let round = 0; round < 2 && routes.length > 0; round++) {
    const again = search.without(new Set(routes.flatMap(({ rows }) => rows.map(({ segment }) => segment))));
    const after = again ? derivationsOf(again) : new Map<string, Derivation>();
    routes = routes.filter(({ facts }) => facts.some((id) => after.has(id)));
    const changed = routes.flatMap(({ facts }) => facts.filter((id) => after.has(id)));
    if (changed.length < before.size * LEAST_CHANGED) return undefined;
    if (after.size >= before.size * LEAST_KEPT) return again;
  }
  return undefined;
}

function derivationsOf({ rows }: JobDraft): Map<string, Derivation> {
  return new Map(
    rows.flatMap((row) =>
      row.facts.flatMap((fact) => (fact.derivation ? [[factId(row, fact), fact.derivation] as const] : [])),
    ),
  );
}

/** The smallest routes first, as many as the desk can spare. */
function routesOf(
  derivations: ReadonlyMap<string, Derivation>,
  { tables, from }: Search,
  asked: ReadonlySet<string>,
  since: string,
): Route[] {
  const uses = [...derivations].flatMap(([fact, derivation]) =>
    partsOf(derivation).flatMap((part) => (part.op === 'precedent' ? { fact, ...part } : [])),
  );
  const sought = new Set(uses.map(({ rows, matched = rows }) => matched[0]));
  const tableOf = new Map(
    tables().flatMap((rows) => rows.filter(({ id }) => sought.has(id)).map(({ id }) => [id, rows])),
  );
  const routes = [...groupBy(uses, ({ where }) => JSON.stringify(where)).values()].flatMap((alike) => {
    const [{ where = [], rows: cited = [], matched = cited } = {}] = alike;
    const table = tableOf.get(matched[0] ?? '') ?? [];
    const rows = rowsMeeting(table, where).filter(({ day = '' }) => day >= since);
    const earlier = rows.filter(({ day = '' }) => day < from);
    // An entry of the period that stays on the desk would still show the way.
    const isShown =
      matched === cited && rows.some((row) => (row.day ?? '') >= from && !asked.has(row.segment));
    const isRead = earlier.some(({ id }) => matched.includes(id));
    return isRead && !isShown ? { rows: earlier, facts: alike.map(({ fact }) => fact), table } : [];
  });
  const taken: typeof routes = [];
  for (const route of routes.sort(
    (a, b) => a.rows.length / a.facts.length - b.rows.length / b.facts.length,
  )) {
    const sizes = [...taken, route]
      .filter(({ table }) => table === route.table)
      .map(({ rows }) => rows.length);
    if (sum(sizes) <= route.table.length * MOST_WITHHELD) taken.push(route);
  }
  return taken;
}
