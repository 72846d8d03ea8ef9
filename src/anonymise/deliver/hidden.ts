import { type Content, overlaps, type TextRange } from '../../model/content.js';
import type { Extraction } from '../../model/extraction.js';
import { mapList } from '../../model/packed.js';
import type { BusinessRecord } from '../../model/records.js';
import { fieldsOf } from '../detect/fields.js';

/** The stretches of text that hidden sheets and their names take up. */
export function hiddenRanges({ tables = [] }: Content): TextRange[] {
  return tables
    .filter((table) => table.hidden)
    .map(({ start, end, name }) => ({
      start: Math.min(start, name?.start ?? start),
      end: Math.max(end, name?.end ?? end),
    }));
}

/** Empties each record that stood on a hidden sheet. It stays in the list, since a record's id is its position. */
export function withoutHiddenRecords(content: Content, extraction: Extraction): Extraction {
  const hidden = hiddenRanges(content);
  if (hidden.length === 0) return extraction;
  const isHidden = (record: BusinessRecord): boolean =>
    [record.at, ...fieldsOf(record).map((field) => field.at)].some(
      (at) => at && hidden.some((range) => overlaps(range, at)),
    );
  return {
    ...extraction,
    records: mapList(
      extraction.records,
      (record): BusinessRecord => (isHidden(record) ? { type: 'blank' } : record),
    ),
  };
}
