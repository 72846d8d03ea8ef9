const TITLES = new Map([
  ['move', 'File'],
  ['book_line', 'Code to an account'],
  ['append_row', 'Add to the register'],
  ['ask_colleague', 'Ask a colleague'],
  ['query_table', 'Filter and add up a table'],
  ['op', 'Test'],
]);

/** A tool's or a field's name as a person would write it. */
export function titled(name: string): string {
  const words = name.replace(/^app_/, '').replace(/[_-]+/g, ' ');
  return TITLES.get(name) ?? words.charAt(0).toUpperCase() + words.slice(1);
}

export function sentence(reason: string): string {
  return `${reason.charAt(0).toUpperCase()}${reason.slice(1)}.`;
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export const isId = (value: unknown): value is string =>
  typeof value === 'string' && /^(doc|row)_[0-9a-f]{12}$/.test(value);

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The argument that names what a tool works on: an item of a queue, or a file that a job hands in. */
export const itemArgumentIn = (names: object): string | undefined =>
  ['item', 'line', 'file'].find((name) => name in names);
