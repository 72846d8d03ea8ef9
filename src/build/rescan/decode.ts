import type { DeliveredDocument } from '../../model/delivered.js';

/** Every place in a delivered document where an original's words could stand. */
export function* wordsOf({ path, content, extraction }: DeliveredDocument): Iterable<string> {
  yield path;
  yield content.text;
  for (const { rows } of content.tables ?? [])
    for (const { cells } of rows) for (const { formula } of cells) if (formula) yield formula;
  // A book repeats most of its values, and each is given once.
  const values = new Set<string>();
  for (const record of extraction.records) addTextFields(record, values);
  yield* values;
}

/** The texts that a reader would see in a stored value, which may be JSON. */
export function decodedTexts(value: string): string[] {
  if (value[0] !== '{' && value[0] !== '[') return [value];
  try {
    return textsIn(JSON.parse(value), []);
  } catch {
    return [value];
  }
}

function textsIn(value: unknown, texts: string[]): string[] {
  if (typeof value === 'string') texts.push(value);
  else if (Array.isArray(value)) for (const inner of value) textsIn(inner, texts);
  else if (typeof value === 'object' && value !== null) {
    for (const name in value) {
      texts.push(name);
      textsIn((value as Record<string, unknown>)[name], texts);
    }
  }
  return texts;
}

function addTextFields(part: object, values: Set<string>): void {
  if ('kind' in part && 'value' in part) {
    if (part.kind === 'text') values.add(String(part.value));
  } else
    for (const inner of Object.values(part))
      if (typeof inner === 'object' && inner) addTextFields(inner, values);
}
