import { z } from 'zod';
import { isIsoDate } from '../../model/dates.js';
import { decimalsOf, mapMinor, moneyFromDecimal, NO_CURRENCY } from '../../model/money.js';
import type { WorldFile } from '../../model/world.js';
import type { Desk } from '../tool.js';
import { ToolError } from '../tool-error.js';
import { isInSight } from './sightings.js';

/** Declared as a string. A JSON number is taken too, since models send 25 and 4010 as often as "25.00". */
export function textArgument(description: string, longest = 300): z.ZodType<string> {
  const text = z.string().trim().min(1).max(longest).describe(description);
  return z.preprocess(
    (value) => (typeof value === 'number' && Number.isFinite(value) ? String(value) : value),
    text,
  );
}

/** Models fill unused optional arguments with null or "". Both mean that it was left out. */
export function optional<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return z
    .preprocess((value) => (value === null || value === '' ? undefined : value), schema.optional())
    .optional();
}

export const AMOUNT_FORM = 'A plain decimal such as 1234.50, with no currency sign or thousands separator.';

export function amountArgument(meaning = ''): z.ZodType<string> {
  return textArgument(`${meaning} ${AMOUNT_FORM}`.trim());
}

/** The names of the arguments, at any depth of a JSON Schema, that ask the agent for an amount. */
export function amountsIn(schema: unknown, name = ''): string[] {
  if (typeof schema !== 'object' || schema === null) return [];
  const { description, properties, items, anyOf }: Record<string, unknown> = { ...schema };
  if (String(description).includes(AMOUNT_FORM)) return [name];
  return [
    ...Object.entries(properties ?? {}).flatMap(([property, inner]) => amountsIn(inner, property)),
    ...[items, anyOf].flat().flatMap((inner) => amountsIn(inner, name)),
  ];
}

/** One or two amounts that add up to this one. Neither is zero. */
export function halves(amount: string): string[] {
  return [mapMinor(amount, (minor) => minor / 2n), mapMinor(amount, (minor) => minor - minor / 2n)].filter(
    Number,
  );
}

export const itemArgument = textArgument('The id of an item of the queue, from list_items.');

export const pageArgument = optional(z.int().min(1).max(1_000_000).describe('The page of results, from 1.'));

/** The amount in minor units. `1.234` could be a thousand or one and a bit, so it is refused. */
export function minorUnits(text: string, currency = NO_CURRENCY): number {
  const places = text.includes('.') ? text.length - text.indexOf('.') - 1 : 0;
  const money =
    places <= decimalsOf(currency) || /^-?\d+\.00?$/.test(text)
      ? moneyFromDecimal(text, currency)
      : undefined;
  if (!money) throw new ToolError(`"${text}" is not an amount. ${AMOUNT_FORM}`);
  return money.minor;
}

export function calendarDate(text: string): string {
  if (!isIsoDate(text)) throw new ToolError(`"${text}" is not a date. Write it as YYYY-MM-DD.`);
  return text;
}

export function visibleFile(id: string, { view }: Desk): WorldFile {
  const file = view.file(id);
  if (!file) throw new ToolError(`No document has the id "${id}". Ids come from list_documents and search.`);
  return file;
}

/** A document whose text an agent may have. */
export function readableFile(id: string, desk: Desk): WorldFile {
  const file = visibleFile(id, desk);
  if (desk.view.isPicture(id)) throw new ToolError('That document is a picture without text. Use view_page.');
  return file;
}

export function requireVisible(id: string, desk: Desk): void {
  if (!isInSight('line', id, desk) && !isInSight('file', id, desk))
    throw new ToolError(`No document or row has the id "${id}".`);
}

/** What a write is about. Like a real system, the desk lets an agent touch things outside its queue. */
export function subjectOf(id: string, desk: Desk): { item: string; currency?: string } {
  const queued = desk.task.items.find((item) => item.id === id);
  if (!queued) requireVisible(id, desk);
  return { item: id, currency: queued?.currency };
}
