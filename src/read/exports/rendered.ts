import type { Reading } from '../reader.js';

/** A document that was written out from an export. */
export interface Rendered {
  /** Its path under the export, without an extension. */
  name: string;
  reading: Reading;
}

/**
 * A file that gives one document is that document. Any other, and a folder, holds its documents as a mailbox does.
 * `ifEmpty` tells the operator why it gave none.
 */
export function holding(
  rendered: readonly Rendered[],
  whole: Pick<Reading, 'format' | 'users' | 'partial'>,
  ifEmpty: string,
  isFolder = false,
): Reading {
  if (rendered[0] && rendered.length === 1 && !isFolder) return { ...rendered[0].reading, ...whole };
  const children = rendered.map(({ name, reading }) => ({
    name: `${name}.txt`,
    bytes: Buffer.from(reading.text),
    reading,
  }));
  return { ...whole, text: '', container: true, ...(rendered.length === 0 && { reason: ifEmpty }), children };
}
