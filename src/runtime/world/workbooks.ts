import { Workbook } from '../../../verifiers/formulas/workbook.js';
import type { ViewSpec } from '../../model/task.js';
import { rowsIn } from '../../model/world.js';
import type { View } from './view.js';

// Episodes of one task share their workbook, since reading a large one costs more than all else in an episode.
const WORKBOOKS_KEPT = 8;
const recent: { spec: ViewSpec; document: string; workbook: Workbook }[] = [];

/** A document's sheets as a view shows them. */
export function readWorkbook(view: View, document: string): Workbook | undefined {
  const names = view.file(document)?.tables.map(({ name }) => name) ?? [];
  if (names.length === 0) return undefined;
  return new Workbook(names, rowsIn(view.segmentsOf(document)));
}

/** The same, kept for a while. `spec` is what the view was made from. */
export function sharedWorkbook(view: View, spec: ViewSpec, document: string): Workbook | undefined {
  const kept = recent.find((other) => other.spec === spec && other.document === document);
  if (kept) return kept.workbook;
  const workbook = readWorkbook(view, document);
  if (workbook) recent.push({ spec, document, workbook });
  if (recent.length > WORKBOOKS_KEPT) recent.shift();
  return workbook;
}
