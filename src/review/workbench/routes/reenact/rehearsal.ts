import { z } from 'zod';
import { groupBy } from '../../../../model/collections.js';
import { derivedId } from '../../../../model/ids.js';
import type { Call } from '../../../../model/task.js';
import { REENACTED } from '../../../../tasks/families/reenacted.js';
import { itemOf, sameCalls } from '../../../../tasks/proof/calls.js';
import { sideProblem } from '../../../../tasks/sides.js';
import type { Recording } from '../../../../workspace/recordings.js';
import type { Author } from '../../../../workspace/signoff.js';
import { sourcesOf } from '../../../reenact/recordings.js';
import { TAKEN } from '../../../reenact/tasks/family.js';
import { plainCall, recordedWork, workbookItem } from '../../../reenact/tasks/recorded.js';
import { SetAside } from '../../../reenact/tasks/work.js';
import { reenact } from '../../../reenact/tasks/worklist.js';
import { standingWrites } from '../../../reenact/tasks/writes.js';
import { deskAt, logSchema, openDeskSchema } from '../desk/desk-ref.js';
import type { OpenPack } from '../desk/open-pack.js';

export const rehearsalSchema = z.object({
  desk: openDeskSchema,
  log: logSchema,
  /** The changes that do not matter, by `Change.id`. */
  ignored: z.array(z.string()).max(2000),
});

const UNFOUNDED = 'its values do not follow from the desk or the brief';

/** What the expert ticks: one change to the workbook, or all that was done to one document or row. */
interface Change {
  id: string;
  item: string;
  calls: Call[];
  /** Why it can be no part of a task. */
  problem?: string;
}

export interface Rehearsal {
  changes: Change[];
  proof: { passed: true; items: number; trials: number } | { passed: false; reason: string };
}

/** The recording that this work would be, and how it fares in the proof today. The `unfounded` changes are left out. */
export function rehearse(
  { desk, log, ignored }: z.infer<typeof rehearsalSchema>,
  { pack, by, earlier }: { pack: OpenPack; by: Author; earlier: readonly Recording[] },
  unfounded: readonly string[] = [],
): Rehearsal & { recording: Recording } {
  const { task, key, world, split } = deskAt(desk, pack);
  const half = pack.half(split, world);
  const gradedIn = (recording: Recording): string[] =>
    recording.writes.filter(({ graded }) => graded).map(itemOf);
  const taken = new Set(earlier.filter((one) => one.by.kind === by.kind).flatMap(gradedIn));
  const isWorkbook = (item: string): boolean => item === workbookItem(desk);
  const { writes: standing } = standingWrites(world, task, key, log);
  const groups = groupBy(standing, ({ write, call }) => (isWorkbook(itemOf(call)) ? write : itemOf(call)));
  const changes = [...groups].map(([id, own]): Change => {
    const calls = own.map(({ call }) => plainCall(call));
    const [item = ''] = calls.map(itemOf);
    const problem = taken.has(item)
      ? TAKEN
      : sideProblem(isWorkbook(item) ? (desk.workbook ?? '') : item, half);
    return { id, item, calls, problem: problem ?? (unfounded.includes(id) ? UNFOUNDED : undefined) };
  });
  const writes = changes.flatMap(({ id, calls, problem }) =>
    calls.map((call) => ({ ...call, graded: !problem && !ignored.includes(id) })),
  );
  const recording = {
    ...{ ...desk, by, split, writes },
    id: derivedId('recording', JSON.stringify([desk, writes])),
    sources: sourcesOf({ ...desk, writes }, world),
  };
  try {
    const made = reenact(recordedWork(desk, writes, world), half, REENACTED[by.kind]);
    const found = changes.flatMap(({ id, calls }) =>
      calls.some((call) => made.unfounded.some((other) => sameCalls([call], [other]))) ? id : [],
    );
    if (found.some((id) => !unfounded.includes(id)))
      return rehearse({ desk, log, ignored }, { pack, by, earlier }, [...unfounded, ...found]);
    return {
      changes,
      recording,
      proof: { passed: true, items: made.task.items.length, trials: made.proof.trials.length },
    };
  } catch (error) {
    if (error instanceof SetAside)
      return { changes, recording, proof: { passed: false, reason: error.message } };
    throw error;
  }
}
