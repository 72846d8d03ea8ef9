import type { Derivation } from '../../../model/derivation.js';
import type { MoneyField } from '../../../model/records.js';
import { cell, signed } from '../../../tasks/items/places.js';

export const sizeOf = (field: MoneyField | undefined): number => Math.abs(field?.value.minor ?? 0);

/** An amount of a record without its sign, since papers and books differ in how they sign a credit. */
export function sizeIn<Name extends string>(
  { id, record }: { id: string; record: { [name in NoInfer<Name>]?: MoneyField } },
  name: Name,
): Derivation | undefined {
  const field = record[name];
  return field && signed(field.value.minor, cell(id, name));
}
