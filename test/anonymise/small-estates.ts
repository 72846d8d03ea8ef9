import { expect } from 'vitest';
import { decode } from '../../src/anonymise/decode/index.js';
import { anonymise, read } from './estate.js';

export interface SmallEstate {
  files: Record<string, string | Uint8Array>;
  organisation?: string;
  /** What a reader of the delivered paths and texts must not see, between word boundaries. */
  gone?: string[];
  /** What must still be there. */
  stays?: string[];
}

export async function expectDelivery({ files, organisation, gone = [], stays = [] }: SmallEstate) {
  const sources = await Promise.all(Object.entries(files).map(([path, content]) => read(path, content)));
  const { delivered, rescanner } = anonymise(sources, { organisation: organisation ? [organisation] : [] });
  const seen = delivered.map(({ path, content }) => `${path}\n${decode(content.text).text}`).join('\n');
  const shows = (text: string) =>
    new RegExp(
      String.raw`(?<![\p{L}\d])${text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')}(?![\p{L}\d])`,
      'u',
    ).test(seen);
  expect({ leaked: gone.filter(shows), lost: stays.filter((text) => !shows(text)) }, seen).toEqual({
    leaked: [],
    lost: [],
  });
  for (const { path, content } of delivered) {
    expect(rescanner.scanText(content.text)).toEqual([]);
    if (path.endsWith('.json')) expect(() => JSON.parse(content.text)).not.toThrow();
  }
}
