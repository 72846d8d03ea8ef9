import type { Task } from '../../model/task.js';
import type { Desk } from '../tool.js';

const sighted = new WeakMap<Task, Set<string>>();

/**
 * Whether the view shows a row or a document. A task's view never changes, and its episodes name the same few
 * ids again and again, so those that were found are not looked up twice.
 */
export function isInSight(kind: 'line' | 'file', id: string, { task, view }: Desk): boolean {
  const found = sighted.get(task) ?? new Set();
  sighted.set(task, found);
  const name = `${kind} ${id}`;
  if (!found.has(name) && view[kind](id)) found.add(name);
  return found.has(name);
}
