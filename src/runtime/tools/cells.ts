import { type Area, type Place, parseArea, parsePlace } from '../../model/areas.js';
import { obtained } from '../../model/collections.js';
import type { Task } from '../../model/task.js';
import type { WorldFile } from '../../model/world.js';
import { foldText } from '../../text/folding.js';
import type { Desk } from '../tool.js';
import { ToolError } from '../tool-error.js';
import { subjectOf, visibleFile } from './arguments.js';

// Every write needs the sheets' names, and a wide workbook's description is slow to read.
const workbooks = new WeakMap<Task, WorldFile>();

/** The workbook that a task's items name. */
export function taskWorkbook(desk: Desk): WorldFile {
  return obtained(workbooks, desk.task, () => visibleFile(desk.task.items[0]?.facts.workbook ?? '', desk));
}

export function sheetNamed(name: string, { tables }: WorldFile): number {
  const exact = tables.findIndex((table) => table.name === name);
  const table = exact >= 0 ? exact : tables.findIndex((other) => foldText(other.name) === foldText(name));
  if (table < 0) throw new ToolError('The workbook has no such sheet. read_document lists its sheets.');
  return table;
}

/** Where a formula for an item goes: the item's own sheet and cells. Anything else visible has no cells. */
export function formulaTarget(id: string, desk: Desk): { file: WorldFile; table: number; own?: Area } {
  subjectOf(id, desk);
  const file = taskWorkbook(desk);
  const { sheet, cells = '' } = desk.task.items.find((item) => item.id === id)?.facts ?? {};
  const table = sheet === undefined ? 0 : sheetNamed(sheet, file);
  return { file, table, own: parseArea(cells, table) };
}

export function cellArgument(text: string, table: number): Place {
  const place = parsePlace(text, table);
  if (!place) throw new ToolError('Write the cell as B2.');
  return place;
}

export function rangeArgument(text: string, table: number): Area {
  const area = parseArea(text, table);
  if (!area) throw new ToolError('Write the range from its top left to its bottom right cell, as B2:B20.');
  return area;
}
