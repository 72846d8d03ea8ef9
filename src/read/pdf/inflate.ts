import { inflateSync } from 'node:zlib';

/** As much of a `DecompressionStream` as pdf.js uses: one write, then all of the output. */
export class WholeDecompression {
  readonly writable;
  readonly readable;

  constructor(format: string) {
    // pdf.js then falls back on its own decoder, as it does for damaged data.
    if (format !== 'deflate') throw new TypeError(`There is no decoder for ${format}.`);
    let written: Uint8Array = new Uint8Array();
    const write = async (bytes: Uint8Array): Promise<void> => {
      written = bytes;
    };
    this.writable = { getWriter: () => ({ write, close: async () => {} }) };
    this.readable = {
      async *[Symbol.asyncIterator]() {
        yield inflateSync(written);
      },
    };
  }
}

/**
 * pdf.js inflates each of a file's many small streams through web streams and the thread pool, which costs far more
 * than the inflating. This replaces a global, so it is only for a thread that runs nothing but our readers.
 */
export function inflateDirectly(): void {
  Object.assign(globalThis, { DecompressionStream: WholeDecompression });
}
