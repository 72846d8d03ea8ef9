import { Workbook } from '../../../verifiers/formulas/workbook.js';
import { perObject } from '../../model/collections.js';
import type { ViewSpec } from '../../model/task.js';
import type { View } from './view.js';
import type { World } from './world.js';

// Episodes of one task share their workbook, since reading a large one costs more than all else in an episode.
const WORKBOOKS_KEPT = 8;
/** By world, so that a family's workbooks are released when it is done. */
const recentIn = perObject((_: World): { spec: ViewSpec; document: string; workbook: Workbook }[] => []);

/** A document's sheets as a view shows them. */
export function readWorkbook(view: View, document: string): Workbook | undefined {
  const names = view.file(document)?.tables.map(({ name }) => name) ?? [];
  if (names.length === 0) return undefined;
  return new Workbook(names, (table) => view.rowsOf(document, table));
}

/** The same, kept for a while. `world` and `spec` are what the view was made from. */
export function sharedWorkbook(
  world: World,
  spec: ViewSpec,
  document: string,
  view: View,
): Workbook | undefined {
  const recent = recentIn(world);
  const kept = recent.find((other) => other.spec === spec && other.document === document);
  if (kept) return kept.workbook;
  const workbook = readWorkbook(view, document);
  if (workbook) recent.push({ spec, document, workbook });
  if (recent.length > WORKBOOKS_KEPT) recent.shift();
  return workbook;
}
