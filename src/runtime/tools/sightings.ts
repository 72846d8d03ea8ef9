import { perObject } from '../../model/collections.js';
import type { Task } from '../../model/task.js';
import type { Desk } from '../tool.js';

const sighted = perObject((_: Task) => ({ line: new Set<string>(), file: new Set<string>() }));

/**
 * Whether the view shows a row or a document. A task's view never changes, and its episodes name the same few
 * ids again and again, so those that were found are not looked up twice.
 */
export function isInSight(kind: 'line' | 'file', id: string, { task, view }: Desk): boolean {
  const found = sighted(task)[kind];
  if (found.has(id)) return true;
  if (!view[kind](id)) return false;
  found.add(id);
  return true;
}
