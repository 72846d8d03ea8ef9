import type { z } from 'zod';
import type { Item } from './items.js';

/** Where a file lay. Slack names a message's channel only by its folder, and a channel's privacy by its list's name. */
export interface Place {
  folder: string;
  file: string;
}

/** One kind of object in an export, and the items that it stands for. */
export type Shape = (value: unknown, place: Place) => Item[] | undefined;

export function shape<Schema extends z.ZodType>(
  schema: Schema,
  map: (value: z.output<Schema>, place: Place) => (Item | Item[])[],
): Shape {
  return (value, place) => {
    const parsed = schema.safeParse(value);
    return parsed.success ? map(parsed.data, place).flat() : undefined;
  };
}

/** Keys that all stand near the start of one kind of file. */
type Marks = readonly RegExp[];

export interface Vendor {
  format: string;
  /** The marks of its files of messages or tickets. */
  content: readonly Marks[];
  /** The marks of its lists of users and channels. */
  lists?: readonly Marks[];
  /** Set if a thread or a ticket may lie in several files: those of one folder, or any of the export. */
  spreadOver?: 'folder' | 'export';
  /** The first that fits an object maps it. */
  shapes: readonly Shape[];
}

/** Marks that each find one of a JSON object's keys. */
export const keys = (...names: string[]): Marks => names.map((name) => new RegExp(`"(?:${name})"\\s*:`));

const DEEPEST_WRAPPER = 4;

/** Maps every object that fits a shape, whatever lists, pages or envelopes the exporting tool put around it. */
export function mapJson(json: unknown, { shapes }: Vendor, place: Place): Item[] | undefined {
  let misfits = 0;
  const visit = (value: unknown, depth: number): Item[] | undefined => {
    if (typeof value !== 'object' || value === null) return undefined;
    for (const fit of Array.isArray(value) ? [] : shapes) {
      const items = fit(value, place);
      if (items) return items;
    }
    const inner = depth < DEEPEST_WRAPPER ? Object.values(value).map((item) => visit(item, depth + 1)) : [];
    const found = inner.filter((items) => items !== undefined);
    if (found.length === 0) return undefined;
    if (Array.isArray(value)) misfits += inner.length - found.length;
    return found.flat();
  };
  const items = visit(json, 0);
  const reason = `${misfits} of its entries lack an id or a time, and were left out. Export it again.`;
  return items && misfits > 0 ? [...items, { is: 'gap', reason }] : items;
}
