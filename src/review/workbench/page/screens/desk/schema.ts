import { isRecord } from './words.js';

/** The part of JSON Schema that tools use. */
export interface Schema {
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  items?: Schema;
  minItems?: number;
  anyOf?: Schema[];
}

export function typeOf({ type, anyOf }: Schema): string {
  return [type ?? anyOf?.[0]?.type].flat().find((name) => name !== 'null') ?? 'string';
}

/** An object with free keys is filled in as a list of pairs. */
export function asEdited(schema: Schema): Schema {
  const inner = { ...schema.anyOf?.find(({ type }) => type !== 'null'), ...schema };
  const value = inner.additionalProperties;
  if (typeOf(inner) !== 'object' || inner.properties || !isRecord(value)) return inner;
  const name = /column/i.test(inner.description ?? '') ? 'column' : 'name';
  const items = {
    type: 'object',
    properties: { [name]: { type: 'string' }, value },
    required: [name, 'value'],
  };
  return {
    type: 'array',
    description: inner.description?.replace(/,? such as \{.*\}/, ''),
    items,
    minItems: 2,
  };
}

/** What was typed, as the tool takes it. Whatever was left empty is left out. */
export function argumentOf(given: Schema, typed: unknown): unknown {
  const schema = asEdited(given);
  if (Array.isArray(typed)) {
    const members = typed.flatMap((member) => argumentOf(schema.items ?? {}, member) ?? []);
    if (members.length === 0) return undefined;
    if (typeOf(given) !== 'object') return members;
    return Object.fromEntries(
      members.filter(isRecord).map(({ value = '', ...key }) => [Object.values(key)[0] ?? '', value]),
    );
  }
  if (isRecord(typed)) {
    const filled = Object.entries(schema.properties ?? {})
      .map(([name, inner]) => [name, argumentOf(inner, typed[name])])
      .filter(([, value]) => value !== undefined);
    return filled.length > 0 ? Object.fromEntries(filled) : undefined;
  }
  if (typeof typed !== 'string') return typed;
  const text = typed.trim();
  if (text === '') return undefined;
  // In a journal, the indent of the first line says that it continues an entry.
  if (/^\s/.test(typed) && /\S\s{2,}\S|\n/.test(text)) return typed;
  return ['integer', 'number'].includes(typeOf(schema)) && /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
}
