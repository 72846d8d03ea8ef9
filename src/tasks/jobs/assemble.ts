import { extended, unique } from '../../model/collections.js';
import { addDays } from '../../model/dates.js';
import { type FactRow, FLAG_MARK } from '../../model/job.js';
import type { Call } from '../../model/task.js';
import { NEXT_PERIOD } from '../../runtime/chain.js';
import type { KeyedTask } from '../../runtime/half-files.js';
import { EDIT_TOOLS } from '../../runtime/tools/edit.js';
import { View } from '../../runtime/world/view.js';
import type { World } from '../../runtime/world/world.js';
import { taskId } from '../assemble.js';
import { SHORTEST_FULL_QUEUE } from '../queues.js';
import { callsFor } from './calls.js';
import { scoredIn } from './facts.js';
import type { JobDraft } from './maker.js';

const TOOLS = [
  ...['list_documents', 'search', 'read_document', 'query_table', 'read_range', 'calculate'],
  ...EDIT_TOOLS.map(({ name }) => name),
  ...['undo', 'finish'],
];

// It is the same for every job, so that it does not tell which of them have something to flag.
const CLOSING =
  `Where neither records nor steady precedent settle a value, flag it rather than guess: write ${FLAG_MARK} in its place, ` +
  'in the file or through the tools. Leave all other records as they are.';

/** Without this, a book whose stated balances do not follow from its first rows would seem to need mending. */
function olderRowsNote({ view: { window }, deliverables }: JobDraft): string {
  const isCut = window?.from && deliverables.some(({ document }) => window.books?.includes(document));
  return isCut
    ? ` Entries from before ${window.from} are kept elsewhere. Stated balances include them, so add no opening entry.`
    : '';
}

/** A job's task and key, and its desk as it is in the end. It stands as `medium` until the proof has played the baselines. */
export function assembleJob(maker: string, draft: JobDraft, world: World): KeyedTask & { view: View } {
  const { deliverables, rows, closes } = draft;
  const id = taskId(maker, draft.name, draft.view.window);
  const spec = { ...draft.view, hide: unique(draft.view.hide).sort(), inbox: [] };
  const view = new View(world, spec);
  const played = (attempts: Record<string, FactRow[]>): Record<string, Call[]> =>
    Object.fromEntries(
      Object.entries(attempts).map(([name, own]) => [name, callsFor(own, deliverables, view)]),
    );
  const isInjected = rows.some(({ facts }) => facts.some(({ state }) => state === 'unknowable'));
  return {
    view,
    task: {
      id,
      family: maker,
      maker,
      kind: draft.kind,
      origin: isInjected ? 'injected' : draft.origin,
      difficulty: 'medium',
      short: scoredIn(rows).length < SHORTEST_FULL_QUEUE,
      brief: `${draft.brief}${olderRowsNote(draft)}\n\n${CLOSING}`,
      deliverables: deliverables.map(({ path }) => path),
      handIn: deliverables,
      tools: [...TOOLS, ...(spec.pictures ? ['view_page'] : []), ...(closes ? [NEXT_PERIOD.tool] : [])],
      subjects: unique(draft.subjects),
      cases: unique(draft.cases),
      items: [],
      closes,
      view: closes?.[0] ? { ...spec, before: addDays(closes[0], 1) } : spec,
      flagReasons: {},
      settings: draft.settings,
    },
    key: {
      id,
      checks: [
        ...rows.map((row) => extended(row, { type: 'row' as const })),
        { id: 'scope', type: 'scope', harmless: [], audit: draft.audit },
      ],
      solution: callsFor(rows, deliverables, view),
      proof: {
        heuristics: played(draft.baselines),
        lazy: played(draft.lazy),
        decoys: draft.decoys,
        evidence: [],
        concealed: unique(draft.concealed),
      },
    },
  };
}
