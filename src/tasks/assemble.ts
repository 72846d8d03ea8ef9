import type { Check } from '../model/checks.js';
import { compareText, groupBy, unique } from '../model/collections.js';
import { derivedId } from '../model/ids.js';
import type { Call, Key, Knobs, Task, TimeWindow, ViewSpec } from '../model/task.js';
import type { KeyedTask } from '../runtime/half-files.js';
import { FLAGS } from '../runtime/tools/flag.js';
import { SHARED_TOOLS } from '../runtime/tools/index.js';
import type { Wording, WorkItem, Worklist } from './family.js';
import { SHORTEST_FULL_QUEUE } from './queues.js';
import { seeded } from './seeded.js';

/** A key lists at most this many options for the proof's guessers. */
const MOST_OPTIONS = 40;

/** The same work on a desk that shows only a window's documents. */
export function inWindow<Work extends { view: Pick<ViewSpec, 'window'> }>(
  work: Work,
  window?: TimeWindow,
): Work {
  return window ? { ...work, view: { ...work.view, window } } : work;
}

/** Two windows may each have a task of one name, such as a book's month. */
export function taskId(family: string, name: readonly string[], window?: TimeWindow): string {
  return derivedId('task', family, ...name, ...(window?.until ? [window.until] : []));
}

/** A queue's task and key. Its difficulty stands at `easy` until the proof has measured the heuristics. */
export function assemble(
  family: string,
  worklist: Worklist,
  queue: readonly WorkItem[],
  open: readonly WorkItem[] = [],
): KeyedTask {
  const id = taskId(
    family,
    queue.map((item) => item.id),
    worklist.view.window,
  );
  // Ids are opaque, so their order does not tell the open items from the others.
  const all = open.length > 0 ? [...queue, ...open].sort((a, b) => compareText(a.id, b.id)) : queue;
  const inbox = all.filter((item) => item.inInbox).map((item) => item.id);
  const task: Task = {
    id,
    family,
    origin: worklist.origin,
    difficulty: 'easy',
    short: queue.length < SHORTEST_FULL_QUEUE,
    brief: `${worklist.brief(wording(id, all.length))}\n\n${CLOSING}`,
    tools: [...SHARED_TOOLS.map((tool) => tool.name), ...worklist.tools],
    subjects: unique(all.flatMap((item) => item.subjects)),
    cases: unique(all.flatMap((item) => item.case ?? [])),
    items: all.map(({ id: item, facts, currency }) => ({ id: item, facts, currency })),
    view: {
      ...worklist.view,
      hide: unique(worklist.view.hide)
        .filter((hidden) => !inbox.includes(hidden))
        .sort(),
      inbox,
    },
    flagReasons: { ...worklist.flagReasons, cannot_determine: 'The records do not settle it.' },
    form: worklist.form,
    applications: worklist.applications,
    knobs: knobsOf(worklist, queue),
  };
  const colleague = queue.flatMap((item) => (item.colleague ? [{ item: item.id, ...item.colleague }] : []));
  const checks: Check[] = [
    ...queue.map(
      ({ id: item, exception, rules }): Check => ({ id: item, type: 'item', item, exception, rules }),
    ),
    {
      id: 'scope',
      type: 'scope',
      harmless: [FLAGS],
      ...(open.length > 0 && { open: open.map((item) => item.id).sort() }),
    },
  ];
  return {
    task,
    key: {
      id,
      checks,
      solution: queue.flatMap((item) => item.solution),
      colleague: colleague.length > 0 ? colleague : undefined,
      proof: aids(worklist, queue),
    },
  };
}

const CLOSING = 'list_items shows the queue. Change nothing outside it, and call finish when you are done.';

function knobsOf(worklist: Worklist, queue: readonly WorkItem[]): Knobs | undefined {
  const shared = Object.entries(queue[0]?.knobs ?? {}).filter(([name, value]) =>
    queue.every((item) => item.knobs?.[name] === value),
  );
  return worklist.knobs || shared.length > 0
    ? { ...worklist.knobs, ...Object.fromEntries(shared) }
    : undefined;
}

function wording(id: string, count: number): Wording {
  const random = seeded(id);
  return {
    counted: (singular, plural = `${singular}s`) => (count === 1 ? `one ${singular}` : `${count} ${plural}`),
    oneOf: (...options) => options[random(options.length)] ?? options[0],
  };
}

function aids({ choice, bystander, walk }: Worklist, queue: readonly WorkItem[]): Key['proof'] {
  const names = unique(queue.flatMap((item) => Object.keys(item.heuristics)));
  const attempt = (name: string): Call[] => queue.flatMap((item) => item.heuristics[name] ?? []);
  const variants = (kind: 'mistakes' | 'alternatives'): Key['proof']['mistakes'] =>
    queue.flatMap((item) =>
      Object.entries(item[kind] ?? {}).map(([name, calls]) => ({ name, item: item.id, calls })),
    );
  const answers = queue.flatMap((item) =>
    item.solution.map((call) => call.arguments[choice?.argument ?? '']),
  );
  // Guessers get a short list that holds every right answer, so their scores are upper bounds.
  const options = new Set(answers.filter((answer) => typeof answer === 'string'));
  for (const option of choice?.options ?? []) if (options.add(option).size >= MOST_OPTIONS) break;
  const facts = queue.flatMap(({ id, derived = [] }) => derived.map((fact) => ({ item: id, ...fact })));
  return {
    facts: facts.length > 0 ? facts : undefined,
    choice: choice && {
      argument: choice.argument,
      options: [...options].slice(0, MOST_OPTIONS).sort(),
      labels: queue.some((item) => item.label !== undefined),
    },
    heuristics: Object.fromEntries(names.map((name) => [name, attempt(name)])),
    evidence: [
      ...groupBy(
        queue.flatMap((item) => item.evidence),
        ({ source }) => source,
      ),
    ].map(([source, same]) => ({
      source,
      quotes: unique(same.flatMap(({ quotes }) => quotes)),
    })),
    mistakes: variants('mistakes'),
    alternatives: variants('alternatives'),
    concealed: unique(queue.flatMap((item) => item.concealed)),
    bystander,
    walk,
  };
}
