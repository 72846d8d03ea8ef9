import { compareText, groupBy, sum } from '../../../model/collections.js';
import type { IsoDate } from '../../../model/dates.js';
import type { Derivation } from '../../../model/derivation.js';
import type { BusinessRecord } from '../../../model/records.js';
import type { Evidence, EvidenceRecord, RecordOf } from '../../../tasks/evidence.js';
import { shared } from '../../../tasks/findings.js';
import '../records.js';

export type Change = RecordOf<'ticket_change'>;

/** One ticket, as far as its half knows it. Comments and changes are in the order in which they happened. */
export interface Ticket {
  key: string;
  /** Another ticket has the same key, so the key does not say which is meant. */
  hasTwin: boolean;
  title: string;
  opened: IsoDate;
  opening: RecordOf<'ticket'>;
  comments: RecordOf<'ticket_comment'>[];
  changes: Change[];
}

/** The tickets of one numbering, oldest first. */
export interface Tracker {
  /** Set where an estate has several, as the repositories of one GitHub export are. */
  folder?: string;
  tickets: Ticket[];
}

export function trackersIn(evidence: Evidence): Tracker[] {
  return shared(evidence, 'trackers', () => readTrackers(evidence));
}

function readTrackers(evidence: Evidence): Tracker[] {
  // Tickets that are nearly copies of each other are all on the desk, so `evidence.records` would be too few.
  const all = evidence.documents
    .flatMap(({ id, kind, path }) => {
      const records = kind === 'ticket' ? evidence.recordsIn(id) : [];
      const ofType = <T extends BusinessRecord['type']>(type: T) =>
        records.filter((held): held is RecordOf<T> => held.record.type === type);
      return ofType('ticket').map((opening) => ({
        folder: path.replace(/\/?[^/]*$/, ''),
        key: opening.record.key.value,
        title: opening.record.title.value,
        opened: opening.record.date.value,
        opening,
        comments: ofType('ticket_comment'),
        changes: ofType('ticket_change'),
      }));
    })
    .sort((a, b) => compareText(a.opened, b.opened) || compareText(a.key, b.key));
  const keysIn = (some: typeof all): number => new Set(some.map(({ key }) => key)).size;
  const byFolder = [...groupBy(all, ({ folder }) => folder)];
  const isOne = keysIn(all) === sum(byFolder.map(([, own]) => keysIn(own)));
  return (isOne ? [[undefined, all] as const] : byFolder).map(([folder, own]): Tracker => {
    const byKey = groupBy(own, ({ key }) => key);
    return {
      folder,
      tickets: own.map((ticket) => ({ ...ticket, hasTwin: byKey.get(ticket.key)?.length !== 1 })),
    };
  });
}

export const changesOf = ({ changes }: Ticket, field: string): Change[] =>
  changes.filter(({ record }) => record.field.value === field);

/** The changes that gave a field the values that it has in the end. */
export function valuesOf(ticket: Ticket, field: string): Change[] {
  const held = new Map<string, Change>();
  for (const change of changesOf(ticket, field)) {
    const { before, after } = change.record;
    if (before) held.delete(before.value);
    if (after) held.set(after.value, change);
  }
  return [...held.values()];
}

export const valueIn = (change: Change | undefined): string => change?.record.after?.value ?? '';

export const cellOf = ({ id }: EvidenceRecord, column: string): Derivation => ({
  op: 'cell',
  row: id,
  column,
});

export const segmentsOf = (records: readonly EvidenceRecord[]): string[] =>
  records.flatMap(({ row }) => row ?? []);
