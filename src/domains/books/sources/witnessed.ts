import type { AnyField } from '../../../model/records.js';
import type { Evidence, EvidenceRecord } from '../../../tasks/evidence.js';
import { isPaper } from './evidence.js';

/** In these a row is put together from where its words stand on a page. */
const PRINTED_FORMATS: ReadonlySet<string> = new Set(['pdf', 'image']);

/**
 * The rule for every value that a key takes from a record: something other than our one reading must state it too.
 * Reading the same words a second time does not count.
 */
export function isWitnessed(field: AnyField | undefined, of: EvidenceRecord, evidence: Evidence): boolean {
  if (!field || (field.kind === 'date' && field.through)) return false;
  if (field.confirmedBy.length > 0) return true;
  // A typed cell is witnessed by its column, whose other rows hold the same kind of value.
  if (!isPaper(of)) return !PRINTED_FORMATS.has(evidence.document(of.document)?.format ?? '');
  const { total } = of.record;
  return (
    field === total &&
    evidence.linksTo(of.id, 'pays').some(({ sure, amount }) => sure && amount?.minor === total.value.minor)
  );
}

export const oneReading = (name: string): string => `its ${name} rests on one reading`;

/** An item names a file, so it cannot say which of several papers is meant. */
export const SHARED_FILE = 'its file holds other papers too';
