import type { Rule } from '../../../model/checks.js';
import type { Call, QueueItem, Task, ViewSpec } from '../../../model/task.js';
import { SHARED_TOOLS } from '../../../runtime/tools/index.js';
import type { WorkItem } from '../../../tasks/family.js';

const MOST_STEPS = 200;

/** What someone did, in pseudonymised form, before it has checks. */
export interface Work {
  brief: string;
  view: Omit<ViewSpec, 'inbox'>;
  /** Beyond the shared ones. */
  tools: string[];
  /** Where there is a workbook, the first names it. */
  pieces: Piece[];
}

export interface Piece extends QueueItem, Pick<WorkItem, 'subjects' | 'mistakes' | 'alternatives'> {
  calls: Call[];
  /** Changes to a workbook that were made too, and neither count nor hurt. */
  tolerated?: Call[];
  /** Drawn from the calls' effects where it is left out. */
  rules?: Rule[];
}

/** Why a re-enactment makes no task. The lab's report counts these, so the words never quote anything. */
export class SetAside extends Error {}

/** The proof takes no longer a solution. Saying so early spares grading thousands of changes. */
export function assertShort(steps: number): void {
  if (steps > MOST_STEPS)
    throw new SetAside(`it takes more than ${MOST_STEPS} steps. Split it into smaller jobs`);
}

/** A task to work at, with no key. */
export function openTask({ brief, view, tools, pieces }: Work): Task {
  return {
    id: 'open_desk',
    family: 'reenacted',
    origin: 'observed',
    difficulty: 'easy',
    short: true,
    brief,
    tools: [...SHARED_TOOLS.map(({ name }) => name), ...tools],
    subjects: [],
    cases: [],
    items: pieces.map(({ id, facts }) => ({ id, facts })),
    view: { ...view, inbox: [] },
    flagReasons: { ...HOLD, cannot_determine: 'The records do not settle it.' },
  };
}

export const HOLD = { hold: 'It must not go ahead as it stands.' };
