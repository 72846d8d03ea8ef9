const ANY_TEXT = Symbol('*');
const ANY_CHARACTER = Symbol('?');

export const hasWildcards = (text: string): boolean => /[*?~]/.test(text);

/**
 * Tests whole texts against a pattern, whatever their case. `*` is any text, `?` any character, and `~` escapes
 * either. It is no regular expression, since one with many stars could run for ever.
 */
export function wildcardTest(pattern: string, spend: (steps: number) => void): (text: string) => boolean {
  const pieces = (pattern.toLowerCase().match(/~[*?~]|./gs) ?? []).map((piece) =>
    piece === '*' ? ANY_TEXT : piece === '?' ? ANY_CHARACTER : piece.slice(-1),
  );
  return (given) => {
    const text = given.toLowerCase();
    spend((text.length * pieces.length) >> 9);
    let [piece, at, star, starAt] = [0, 0, -1, 0];
    while (at < text.length) {
      if (pieces[piece] === ANY_TEXT) [star, starAt] = [piece++, at];
      else if (pieces[piece] === ANY_CHARACTER || pieces[piece] === text[at])
        [piece, at] = [piece + 1, at + 1];
      else if (star < 0) return false;
      else [piece, at] = [star + 1, ++starAt];
    }
    return pieces.slice(piece).every((rest) => rest === ANY_TEXT);
  };
}
