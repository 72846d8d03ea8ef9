import { asBuffer } from '../../text/bytes.js';

/** As long as `Link`, since the file finds its objects by their offsets. */
export const INERT_LINK = 'Skip';

const LINK = /(?<=\/Subtype\s{0,8}\/)Link(?=[\s/>])/g;

/**
 * A copy of the file whose links are of a kind that pdf.js does not know, or undefined if none is found. To learn
 * the words under a link, pdf.js reads the whole page a second time, and nothing here needs them.
 */
export function withInertLinks(bytes: Uint8Array): Uint8Array | undefined {
  const file = asBuffer(bytes);
  let copy: Buffer | undefined;
  for (const [start, end] of outsideStreams(file)) {
    if (!file.subarray(start, end).includes('/Link')) continue;
    for (const { index } of file.toString('latin1', start, end).matchAll(LINK)) {
      copy ??= Buffer.from(file);
      copy.write(INERT_LINK, start + index, 'latin1');
    }
  }
  return copy;
}

/** A stream may hold a page's text, which must stay as it is. */
function* outsideStreams(file: Buffer): Iterable<[start: number, end: number]> {
  for (let start = 0; ; ) {
    const opening = file.indexOf('stream', start);
    yield [start, opening < 0 ? file.length : opening];
    const closing = opening < 0 ? -1 : file.indexOf('endstream', opening);
    if (closing < 0) return;
    start = closing + 'endstream'.length;
  }
}
