import type { Column } from './block.js';

/** The heading of a column that holds the wrapped words of another. */
export const continuedLabel = (column: number): string => `Column ${column + 1}, continued`;

/** Gives each column those that continue it. They have no meaning of their own. */
export function joinContinued(columns: Column[]): void {
  const byLabel = new Map(columns.map((column) => [continuedLabel(column.column), column]));
  for (const column of columns) {
    const first = byLabel.get(column.label);
    if (!first) continue;
    first.continued = [...(first.continued ?? []), column];
    Object.assign(column, { meaning: 'other', type: 'text' });
  }
}
