import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readManifest } from '../../src/pack/manifest.js';
import { RESULTS_FILE } from '../../src/workspace/results.js';
import { ReviewStore } from '../../src/workspace/review-store.js';
import { writeEstate } from './estate/index.js';
import type { Build, Measured } from './measure.js';
import { target } from './tables.js';

/** A nickname in lower case that is also a word, which a build leaves standing and a reviewer marks. */
const MISSED = 'lantern';
/** It stands on the ledger's rows, so to mark it changes what most families read. */
const IN_THE_BOOKS = 'panelling';

/** Builds cold, and then again after each of three changes. It gives the builds, and how they meet the target. */
export async function measureRebuilds(
  build: Build,
  directory: string,
  documents: number,
): Promise<{ runs: (Measured & { name: string })[]; targets: string[][] }> {
  const [folder, out] = [join(directory, 'estate'), join(directory, 'out')];
  const addMessages = (month: string, body: string): void => {
    mkdirSync(join(folder, 'Notes'), { recursive: true });
    for (const day of [11, 12, 13]) {
      const head = `From: yard@example.test\nTo: office@example.test\nDate: ${day} ${month} 2025 10:00 +0000`;
      writeFileSync(join(folder, 'Notes', `${month} ${day}.eml`), `${head}\nSubject: Keys\n\n${body}\n`);
    }
  };
  const mark = (text: string): void => {
    const store = new ReviewStore(join(out, 'private'));
    const reviewer = { kind: 'model', name: 'The benchmark', role: 'Reviewer' } as const;
    store.add(`name:${text}`, { kind: 'name', text, type: 'NAME', anyCase: true }, reviewer);
    store.close();
  };
  const changes: Record<string, () => void> = {
    cold: () => addMessages('Mar', `Please ask ${MISSED} to bring the keys back.`),
    'a name in three messages': () => mark(MISSED),
    'three new messages': () => addMessages('Dec', 'The keys are back on their hook.'),
    'a name in the books': () => mark(IN_THE_BOOKS),
  };

  await writeEstate(folder, documents);
  const runs = Object.entries(changes).map(([name, change]) => {
    console.error(name);
    change();
    const measured = build(folder, out, 2);
    return { name, ...measured, world: readManifest(join(out, 'pack')).files['heldout/world.sqlite'] };
  });
  if (new Set(runs.map(({ world }) => world)).size < runs.length)
    throw new Error('A change left the documents as they were.');
  rmSync(join(out, 'private', RESULTS_FILE));
  rmSync(join(out, 'pack'), { recursive: true });
  if (build(folder, out, 2).digest !== runs.at(-1)?.digest)
    throw new Error('The kept results gave another pack.');
  const cold = runs[0]?.cpu ?? 0;
  const targets = runs
    .slice(1)
    .map(({ name, cpu }) => target(`CPU after ${name}, over cold`, cpu / cold, 'at most', 0.2));
  return { runs, targets };
}
