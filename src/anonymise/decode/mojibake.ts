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

const HOLDS_SIGN = /[\ufffd‚„†‡ˆ‰‹›“”•˜™¢¤]/;

/** A sign inside a word, but not where it stands for the apostrophe of `Ada's` or `we'll`. */
const LOST_LETTER = /(?<=\p{L})[\ufffd‚„†‡ˆ‰‹›“”•˜™¢¤](?!(?:[stdm]|ll|re|ve)(?!\p{L}))(?=\p{Ll}|\p{Lu}{2})/gu;

/**
 * The accented letters of a DOS or Mac file that was read as Windows-1252, as in `J”rg`. Which letter was meant is
 * unknown, but any letter keeps the name one word, so that it is replaced whole.
 */
export function lostLetters(text: string): Edit[] {
  if (!HOLDS_SIGN.test(text)) return [];
  return allMatches(text, LOST_LETTER).map(({ index }) => ({
    start: index,
    end: index + 1,
    text: /\p{Lu}/u.test(text.charAt(index + 1)) ? 'E' : 'e',
  }));
}
