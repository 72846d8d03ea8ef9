import { kindOf, TOOLS } from '../../../domains/tools.js';
import type { Entry } from '../../../model/checks.js';
import { unique } from '../../../model/collections.js';
import type { Call, Origin, Task } from '../../../model/task.js';
import type { KeyedTask } from '../../../runtime/half-files.js';
import { ToolError } from '../../../runtime/tool-error.js';
import { View } from '../../../runtime/world/view.js';
import { WriteLog } from '../../../runtime/write-log.js';
import { assemble } from '../../../tasks/assemble.js';
import { sourcesOf } from '../../../tasks/derive/sources.js';
import type { WorkItem, Worklist } from '../../../tasks/family.js';
import { BRIEF } from '../../../tasks/items/places.js';
import { forItem, isRoutine, rewriteValues } from '../../../tasks/proof/calls.js';
import { type Proof, prove } from '../../../tasks/proof/index.js';
import { caseOf, type Half, sideProblem } from '../../../tasks/sides.js';
import { foldText } from '../../../text/folding.js';
import { type Desk, derive } from './derived.js';
import { rulesOf } from './rules.js';
import { assertShort, HOLD, openTask, type Piece, SetAside, type Work } from './work.js';

/** What the proof's failures mean for someone who has just done the work, by the start of the test's name. */
const FAILURES: readonly [test: string, meaning: string][] = [
  [
    'guesser',
    'one answer fits most of its items, so an agent would score without reading. Mix in items that need other answers',
  ],
  ['lazy: flags everything', 'holding everything back would score. Add items that need real work'],
  [
    'lazy',
    'it would score without any value being right. Add work that needs an amount, an account or a name',
  ],
  ['solution', 'the recorded steps do not replay to full marks'],
  ['mutant', 'a wrong answer would pass its checks'],
  ['equivalent', 'another way to write the same answer would be marked wrong'],
];

const UNFOUNDED =
  'its answers do not follow from the desk and the brief. Put the missing figures, names or rule in the brief';

export interface Reenacted extends KeyedTask {
  worklist: Worklist;
  proof: Proof;
  /** The writes that are not graded, since their values do not follow from the desk. */
  unfounded: Call[];
}

/** Draws the checks from what was done, and puts the task to the usual proof. Throws `SetAside`. */
export function reenact(work: Work, half: Half, family: { id: string; origin: Origin }): Reenacted {
  if (work.pieces.length === 0) throw new SetAside('it has no change that can be graded');
  assertShort(work.pieces.flatMap(({ calls }) => calls).length);
  const problem = work.pieces
    .flatMap(({ subjects }) => subjects.map((subject) => sideProblem(subject, half)))
    .find(Boolean);
  if (problem) throw new SetAside(problem);

  const open = openTask(work);
  const view = new View(half.world, open.view);
  const queued = new Set(work.pieces.map(({ id }) => id));
  const base = sourcesOf(view, half.evidence);
  const sources = { ...base, text: (id: string) => (id === BRIEF ? work.brief : base.text(id)) };
  const pieces = work.pieces.map((piece) => withDerived(piece, { view, sources, brief: work.brief, queued }));
  const unfounded = pieces.flatMap((piece) => piece.unfounded);
  const items = pieces.map((piece) => itemOf(piece, work, { open, view, half }));
  const graded = items.filter(({ derived }) => derived);
  // As in any queue, at most a third of the items may be open.
  if (graded.length * 3 < items.length * 2) throw new SetAside(UNFOUNDED);
  const worklist: Worklist = {
    origin: family.origin,
    items: graded,
    open: items.filter(({ derived }) => !derived),
    whole: true,
    // Only two general shortcuts are tried, which is too few to call anything hard.
    hardest: 'medium',
    view: work.view,
    tools: work.tools,
    flagReasons: HOLD,
    bystander: view.filesUnder('').find(({ id }) => !queued.has(id))?.id,
    brief: () => work.brief,
  };
  const { task, key } = assemble(family.id, worklist, worklist.items, worklist.open);
  const proof = prove(half.world, task, key, half.evidence);
  const { failure } = proof;
  if (!failure) return { worklist, task, key, proof, unfounded };
  const meaning = FAILURES.find(([test]) => failure.startsWith(test))?.[1];
  throw new SetAside(`it failed the proof (${failure})${meaning ? `: ${meaning}` : ''}`);
}

type Founded = Piece & Pick<WorkItem, 'derived'> & Pick<Reenacted, 'unfounded'>;

/**
 * An item with a value that has no derivation is open, and such a cell of a workbook may hold anything. A new row is
 * known only by what it holds, so it cannot be left open.
 */
function withDerived(piece: Piece, desk: Desk): Founded {
  const found = piece.calls.map((call) => ({ call, facts: derive(call, piece, desk) }));
  const unfounded = found.flatMap(({ call, facts }) => (facts ? [] : call));
  const derived = found.flatMap(({ facts }) => facts ?? []);
  if (unfounded.length === 0) return { ...piece, derived, unfounded };
  if (!piece.facts.workbook) return { ...piece, unfounded };
  if (unfounded.length * 2 >= found.length || unfounded.some(({ tool }) => tool !== 'set_cell'))
    throw new SetAside(UNFOUNDED);
  const calls = piece.calls.filter((call) => !unfounded.includes(call));
  return { ...piece, calls, tolerated: [...(piece.tolerated ?? []), ...unfounded], derived, unfounded };
}

interface Setting {
  open: Task;
  view: View;
  half: Half;
}

function itemOf(piece: Founded, work: Work, setting: Setting): WorkItem {
  const { calls, tolerated = [], rules, unfounded: _, ...rest } = piece;
  const { view, half } = setting;
  const copiesOf = (id: string): string[] =>
    unique([id, ...half.evidence.copiesOf(id).filter((copy) => view.file(copy))]);
  const values = valuesIn(calls);
  const named = values.filter((value) => view.file(value) ?? view.line(value));
  const other = work.pieces.find(({ id }) => id !== piece.id);
  const brief = foldText(work.brief);
  const isDictated = values.every((value) => named.includes(value) || brief.includes(foldText(value)));
  return {
    ...rest,
    case: piece.subjects.map((subject) => caseOf(subject, half)).find(Boolean),
    rules: rules ?? rulesOf(effectsOf(calls, setting), effectsOf(tolerated, setting), copiesOf),
    exception: !calls.some(isRoutine) || (isTick(piece) && work.pieces.some(hasValues)) || undefined,
    solution: calls,
    alternatives: {
      ...piece.alternatives,
      ...(tolerated.length > 0 && { 'with changes that do not matter': [...calls, ...tolerated] }),
    },
    heuristics: {
      'copy what the brief says': isDictated ? calls : [],
      "repeat another item's answer": (other?.calls ?? []).map((call) => forItem(call, piece.id)),
    },
    evidence: unique([...piece.subjects, ...named]).map((source) => ({ source, quotes: [] })),
    concealed: [],
  };
}

const hasValues = ({ calls }: Piece): boolean => valuesIn(calls.filter(isRoutine)).length > 0;

/** Approving or ticking needs no value. Such items are marked apart, so that ticking everything earns nothing. */
const isTick = ({ calls }: Piece): boolean => valuesIn(calls).length === 0;

/** The answer's values, without the addresses that say where they go. */
function valuesIn(calls: readonly Call[]): string[] {
  const values: string[] = [];
  for (const call of calls)
    rewriteValues(call, kindOf, (value, { name }) => ['sheet', 'cell'].includes(name) || values.push(value));
  return values;
}

function effectsOf(calls: readonly Call[], { open, view }: Setting): Entry[] {
  const desk = { task: open, view, log: new WriteLog(), colleague: [], finish() {} };
  try {
    for (const call of calls) TOOLS.get(call.tool)?.call(call.arguments, desk);
  } catch (cause) {
    if (cause instanceof ToolError) throw new SetAside('the desk refuses one of its steps', { cause });
    throw cause;
  }
  return desk.log.entries();
}
