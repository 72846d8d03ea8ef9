import { placeKey } from '../../src/model/areas.js';
import type { Scenario } from '../../src/model/checks.js';
import { endOfMonth } from './functions/dates.js';
import { rounded } from './functions/maths.js';
import type { Outcome } from './values.js';
import type { SheetCell } from './workbook.js';

const MOST_DAYS_MOVED = 90;
const MOST_MONTHS_MOVED = 11;
const MOST_PLACES = 6;

/** What an input cell holds in a scenario. Whole numbers stay whole and signs stay, as a user would keep them. */
export function inputIn(scenario: Scenario, cell: SheetCell): Outcome {
  const { saved, source } = cell;
  if (typeof saved === 'string') return scenario.retyped?.[placeKey(cell)] ?? saved;
  if (typeof saved !== 'number') return saved;
  const draw = drawn(`${scenario.seed}/${scenario.by === 'cell' ? placeKey(cell) : saved}`);
  if (source.type === 'date') return movedDate(saved, draw);
  const scaled = saved * (0.4 + draw * 1.6);
  if (Number.isInteger(saved)) return Math.round(scaled) + (saved < 0 ? -1 : 1) * (1 + Math.floor(draw * 4));
  const places = source.text.split('.')[1]?.length ?? 0;
  return places > MOST_PLACES ? scaled : rounded(scaled, Math.max(2, places)) || saved;
}

/** A month's first or last day stands for the month, and right formulas rely on that, so it stays one. */
function movedDate(day: number, draw: number): number {
  const months = 1 + Math.floor(draw * MOST_MONTHS_MOVED);
  if (day === endOfMonth(day, 0)) return endOfMonth(day, months);
  if (day === endOfMonth(day, -1) + 1) return endOfMonth(day, months - 1) + 1;
  return day + 1 + Math.floor(draw * MOST_DAYS_MOVED);
}

/** From 0 up to 1: FNV-1a, mixed so that neighbouring cells draw far apart. */
function drawn(name: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < name.length; at++) hash = Math.imul(hash ^ name.charCodeAt(at), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}
