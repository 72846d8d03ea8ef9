import type { TextRange } from '../../model/content.js';
import type { BusinessRecord } from '../../model/records.js';
import { type FieldZone, forEachField, isAccountNumber, zoneOfField } from './fields.js';

/** All that the recognisers need of a document's records, from one pass over them. */
export interface PlacedFields {
  /** The fields that name a user, a party or a statement's account, each with its own name. */
  naming: (TextRange & { name: string; holds: 'user' | 'party' | 'account' })[];
  /** The fields that hold a reference, each with the year of its record. */
  references: (TextRange & { year?: string })[];
  /** The texts that a bank wrote, on lines that give no party. */
  bankNarratives: TextRange[];
  /** The parties that do not stand in the text as the record has them. */
  unplacedParties: Set<string>;
}

/** The records whose text a bank wrote. */
const BANK_RECORDS = new Set(['bank_line']);

export function placedFields(
  text: string,
  records: readonly BusinessRecord[],
  markZone: (zone: FieldZone, at: TextRange) => void,
): PlacedFields {
  const fields: PlacedFields = {
    naming: [],
    references: [],
    bankNarratives: [],
    unplacedParties: new Set(),
  };
  for (const record of records) {
    if (BANK_RECORDS.has(record.type) && !record.party && record.text?.at)
      fields.bankNarratives.push(record.text.at);
    forEachField(record, (field, name) => {
      const zone = zoneOfField(record, name, field);
      const { at } = field;
      if (zone === 'party' && field.kind === 'text' && field.value !== text.slice(at?.start, at?.end))
        fields.unplacedParties.add(field.value);
      if (!at) return;
      const { start, end } = at;
      if (zone) markZone(zone, at);
      if (field.kind !== 'text') return;
      if (zone === 'reference')
        fields.references.push({
          start,
          end,
          year: 'date' in record ? record.date?.value.slice(0, 4) : undefined,
        });
      if (name === 'people') fields.naming.push({ start, end, name, holds: 'user' });
      else if (zone === 'party') fields.naming.push({ start, end, name, holds: 'party' });
      else if (isAccountNumber(record, name) && /\d{4}/.test(field.value))
        fields.naming.push({ start, end, name, holds: 'account' });
    });
  }
  return fields;
}
