import { OWN_JOURNAL } from '../../../domains/books/tools/reconcile.js';
import { kindOf } from '../../../domains/tools.js';
import { typedValue } from '../../../domains/workbooks/tools/set-cell.js';
import { groupBy } from '../../../model/collections.js';
import type { IsoDate } from '../../../model/dates.js';
import { derivedId } from '../../../model/ids.js';
import type { Call } from '../../../model/task.js';
import { View } from '../../../runtime/world/view.js';
import type { World } from '../../../runtime/world/world.js';
import { itemOf, rewriteValues } from '../../../tasks/proof/calls.js';
import { type Piece, SetAside, type Work } from './work.js';

/** The kinds of work that can be done at an open desk, with their tools. */
export const KINDS_OF_WORK = [
  { title: 'Post journals', tools: ['post_journal'] },
  { title: 'Code lines to accounts', tools: ['book_line'] },
  { title: 'Allocate payments', tools: ['allocate'] },
  { title: 'Prepare transfers', tools: ['pay'] },
  { title: 'Approve or dispute invoices', tools: ['approve', 'dispute'] },
  { title: 'Raise invoices', tools: ['create_invoice'] },
  { title: 'Reconcile', tools: ['match', 'mark_outstanding'] },
  { title: 'List open items', tools: ['set_balance'] },
  { title: 'File documents', tools: ['move'] },
  { title: 'Forward or answer mail', tools: ['forward', 'send'] },
] as const;
const WORKBOOK_TOOLS = ['set_cell', 'insert_row'];

/** Prose that no check reads. The proof takes every text in a solution to be graded, so it stays out. */
const PROSE = new Set(['memo', 'note', 'evidence', 'description']);

export interface OpenDesk {
  date: IsoDate;
  brief: string;
  tools: string[];
  /** The one workbook that may be changed. */
  workbook?: string;
}

export type RecordedWrite = Call & { graded: boolean };

export function workbookItem({ date, workbook = '' }: OpenDesk): string {
  return derivedId('work', workbook, date);
}

/** The desk as it stood on that morning, with nothing done yet. */
export function emptyDesk(desk: OpenDesk): Work {
  const { date, brief, tools, workbook } = desk;
  return {
    brief,
    view: { before: date, hide: [], show: [] },
    tools: workbook ? [...tools, ...WORKBOOK_TOOLS] : tools,
    pieces: workbook
      ? [{ id: workbookItem(desk), facts: { workbook }, subjects: [workbook], calls: [] }]
      : [],
  };
}

/** Each document or row with a change that matters becomes an item of the queue. */
export function recordedWork(desk: OpenDesk, writes: readonly RecordedWrite[], world: World): Work {
  const empty = emptyDesk(desk);
  const view = new View(world, { ...empty.view, inbox: [] });
  const byItem = groupBy(writes, itemOf);
  const callsOf = (id: string, graded: boolean): Call[] =>
    (byItem.get(id) ?? []).filter((write) => write.graded === graded).map(plainCall);
  const inWorkbook = empty.pieces.map(
    (piece): Piece => ({ ...piece, calls: callsOf(piece.id, true), tolerated: callsOf(piece.id, false) }),
  );
  // Ids are opaque, so their order says nothing of the order in which the work was done.
  const others = [...byItem.keys()].sort().flatMap((id): Piece[] => {
    if (inWorkbook.some((piece) => piece.id === id)) return [];
    const [calls, row] = [callsOf(id, true), view.line(id)];
    if (calls.length > 0 && callsOf(id, false).length > 0)
      throw new SetAside('only some of the changes to one document or row are marked as mattering');
    if (calls.some(({ tool }) => WORKBOOK_TOOLS.includes(tool)))
      throw new SetAside('a change to the workbook was made on account of something else');
    const facts: Piece['facts'] = row ? { document: row.document, row: row.text } : { document: id };
    return [{ id, facts, subjects: [id], calls }];
  });
  const pieces = [...inWorkbook, ...others].filter(({ calls }) => calls.length > 0);
  return { ...empty, tools: pieces[0]?.facts.workbook ? empty.tools : desk.tools, pieces };
}

/** One spelling of a write, which holds only what is graded. */
export function plainCall({ tool, arguments: typed }: Call): Call {
  const graded = (name: string, value: unknown): unknown => {
    if (PROSE.has(name) || value === null || value === '') return undefined;
    return typeof value === 'number' && name !== 'line' ? String(value) : value;
  };
  const call = { tool, arguments: JSON.parse(JSON.stringify(typed, graded)) };
  return rewriteValues(call, kindOf, (text, { name, kind }) => {
    const value = text.trim();
    if (kind === 'amount') return value.replace(/^(-?)0+(?=\d)/, '$1');
    if (name === 'to') return /<([^<>]+)>$/.exec(value)?.[1] ?? value;
    if (name === 'row' && /^w\d+$/.test(value)) return OWN_JOURNAL;
    const isFigure = name === 'quantity' || (WORKBOOK_TOOLS.includes(tool) && name !== 'sheet');
    return isFigure && /^-?\d+(\.\d+)?$/.test(value) ? typedValue(value) : value;
  });
}
