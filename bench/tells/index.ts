import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../src/model/collections.js';
import { InputError } from '../../src/model/errors.js';
import { openWorld } from '../../src/pack/world/open.js';
import { deliverableFiles } from '../../src/runtime/desk/layout.js';
import { HALF_FILES, type KeyedTask, readKeyedTasks } from '../../src/runtime/half-files.js';
import { View } from '../../src/runtime/world/view.js';
import type { World } from '../../src/runtime/world/world.js';
import { Dice } from '../../src/tasks/generate/dice.js';
import { factRowsOf } from '../../src/tasks/jobs/facts.js';
import { type Example, separation } from './classifier.js';
import { Surface } from './surface.js';

const NEIGHBOURHOOD = 40;
const CONTROLS = {
  itself: 'against the same rows untouched',
  neighbour: 'against untouched rows of their kind nearby',
};
type Pair = { control: keyof typeof CONTROLS; place: string; examples: Example[] };

/** `npm run bench -- tells PACK...`: whether the surface of an audit's book shows where its faults are. */
export function run(packs: string[]): void {
  if (packs.length === 0) throw new InputError('Name one or more packs: npm run bench -- tells PACK...');
  console.log(
    'AUC of a classifier that sees only ids, order, formats, digits, saved results and file marks. Chance is 0.50.',
  );
  const all = packs.flatMap((pack) => {
    const halves = ['train', 'heldout'].map((split) => join(pack, split)).filter((half) => existsSync(half));
    const pairs = halves.flatMap((half) => {
      const world = openWorld(join(half, HALF_FILES.world));
      const own = readKeyedTasks(half).flatMap((keyed) =>
        keyed.task.maker === 'audit' ? pairsIn(keyed, world) : [],
      );
      world.close();
      return own;
    });
    if (packs.length > 1) report(pack, pairs);
    return pairs;
  });
  if (!report('All', all)) process.exitCode = 1;
}

function report(name: string, all: readonly Pair[]): boolean {
  // Audits of one book plant in the same places, and the margin holds only if each counts once.
  const pairs = [...new Map(all.map((pair) => [pair.place, pair])).values()];
  console.log(pairs.length > 0 ? name : `${name}: no audits`);
  const verdicts = [...groupBy(pairs, ({ control }) => control)].map(([control, own]) => {
    const { auc, margin } = separation(own.flatMap(({ examples }) => examples));
    const isMet = auc - margin <= 0.5;
    console.log(
      `  ${own.length} faults ${CONTROLS[control]}: ${auc.toFixed(2)} ± ${margin.toFixed(2)} (${isMet ? 'met' : 'MISSED'})`,
    );
    return isMet;
  });
  return verdicts.length > 0 && verdicts.every(Boolean);
}

/** One row or cell of each fault, with its controls. For a dropped entry it is the row after the gap. */
function pairsIn({ task, key }: KeyedTask, world: World): Pair[] {
  const dice = new Dice(task.id);
  const [planted = [], untouched = []] = [task.view, { ...task.view, edits: [] }].map((spec) =>
    deliverableFiles(new View(world, spec), task).map((file) => new Surface(world, file)),
  );
  const rows = factRowsOf(key);
  const faulty = new Set(rows.map(({ row }) => row));
  const removed = new Set(task.view.edits?.flatMap(({ op, id }) => (op === 'remove' ? id : [])));
  return rows
    .filter(({ id, fault }) => id === fault?.id)
    .flatMap(({ document, row, entry, facts }) => {
      const [desk, whole] = [planted, untouched].map((books) =>
        books.find(({ file }) => file.document.id === document),
      );
      if (!desk || !whole) return [];
      const gap = whole.segments.findIndex(({ id }) => id === entry);
      const id = row ?? whole.segments.find((segment, at) => at > gap && !removed.has(segment.id))?.id ?? '';
      const column = facts[0]?.formula ? facts[0].column : undefined;
      const [at = -1, was = -1] = [desk, whole].map(({ segments }) =>
        segments.findIndex((segment) => segment.id === id),
      );
      const near = [...desk.segments.keys()].filter(
        (other) =>
          Math.abs(other - at) <= NEIGHBOURHOOD &&
          !faulty.has(desk.segments[other]?.id) &&
          other !== at &&
          desk.outline(other, column) === desk.outline(at, column),
      );
      const neighbour = dice.pick(near);
      // A stretch of the book is one group, since audits of one book plant in the same rows.
      const group = `${document} ${Math.floor(at / NEIGHBOURHOOD)}`;
      const pair = (control: Pair['control'], features: string[]): Pair => ({
        control,
        place: `${control} ${was < 0 ? `${document} ${at}` : id} ${column}`,
        examples: [
          { features: desk.features(at, column), isPlanted: true, group },
          { features, isPlanted: false, group },
        ],
      });
      return [
        ...(at < 0 || was < 0 ? [] : [pair('itself', whole.features(was, column))]),
        ...(at < 0 || neighbour === undefined ? [] : [pair('neighbour', desk.features(neighbour, column))]),
      ];
    });
}
