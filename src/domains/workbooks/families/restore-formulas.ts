import { nodesOf } from '../../../../verifiers/formulas/syntax.js';
import { sizeOf } from '../../../model/areas.js';
import { groupBy, unique } from '../../../model/collections.js';
import type { Blank } from '../../../model/task.js';
import { View } from '../../../runtime/world/view.js';
import { readWorkbook } from '../../../runtime/world/workbooks.js';
import type { EvidenceDocument } from '../../../tasks/evidence.js';
import { factFamily, type MiningContext, type Queue } from '../../../tasks/items/index.js';
import { subjectOf, trainingHolds } from '../../../tasks/sides.js';
import type { FormulaBlock } from '../sources/formula-blocks.js';
import { type Candidate, candidateOf, labelOf, plainRefusal } from './restore-formulas/candidates.js';
import { itemOf } from './restore-formulas/item.js';
import { Model } from './restore-formulas/model.js';

const QUEUE = 6;
/** One large model must not be most of a pack, nor take most of the build. */
const MOST_ITEMS_PER_WORKBOOK = 48;
const MOST_TRIED_PER_WORKBOOK = 300;

/** Other workbooks that have a block's formula in the same column, whatever its rows. */
type Relatives = (block: FormulaBlock, document: string) => EvidenceDocument[];

export const restoreFormulas = factFamily({
  id: 'restore-formulas',
  title: 'Restore the formulas',
  divides: 'file',
  needs: 'workbooks with labelled formulas whose saved values can be worked out again',
  *queues(context) {
    const view = new View(context.world, { hide: [], show: [], inbox: [] });
    const { holders, relatives, trained } = indexFormulas(context);
    const asked = new Set<string>();
    for (const document of holders) {
      const subject = subjectOf(document, context.evidence);
      if (!subject.case) context.drop('each row of its book belongs to a case that spans the held-out cut');
      const workbook = context.mayAsk(subject) ? readWorkbook(view, document.id) : undefined;
      if (!workbook) continue;
      const model = new Model(document.id, workbook);
      const isTrainedOn = (block: FormulaBlock): boolean =>
        context.evidence.sideOf(subject) === 'heldout' &&
        trained.has(`${workbook.sheets[block.area.table]}\n${shapeOf(block.area.left, block.formula)}`);
      for (const queue of queuesOf(candidatesIn(model, asked, isTrainedOn, context), model))
        yield damaged(queue, model, document, subject.case, relatives, context);
    }
  },
});

/** Equal for a formula in each version of a workbook, however rows have moved. */
function shapeOf(column: number, formula: string): string {
  return `${column} ${formula.replace(/[\d$]+/g, '')}`;
}

function indexFormulas({ world, evidence }: MiningContext): {
  holders: EvidenceDocument[];
  relatives: Relatives;
  /** By sheet name and shape, the formulas that the training half shows. */
  trained: Set<string>;
} {
  const trained = new Set<string>();
  const uses = evidence.documents.flatMap((document) => {
    if (!/^(xls[xmb]?|ods)$/.test(document.format)) return [];
    const [sheets, isTrained] = [world.file(document.id)?.tables, trainingHolds(document, evidence)];
    const shapes = new Set<string>();
    for (const { id, row } of world.segmentsWithFormulas(document.id))
      for (const { column, formula } of row?.cells ?? []) {
        if (!row || !formula) continue;
        const shape = shapeOf(column, formula);
        shapes.add(shape);
        if (isTrained(id)) trained.add(`${sheets?.[row.table]?.name}\n${shape}`);
      }
    return [...shapes].map((shape) => ({ shape, document }));
  });
  const byShape = groupBy(uses, ({ shape }) => shape);
  return {
    trained,
    holders: unique(uses.map(({ document }) => document)),
    relatives: ({ area, formula }, own) =>
      (byShape.get(shapeOf(area.left, formula)) ?? []).flatMap(({ document }) =>
        document.id === own ? [] : [document],
      ),
  };
}

function candidatesIn(
  model: Model,
  asked: Set<string>,
  isTrainedOn: (block: FormulaBlock) => boolean,
  context: MiningContext,
): Candidate[] {
  const found: Candidate[] = [];
  const patterns = new Set<string>();
  const ruleOf = (block: FormulaBlock): string =>
    `${shapeOf(block.area.left, block.formula)} ${labelOf(block, model)}`;
  let tried = 0;
  for (const block of model.blocks.all.toSorted((a, b) => sizeOf(b.area) - sizeOf(a.area))) {
    const isFull = found.length >= MOST_ITEMS_PER_WORKBOOK || tried >= MOST_TRIED_PER_WORKBOOK;
    const refusal =
      plainRefusal(block, model) ??
      (patterns.has(block.pattern) || asked.has(ruleOf(block))
        ? 'the same formula is asked for elsewhere'
        : undefined) ??
      (isFull ? 'its workbook has given enough items' : undefined) ??
      (isTrainedOn(block) ? 'a workbook of the training half has the same formula' : undefined);
    if (refusal) {
      context.drop(refusal);
      continue;
    }
    tried++;
    const candidate = candidateOf(block, model, context);
    if (!candidate) continue;
    found.push(candidate);
    patterns.add(block.pattern);
  }
  for (const { block } of found) asked.add(ruleOf(block));
  return found;
}

/** Longer formulas go together. An item may rest on another of its queue, but not on cells that stay empty. */
function queuesOf(candidates: readonly Candidate[], { blocks }: Model): Candidate[][] {
  const cutOff = new Map(
    candidates.map((candidate) => {
      const unworkable = [...candidate.dependants].filter(({ tree }) => !tree);
      return [candidate, new Set([...candidate.orphans, ...blocks.dependantsOf(unworkable)])];
    }),
  );
  const spoils = (a: Candidate, b: Candidate): boolean => cutOff.get(a)?.has(b.block) === true;
  const size = Math.ceil(candidates.length / Math.max(1, Math.round(candidates.length / QUEUE)));
  const queues: Candidate[][] = [];
  for (const candidate of candidates.toSorted((a, b) => nodesOf(b.tree).length - nodesOf(a.tree).length)) {
    const fits = (queue: Candidate[]): boolean =>
      queue.length < size && !queue.some((other) => spoils(candidate, other) || spoils(other, candidate));
    const queue = queues.find(fits);
    if (queue) queue.push(candidate);
    else queues.push([candidate]);
  }
  return queues;
}

function damaged(
  queue: readonly Candidate[],
  model: Model,
  document: EvidenceDocument,
  itsCase: string | undefined,
  relatives: Relatives,
  { evidence, world }: MiningContext,
): Queue {
  // A book lies in both halves, so an item is about its own rows.
  const firstRowOf = ({ area }: FormulaBlock): string[] =>
    world
      .segmentsOf(document.id)
      .filter(({ row }) => row?.table === area.table && row.index === area.top)
      .map(({ id }) => id);
  const lost = new Set(queue.flatMap(({ block, twins }) => [block, ...twins]));
  const stale = unique(queue.flatMap(({ dependants, orphans }) => [...dependants, ...orphans]));
  const blank: Blank[] = [
    ...[...lost].map(({ area }) => ({ document: document.id, ...area })),
    ...stale
      .filter((block) => !lost.has(block))
      .map(({ area }): Blank => ({ document: document.id, ...area, keepFormulas: true })),
  ];
  const concealed = unique([
    ...evidence.copiesOf(document.id).filter((id) => id !== document.id),
    ...queue.flatMap(({ block }) => relatives(block, document.id).map(({ id }) => id)),
  ]);
  return {
    origin: 'observed',
    items: queue.map((candidate) => ({
      ...itemOf(candidate, queue, model),
      ...(!document.case && { subjects: firstRowOf(candidate.block) }),
      case: itsCase,
      concealed,
    })),
    view: { hide: concealed, show: [], blank },
    tools: ['set_formula', 'fill', 'recalculate'],
    bystander: document.id,
    brief: ({ counted }) =>
      `A bad paste wiped formulas out of a workbook that we rely on. I need ${counted('block of cells', 'blocks of cells')} working again.\n\n` +
      'Each block held one formula, copied through it, and the queue gives a few of the values that it last showed. It ' +
      'must stay right when its inputs change. Add no rounding or condition that those values do not show, and leave ' +
      'any gaps that are not in the queue as they are.',
  };
}
