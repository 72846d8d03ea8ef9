import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../../../model/collections.js';
import { sha256 } from '../../../../model/ids.js';
import type { Split } from '../../../../model/linkage.js';
import type { QueueItem, Task } from '../../../../model/task.js';
import { type Manifest, readManifest } from '../../../../pack/manifest.js';
import { REPORT_FILES } from '../../../../pack/report/index.js';
import { type Report, reportSchema } from '../../../../pack/report/schema.js';
import { readEvidence } from '../../../../pack/world/evidence-reader.js';
import { openWorld } from '../../../../pack/world/open.js';
import { EXTENSION_FILE, EXTENSION_META, loadExtension } from '../../../../runtime/extension/index.js';
import { HALF_FILES, readKeyedTasks } from '../../../../runtime/half-files.js';
import type { World } from '../../../../runtime/world/world.js';
import { Evidence } from '../../../../tasks/evidence.js';
import type { Half } from '../../../../tasks/sides.js';
import { SignoffStore } from '../../../../workspace/signoff.js';
import type { Playable } from '../../../signoff/attempts.js';
import { notFound } from '../../server/requests.js';
import type { Workbench } from '../../server/workbench.js';

export interface DeskTask extends Playable {
  split: Split;
  /** It is proven, and waits outside the pack for its family's signature. */
  held: boolean;
}

/** A job has no queue, so the files that it hands in stand for its items. */
export function itemsOf({ items, handIn }: Task): QueueItem[] {
  return handIn?.map(({ path, document }) => ({ id: path, facts: { document } })) ?? items;
}

/** The latest pack, with the tasks that it holds back. */
export class OpenPack {
  readonly manifest: Manifest;
  readonly report: Report;
  readonly worlds: ReadonlyMap<Split, World>;
  readonly families: ReadonlyMap<string, DeskTask[]>;
  readonly tasks: ReadonlyMap<string, DeskTask>;
  readonly #directory: string;
  readonly #evidence = new Map<Split, Evidence>();

  constructor({ output, manifest: built }: Workbench) {
    this.#directory = output.pack;
    this.manifest = readManifest(output.pack);
    this.report = reportSchema.parse(JSON.parse(readFileSync(join(output.pack, REPORT_FILES.json), 'utf8')));
    const { splits, digest } = this.manifest;
    this.worlds = new Map(
      splits.map((split) => [split, openWorld(join(output.pack, split, HALF_FILES.world))]),
    );
    for (const [split, world] of this.worlds) {
      const code = world.meta(EXTENSION_META);
      // Code that the operator's own build bundled needs no vouching. That of any other pack put here still does.
      if (code && sha256(code) === built.files[`${split}/${EXTENSION_FILE}`]) loadExtension(code);
    }
    const held = new SignoffStore(output.private).held.all().filter(({ pack }) => pack === digest);
    const all = [...this.worlds].flatMap(([split, world]): DeskTask[] => [
      ...readKeyedTasks(join(output.pack, split)).map((keyed) => ({ ...keyed, split, world, held: false })),
      ...held
        .filter((one) => one.split === split)
        .map(({ task, key }) => ({ task, key, split, world, held: true })),
    ]);
    this.tasks = new Map(all.map((one) => [one.task.id, one]));
    this.families = groupBy(all, ({ task }) => task.family);
  }

  task(id: string): DeskTask {
    const found = this.tasks.get(id);
    if (!found) throw notFound('The latest batch has no such task. It may have been rejected or dealt anew.');
    return found;
  }

  titleOf(family: string): string {
    const yields = this.report.halves.flatMap(({ families }) => families);
    return yields.find((one) => one.family === family)?.title ?? family;
  }

  half(split: Split, world: World): Half {
    const evidence =
      this.#evidence.get(split) ??
      new Evidence(readEvidence(join(this.#directory, split, HALF_FILES.evidence)));
    this.#evidence.set(split, evidence);
    return { split, cut: this.report.split.cut, world, evidence };
  }
}

const opened = new WeakMap<Workbench, { pack?: OpenPack }>();

/** Opened when it is first needed, and again after each rebuild. */
export function packOf(workbench: Workbench): OpenPack {
  const slot = opened.get(workbench) ?? {};
  if (!opened.has(workbench)) {
    const close = (): void => {
      for (const world of slot.pack?.worlds.values() ?? []) world.close();
      slot.pack = undefined;
    };
    opened.set(workbench, slot);
    workbench.onRebuild(close);
    workbench.onClose(close);
  }
  slot.pack ??= new OpenPack(workbench);
  return slot.pack;
}
