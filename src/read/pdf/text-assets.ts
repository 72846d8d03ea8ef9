import { readFileSync } from 'node:fs';

type Folders = Record<'cMapUrl' | 'standardFontDataUrl' | 'wasmUrl', string>;

/** A valid CFF font whose only glyph is empty. */
const BLANK_FONT = [
  [1, 0, 4, 1], // The header.
  [0, 1, 1, 1, 2, 0x41], // Its name is "A".
  [0, 1, 1, 1, 3, 139 + 21, 17], // Its glyphs start at byte 21.
  [0, 0, 0, 0], // It has no strings and no subroutines.
  [0, 1, 1, 1, 2, 14], // The glyph ends at once.
].flat();

/**
 * Gives pdf.js its own files, for a document that is never drawn. For a standard font that a document does not embed,
 * pdf.js converts a substitute anew each time, and takes only outlines from it. So a blank one gives the same text.
 * With no substitute at all, pdf.js would map some characters differently.
 */
export class TextAssets {
  constructor(private readonly folders: Folders) {}

  async fetch({ kind, filename }: { kind: keyof Folders; filename: string }): Promise<Uint8Array> {
    return new Uint8Array(
      kind === 'standardFontDataUrl' ? BLANK_FONT : readFileSync(this.folders[kind] + filename),
    );
  }
}
