import { compareText, groupBy } from '../../../model/collections.js';
import type { IsoDate } from '../../../model/dates.js';
import type { Derivation } from '../../../model/derivation.js';
import type { Evidence, EvidenceRecord, RecordOf } from '../../../tasks/evidence.js';
import '../records.js';

export type Change = RecordOf<'ticket_change'>;

/** One ticket, as far as its half knows it. Comments and changes are in the order in which they happened. */
export interface Ticket {
  key: string;
  title: string;
  opened: IsoDate;
  opening: RecordOf<'ticket'>;
  comments: RecordOf<'ticket_comment'>[];
  changes: Change[];
}

const found = new WeakMap<Evidence, Ticket[]>();

/** Oldest first. Tickets that share a key, as those of two trackers may, cannot be named in an answer and are left out. */
export function ticketsIn(evidence: Evidence): Ticket[] {
  const known = found.get(evidence);
  if (known) return known;
  const byTicket = <T extends EvidenceRecord>(records: T[]) => groupBy(records, ({ document }) => document);
  const comments = byTicket(evidence.records('ticket_comment'));
  const changes = byTicket(evidence.records('ticket_change'));
  const tickets = [...groupBy(evidence.records('ticket'), ({ record }) => record.key.value)]
    .flatMap(([key, [opening, twin]]): Ticket[] => {
      if (!opening || twin) return [];
      const { document, record } = opening;
      const events = { comments: comments.get(document) ?? [], changes: changes.get(document) ?? [] };
      return [{ key, title: record.title.value, opened: record.date.value, opening, ...events }];
    })
    .sort((a, b) => compareText(a.opened, b.opened) || compareText(a.key, b.key));
  found.set(evidence, tickets);
  return tickets;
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
