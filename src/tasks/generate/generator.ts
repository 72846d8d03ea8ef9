import type { Task } from '../../model/task.js';
import { type Episode, startEpisode } from '../../runtime/episode.js';
import type { World } from '../../runtime/world/world.js';
import type { MiningContext, Worklist } from '../family.js';
import { read, sameValue } from '../proof/walk.js';
import { Dice } from './dice.js';
import { ToolGraph } from './graph.js';
import type { Guide } from './guide.js';
import { FEWEST_STEPS, type GeneratorOptions, type HintLevel, MOST_STEPS } from './options.js';
import { pathOf } from './paths.js';
import { readingsOf } from './readings.js';
import { type Register, registersOf } from './registers.js';
import { readSheets } from './sheets.js';
import { Shortcuts } from './shortcuts.js';
import { Walker } from './walker.js';
import { toolNamesOf, worklistOf } from './worklist.js';

const USUAL_TASKS = 50;
const CALLS_FOR_A_TASK = 400;
const USUAL_BRANCHING = 0.2;
const MOST_OF_A_PATH = 3;

/** What tells one generator from another. */
export interface Method {
  id: string;
  guide(graph: ToolGraph): Guide;
  /** The levels that are drawn from, unless the options fix one. */
  hints: readonly HintLevel[];
}

/** Walks the half's tool graph until it has the tasks or has spent the budget. */
export function* generate(method: Method, context: MiningContext): Iterable<Worklist> {
  const options = withLevels(context.generate?.[method.id] ?? {});
  const {
    seed = '',
    tasks = USUAL_TASKS,
    budget = tasks * CALLS_FOR_A_TASK,
    branching = USUAL_BRANCHING,
  } = options;
  const [fewest, most] = stepRange(options);
  const registers = registersOf(readSheets(context));
  if (registers.length === 0) return;
  const graph = new ToolGraph(registers);
  const guide = method.guide(graph);
  const dice = new Dice(`${method.id}/${seed}`);
  const walker = new Walker(graph, guide, dice, { budget, branching, weights: options.weights });
  const desk = openDesk(context.world, registers);
  const shortcuts = new Shortcuts(context.world, desk);
  const answers = new Set<string | number>();
  const paths = new Map<string, number>();

  while (answers.size < tasks && walker.calls < budget) {
    const last = walker.walk(fewest + dice.below(most - fewest + 1));
    if (!last || last.size < fewest) continue;
    const path = pathOf(last);
    const fault =
      (answers.has(last.value.key) ? 'another task has the same answer' : undefined) ??
      (paths.get(path) === MOST_OF_A_PATH ? 'enough tasks take the same path' : undefined) ??
      shortcuts.faultOf(last);
    if (fault) {
      context.drop(fault);
      continue;
    }
    // The second witness: the shipped tools, which share no arithmetic or filter with the walker.
    const agrees = readingsOf(last).every((reading) => sameValue(read(desk, reading), reading.gives));
    if (!context.witnessed(agrees, Boolean)) continue;
    answers.add(last.value.key);
    paths.set(path, (paths.get(path) ?? 0) + 1);
    guide.kept?.(last);
    const drawn = dice.pick(method.hints) ?? 0;
    yield worklistOf(last, options.hints ?? drawn, registers, shortcuts.heuristics(last));
  }
}

function withLevels(options: GeneratorOptions): GeneratorOptions {
  const { steps, hints } = options.settings ?? {};
  return {
    ...options,
    ...(typeof steps === 'number' && { steps: [steps, steps] }),
    ...((hints === 0 || hints === 1 || hints === 2) && { hints }),
  };
}

function stepRange({ steps = [FEWEST_STEPS, MOST_STEPS] }: GeneratorOptions): [number, number] {
  const within = (count: number): number =>
    Math.min(MOST_STEPS, Math.max(FEWEST_STEPS, Math.round(count) || 0));
  return [within(Math.min(...steps)), within(Math.max(...steps))];
}

/** An episode with the view that the tasks will have, and every application. */
function openDesk(world: World, registers: readonly Register[]): Episode {
  const applications = registers.map(({ application }) => application);
  const task: Task = {
    ...{ id: '', family: '', origin: 'derived', difficulty: 'easy', short: true, brief: '' },
    ...{ subjects: [], cases: [], items: [], flagReasons: {} },
    view: { hide: [], show: [], inbox: [] },
    tools: ['search', 'calculate', ...toolNamesOf(applications)],
    applications,
  };
  return startEpisode(world, task, { checks: [] });
}
