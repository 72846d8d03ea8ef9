import type { DeliveredDocument } from '../../model/delivered.js';

/** Every place in a delivered document where an original's words could stand. */
export function* wordsOf({ path, content, extraction }: DeliveredDocument): Iterable<string> {
  yield path;
  yield content.text;
  for (const row of (content.tables ?? []).flatMap((table) => table.rows)) {
    for (const { formula } of row.cells) if (formula) yield formula;
  }
  yield* textFields(extraction.records);
}

/** The texts that a reader would see in a stored value, which may be JSON. */
export function decodedTexts(value: string): string[] {
  try {
    return textsIn(/^[[{]/.test(value) ? JSON.parse(value) : value, []);
  } catch {
    return [value];
  }
}

function textsIn(value: unknown, texts: string[]): string[] {
  if (typeof value === 'string') texts.push(value);
  else if (Array.isArray(value)) for (const inner of value) textsIn(inner, texts);
  else if (typeof value === 'object' && value !== null) {
    for (const name of Object.keys(value)) {
      texts.push(name);
      textsIn((value as Record<string, unknown>)[name], texts);
    }
  }
  return texts;
}

function* textFields(value: unknown): Iterable<string> {
  if (typeof value !== 'object' || value === null) return;
  if (!('kind' in value && 'value' in value))
    for (const inner of Object.values(value)) yield* textFields(inner);
  else if (value.kind === 'text') yield String(value.value);
}
