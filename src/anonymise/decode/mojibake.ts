import iconv from 'iconv-lite';
import { allMatches } from '../../text/patterns.js';
import type { Edit } from '../surrogates/edit.js';

/** What Windows-1252 shows for the bytes that continue a UTF-8 character. */
const CONTINUATION = '[\\x80-\\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]';
const MOJIBAKE = new RegExp(`[ÂÃÄÅ]${CONTINUATION}|â€${CONTINUATION}`, 'g');

/** Latin letters and punctuation whose UTF-8 was read as Windows-1252, as in `MÃ¼ller`. They would split a name in two. */
export function mojibake(text: string): Edit[] {
  return allMatches(text, MOJIBAKE).map(({ 0: written, index }) => {
    const bytes = [...written].map((mark) =>
      mark <= '\xff' ? Buffer.from(mark, 'latin1') : iconv.encode(mark, 'windows-1252'),
    );
    return { start: index, end: index + written.length, text: Buffer.concat(bytes).toString('utf8') };
  });
}
