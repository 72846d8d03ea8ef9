import { evaluate, type Sources, segmentsRead } from '../../../verifiers/derivations/index.js';
import { meets } from '../../../verifiers/expectation.js';
import type { Entry, Expectation, Rule, Value } from '../../model/checks.js';
import { extended, groupBy, unique } from '../../model/collections.js';
import type { Call, Task } from '../../model/task.js';
import { toolsOf } from '../../runtime/episode.js';
import type { Tool } from '../../runtime/tool.js';
import { ToolError } from '../../runtime/tool-error.js';
import { View } from '../../runtime/world/view.js';
import { WriteLog } from '../../runtime/write-log.js';
import { assemble } from '../assemble.js';
import type { Family, MiningContext, WorkItem, Worklist } from '../family.js';
import { leadsTo, queueSources } from './desk.js';
import { Fact, type Item, type Queue, Reference } from './item.js';

/** A family that states facts. Its rules, solutions and evidence are worked out from them here. */
export function factFamily(
  family: Omit<Family, 'mine'> & { queues(context: MiningContext): Iterable<Queue> },
): Family {
  const { queues, ...described } = family;
  return {
    ...described,
    *mine(context) {
      for (const queue of queues(context)) if (queue.items.length > 0) yield worklistOf(queue, context);
    },
  };
}

interface Desk {
  task: Task;
  view: View;
  tools: readonly Tool[];
  sources: Sources;
}

const unanswered = ({ answer, because, baselines, doubt, tolerated, ...item }: Item): WorkItem =>
  extended(item, {
    rules: [],
    solution: [],
    heuristics: {},
    evidence: [],
    concealed: item.concealed ?? [],
  });

/** Evaluates each item's derivations on the desk, and grades those whose facts all follow. */
export function worklistOf(queue: Queue, context: MiningContext): Worklist {
  const { world, evidence } = context;
  const { task } = assemble('', { ...queue, items: [] }, queue.items.map(unanswered));
  const formulas = queue.items.flatMap(({ rules }) => rules ?? []);
  const view = new View(world, task.view);
  const desk = {
    task,
    view,
    tools: toolsOf(world, task),
    sources: queueSources(task, formulas, world, evidence),
  };
  const results = queue.items.map((item) => ({ item, graded: graded(item, desk, context) }));
  const items = results.flatMap(({ graded }) => graded ?? []);
  const refusal = queue.refusal?.(items);
  if (refusal) for (const _ of items.splice(0)) context.drop(refusal);

  const inQueue = new Set(queue.items.map(({ id }) => id));
  const bystander =
    queue.bystander ??
    items.flatMap((item) => item.evidence).find(({ source }) => !inQueue.has(source))?.source ??
    evidence.documents.find(({ id }) => !inQueue.has(id) && view.file(id))?.id;
  const open = results.flatMap(({ item, graded }) => (graded ? [] : unanswered(item)));
  return { ...queue, items, open, bystander };
}

function graded(item: Item, desk: Desk, context: MiningContext): WorkItem | undefined {
  const { answer = [], because = [], doubt } = item;
  if (doubt) return void context.drop(doubt);
  const parts = partsIn(answer);
  const written = parts.filter((part) => part instanceof Fact);
  const facts = [...written, ...because];
  const values = facts.map(({ derivation }) => derivation && evaluate(derivation, desk.sources));
  const isDerived = answer.length > 0 && facts.length > 0 && !values.includes(undefined);
  const agrees = (): boolean =>
    facts.every(({ value, accepts }, at) => leadsTo(values[at], value, accepts ? [accepts] : []));
  if (!context.witnessed(isDerived ? values : undefined, agrees)) return undefined;

  const callsOf = (writes: Call[]): Call[] => writes.map((one) => callOf(one, item.id, desk));
  const named = (attempts: Record<string, Call[]> = {}): Record<string, Call[]> =>
    Object.fromEntries(Object.entries(attempts).map(([name, writes]) => [name, callsOf(writes)]));
  const solution = callsOf(answer);
  const entries = entriesOf(solution, desk);
  if (!entries) return void context.drop('the tools refuse what people wrote');

  const derived = facts.flatMap(({ value, derivation }, at) =>
    derivation ? [{ value, derivation, ...(at >= written.length && { reason: true as const }) }] : [],
  );
  const read = derived.flatMap(({ derivation }) => segmentsRead(derivation, desk.sources));
  const mistakes = Object.entries(named(item.mistakes));
  return {
    derived,
    ...unanswered(item),
    ...(solution.some(({ tool }) => tool === 'flag') && { exception: true }),
    solution,
    rules: item.rules ?? rulesOf(entries, parts, item, desk),
    heuristics: named(item.baselines),
    // A slip that makes no difference to this item is no mistake in it.
    mistakes: Object.fromEntries(
      mistakes.filter(([, calls]) => JSON.stringify(calls) !== JSON.stringify(solution)),
    ),
    alternatives: named(item.alternatives),
    evidence: evidenceOf(item.inInbox ? [item.id, ...read] : read, desk),
  };
}

function partsIn(value: unknown): (Fact | Reference)[] {
  if (value instanceof Fact || value instanceof Reference) return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(partsIn) : [];
}

function plain(value: unknown): unknown {
  if (value instanceof Fact) return value.value;
  if (value instanceof Reference) return value.names[0];
  if (Array.isArray(value)) return value.map(plain);
  return typeof value === 'object' && value !== null ? plainFields(value) : value;
}

function plainFields(fields: object): Record<string, unknown> {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([name, value]) => [name, plain(value)]));
}

function callOf({ tool, arguments: values }: Call, item: string, { tools, task }: Desk): Call {
  const { properties } = tools.find(({ name }) => name === tool)?.describe(task).parameters ?? {};
  const argument = Object.hasOwn(properties ?? {}, 'item') ? 'item' : 'line';
  return { tool, arguments: { [argument]: item, ...plainFields(values) } };
}

/** What the calls leave behind. Nothing if a tool refuses one. */
function entriesOf(calls: readonly Call[], { task, view, tools }: Desk): Entry[] | undefined {
  const desk = { task, view, log: new WriteLog(), colleague: [], finish() {} };
  try {
    for (const call of calls) tools.find(({ name }) => name === call.tool)?.call(call.arguments, desk);
  } catch (thrown) {
    if (thrown instanceof ToolError) return undefined;
    throw thrown;
  }
  return desk.log.entries();
}

/** A rule for each book that the answer writes in. It takes every spelling that the facts and references allow. */
function rulesOf(
  entries: Entry[],
  parts: (Fact | Reference)[],
  { tolerated }: Item,
  { tools }: Desk,
): Rule[] {
  const accepted = parts.flatMap((part): Expectation[] => {
    if (part instanceof Reference) return [{ match: part.match, anyOf: [...part.names] }];
    return part.accepts ? [part.accepts] : [];
  });
  const expect = (value: Value = ''): Expectation =>
    accepted.find(({ anyOf }) => anyOf[0] === value) ??
    accepted.find((one) => meets(value, one)) ?? { match: 'exact', anyOf: [value] };
  return [...groupBy(entries, ({ book }) => book)].map(([book, own]): Rule => {
    const kind = tools.find(({ lists }) => lists?.[book])?.lists?.[book];
    const rows = own.map(({ fields }) =>
      Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, expect(value)])),
    );
    if (tolerated) return { type: 'changes', book, expected: rows, tolerated };
    if (typeof kind === 'object') {
      const expected = own.map(({ fields }) => ({
        key: expect(fields[kind.by]),
        amount: Number(fields.amount),
      }));
      return { type: 'sums', book, by: kind.by, expected };
    }
    const [only] = rows;
    return only && !kind ? { type: 'fields', book, expected: only } : { type: 'rows', book, expected: rows };
  });
}

/** The rows and documents that the derivations read. */
function evidenceOf(read: readonly string[], { view }: Desk): WorkItem['evidence'] {
  const sources = unique(read).flatMap((id) => {
    const segment = view.segmentAt({ id });
    if (segment) return segment.line ? id : segment.document;
    return view.file(id) ? id : [];
  });
  return unique(sources).map((source) => ({ source, quotes: [] }));
}
