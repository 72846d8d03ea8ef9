import { join } from 'node:path';
import { World } from '../../../src/runtime/world/world.js';
import { applyCash } from './apply-cash.js';
import { bookEntry } from './book-entry.js';
import { truthContext } from './context.js';
import { fileDocuments } from './file-documents.js';
import { keepRegister } from './keep-register.js';

/** By family: whether an item's check is what the generator knows really happened. */
const AGREES = {
  'apply-cash': applyCash,
  'book-entry': bookEntry,
  'keep-register': keepRegister,
  'file-documents': fileDocuments,
};

export function keyFaults(half, keyed, truth, key) {
  const world = new World(join(half, 'world.sqlite'));
  const context = truthContext(world, truth, key);
  const faults = keyed.flatMap(({ task, key: { checks } }) =>
    checks
      .filter((check) => check.type === 'item' && !AGREES[task.family]?.(check, task, context))
      .map((check) => ({ family: task.family, task: task.id, ...check })),
  );
  world.close();
  return faults;
}
