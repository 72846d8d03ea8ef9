import type { AnyField, BusinessRecord } from '../../model/records.js';
import { isField } from '../../model/records.js';

export type FieldZone = 'party' | 'reference' | 'narrative' | 'category' | 'code' | 'figure' | 'path';

const NAMES: Record<Exclude<FieldZone, 'figure' | 'path'>, string[]> = {
  party: ['seller', 'buyer', 'payer', 'payee', 'party', 'parties', 'partyCode'],
  reference: ['number', 'orderNumber', 'deliveryNumber', 'invoiceNumber', 'paymentReference', 'reference'],
  narrative: ['text', 'subject'],
  category: [
    'category',
    'accountName',
    'name',
    'costCentre',
    'field',
    'relation',
    'before',
    'after',
    'version',
  ],
  code: ['account', 'code', 'journal', 'taxCode', 'clearing'],
};
const ZONE_BY_NAME = new Map(
  Object.entries(NAMES).flatMap(([zone, names]) => names.map((name) => [name, zone as FieldZone] as const)),
);

/** The account of a whole document, such as a statement, is a bank's number. A row's is a code of the chart. */
export function isAccountNumber(record: BusinessRecord, name: string): boolean {
  return name === 'account' && !record.at;
}

export function zoneOfField(record: BusinessRecord, name: string, field: AnyField): FieldZone | undefined {
  if (field.kind !== 'text') return 'figure';
  // A message's text is prose, unlike the few words that describe a payment.
  if (name === 'text' && 'people' in record) return undefined;
  const about: unknown = (name === 'before' || name === 'after') && 'field' in record && record.field;
  const changed = typeof about === 'object' && about && isField(about) && about.value;
  // Anyone types a ticket's title, and joins a label's words as in a file's name. Its other values come from a list.
  if (changed === 'Title') return undefined;
  if (changed === 'Label') return 'path';
  return isAccountNumber(record, name) ? undefined : ZONE_BY_NAME.get(name);
}

/** Every field of a record, at any depth, so that one added to the model is never passed over. */
export function forEachField(record: BusinessRecord, visit: (field: AnyField, name: string) => void): void {
  visitFields(record, '', visit);
}

function visitFields(value: object, name: string, visit: (field: AnyField, name: string) => void): void {
  if (Array.isArray(value)) {
    for (const item of value) if (typeof item === 'object' && item) visitFields(item, name, visit);
  } else if (isField(value)) visit(value, name);
  else
    for (const key in value) {
      const member: unknown = value[key as keyof typeof value];
      if (typeof member === 'object' && member) visitFields(member, key, visit);
    }
}

export function fieldsOf(record: BusinessRecord): AnyField[] {
  const found: AnyField[] = [];
  forEachField(record, (field) => found.push(field));
  return found;
}
