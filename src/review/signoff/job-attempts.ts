import { groupBy } from '../../model/collections.js';
import { type Fact, type FactRow, isScored } from '../../model/job.js';
import type { Call } from '../../model/task.js';
import { periodViews } from '../../runtime/chain.js';
import { View } from '../../runtime/world/view.js';
import { equivalents, nearMisses, type RowAttempt, rewritten } from '../../tasks/jobs/attempts.js';
import { nearMendings, otherMendings } from '../../tasks/jobs/audit-attempts.js';
import { callsFor } from '../../tasks/jobs/calls.js';
import { auditScopeOf, factRowsOf } from '../../tasks/jobs/facts.js';
import type { AttemptKind } from '../../workspace/signoff.js';
import { standingWrites } from '../reenact/tasks/writes.js';
import type { Answer, Play, Playable } from './attempts.js';

/** A near miss is written with eight decimals, which would give it away. */
function unpadded({ value, state }: Fact): string | undefined {
  return state === 'open' && /^-?\d+\.\d{8}$/.test(value)
    ? value.replace(/(\.\d\d\d*?)0+$/, '$1')
    : undefined;
}

/** The ways in which a job could be done. Each is judged by one row of a table, or one entry of a journal. */
export function jobPlays({ world, task, key }: Playable, kind: AttemptKind): Play[] {
  const first = new View(world, task.view);
  const view = periodViews(first, task).at(-1) ?? first;
  const rows = factRowsOf(key).filter(({ tolerated }) => !tolerated);
  const handIn = task.handIn ?? [];
  const callsOf = (some: readonly FactRow[]): Call[] => callsFor(some, handIn, view);
  const attempts: Record<AttemptKind, () => RowAttempt[]> = {
    solution: () => [["the key's own answer", rows]],
    equivalent: () => (auditScopeOf(key) ? otherMendings(rows) : equivalents(rows, false)),
    mutant: () => (auditScopeOf(key) ? nearMendings(rows) : nearMisses(rows, view)),
    heuristic: () => [],
  };
  const answersOf = (written: readonly FactRow[]): Answer[] => {
    const byId = new Map(rewritten(written, unpadded).map((row) => [row.id, row]));
    // Rows that an attempt leaves out are put back, since a gap would tell what kind of attempt it is.
    const asWritten = (row: FactRow): FactRow => byId.get(row.id) ?? row;
    const { checks } = standingWrites(world, task, key, callsOf(rows.map(asWritten))).episode.score();
    return [
      ...groupBy(rows, ({ id, fault, after, entry }) => fault?.id ?? after ?? entry ?? id).values(),
    ].flatMap((entry) => {
      const results = checks.filter(({ id }) => entry.some((row) => row.id === id));
      const result = results.find(({ status }) => status !== 'right') ?? results[0];
      const check = key.checks.find(({ id }) => id === result?.id);
      const [writes, expected] = [callsOf(entry.map(asWritten)), callsOf(entry)];
      const tells = kind === 'solution' || JSON.stringify(writes) !== JSON.stringify(expected);
      return result && check && tells && entry.some(isScored)
        ? [{ task: task.id, item: String(writes.at(-1)?.arguments.file), writes, check, result, expected }]
        : [];
    });
  };
  return attempts[kind]().map(([name, written]) => ({ name, answers: () => answersOf(written) }));
}
