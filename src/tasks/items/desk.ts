import type { Sources } from '../../../verifiers/derivations/index.js';
import { sameValue } from '../../../verifiers/derivations/values.js';
import { meets } from '../../../verifiers/expectation.js';
import { parseArea } from '../../model/areas.js';
import type { Expectation, Rule } from '../../model/checks.js';
import { obtained, perObject } from '../../model/collections.js';
import type { TypedRow } from '../../model/derivation.js';
import type { Task, ViewSpec } from '../../model/task.js';
import type { Segment } from '../../model/world.js';
import { View } from '../../runtime/world/view.js';
import { readWorkbook } from '../../runtime/world/workbooks.js';
import type { World } from '../../runtime/world/world.js';
import { LONGEST_ENTRY, recordRow, sourcesOf } from '../derive/sources.js';
import type { Evidence, EvidenceRecord } from '../evidence.js';
import { shared } from '../findings.js';
import { BRIEF, queued } from './places.js';

/** An account's balance cites all its earlier rows, so many queues read each of them. */
const recordsRead = perObject((_: Segment) => new Map<string, TypedRow | undefined>());

/**
 * What the derivations of a queue may read: its desk, and also its items and its brief. Records are read one at a time,
 * since a queue cites a few rows of a book that may have thousands.
 */
export function queueSources(task: Task, rules: readonly Rule[], world: World, evidence: Evidence): Sources {
  const view = new View(world, task.view);
  const desk = sourcesOf(view, evidence);
  const items = new Map(task.items.map(({ id, facts }) => [queued(id), facts]));

  /** A paper may be read in any copy, and an entry's line takes its date and wording from those above it. */
  const standingIn = ({ row, document }: EvidenceRecord): Segment[] => {
    if (!row)
      return view.segmentsOf([document, ...evidence.copiesOf(document)].find((id) => view.file(id)) ?? '');
    const own = view.segmentAt({ id: row });
    if (!own || own.row) return own ? [own] : [];
    const above = world.segmentsAbove(own, LONGEST_ENTRY).filter((segment) => view.shows(segment));
    return [own, ...above.reverse()].slice(0, LONGEST_ENTRY);
  };
  const rowOf = (record: EvidenceRecord): TypedRow | undefined => {
    const shown = standingIn(record);
    const [own] = shown;
    if (!own?.row || !record.row) return recordRow(record, shown);
    return obtained(recordsRead(own), record.id, () => recordRow(record, shown));
  };

  const readRow = (id: string): TypedRow | undefined => {
    const facts = items.get(id);
    if (facts) return { id, segment: id, cells: facts };
    const [name = '', position] = id.split('#');
    const found = evidence.record(name);
    if (found && position === undefined) return rowOf(found);
    if (found) {
      const lines: unknown = Reflect.get(found.record, 'lines');
      const line: object | undefined = Array.isArray(lines) ? lines[Number(position)] : undefined;
      // Only a record's fields are read, so a line can stand in for its paper.
      const record = { ...line, type: found.record.type } as EvidenceRecord['record'];
      return line && rowOf({ ...found, id, record });
    }
    const path = view.file(id)?.path;
    if (path === undefined) return desk.row(id);
    const folder = path.split('/').slice(0, -1).join('/');
    return { id, segment: id, cells: { folder, kind: evidence.document(id)?.kind ?? '' } };
  };

  const [row, workbook] = [
    once(readRow),
    once((id) => readWorkbook(new View(world, restored(task.view, rules)), id)),
  ];
  let shown: string | undefined;
  return {
    row,
    workbook,
    cell: desk.cell,
    text: (id) =>
      id === BRIEF
        ? task.brief
        : items.has(id)
          ? Object.values(items.get(id) ?? {}).join('\n')
          : desk.text(id),
    table(ref) {
      if (!view.file(ref.document)) return undefined;
      // The queues of one worklist show the same rows, so the last reading of a book is kept.
      const last = shared(evidence, `rows of ${ref.document} ${ref.table}`, () => ({
        shown: '',
        rows: [] as TypedRow[],
      }));
      shown ??= JSON.stringify({ ...task.view, inbox: [] });
      if (last.shown !== shown || task.view.inbox.includes(ref.document)) {
        const records = evidence.recordsIn(ref.document).filter(({ record }) => record.type === ref.table);
        Object.assign(last, { shown, rows: records.flatMap((record) => rowOf(record) ?? []) });
      }
      return { ...ref, columns: [], rows: last.rows };
    },
  };
}

function once<T>(work: (id: string) => T): (id: string) => T {
  const known = new Map<string, T>();
  return (id) => obtained(known, id, work);
}

/** One formula of a queue may rest on another, so they are all put back, without their saved results. */
function restored(view: ViewSpec, rules: readonly Rule[]): ViewSpec {
  const areas = rules.flatMap((rule) =>
    rule.type === 'formulas'
      ? [parseArea(rule.cells, rule.table), ...rule.given.map(({ area }) => area)]
      : [],
  );
  const blank = view.blank?.map((cells) =>
    areas.some((area) => area?.table === cells.table && area.top === cells.top && area.left === cells.left)
      ? { ...cells, keepFormulas: true as const }
      : cells,
  );
  return { ...view, blank };
}

/** Whether a derivation gave the value, or another spelling that is accepted for it. */
export function leadsTo(found: string | undefined, value: string, accepted: readonly Expectation[]): boolean {
  if (found === undefined) return false;
  return sameValue(found, value) || accepted.some((one) => one.anyOf[0] === value && meets(found, one));
}
