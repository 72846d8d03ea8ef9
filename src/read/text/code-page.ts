import iconv from 'iconv-lite';

const SAMPLE_BYTES = 1 << 18;

const WESTERN = 'éèêëàâäçîïôöùûüßñáíóúãõåæøœìòÉÈÀÇÄÖÜÅÆØ';
const CENTRAL = 'áäéíóöôúüýąćčďęěłńňőřśšťůűźżžășşţŁŚŠŻŽČŘ';

/** In order of likelihood, each with the letters that its languages commonly use. */
const CODE_PAGES: [name: string, letters: RegExp][] = [
  ['windows-1252', new RegExp(`[${WESTERN}]`)],
  ['cp850', new RegExp(`[${WESTERN}]`)],
  ['macintosh', new RegExp(`[${WESTERN}]`)],
  ['iso-8859-15', new RegExp(`[${WESTERN}]`)],
  ['windows-1250', new RegExp(`[${CENTRAL}]`)],
  ['windows-1251', /[А-яё]/],
];

/** The single-byte code page under which the non-ASCII bytes look most like words and money. */
export function guessCodePage(bytes: Buffer): string {
  const first = Math.max(0, bytes.findIndex((byte) => byte > 127) - 1);
  const sample = bytes.subarray(first, first + SAMPLE_BYTES);
  let best = { name: 'windows-1252', score: Number.NEGATIVE_INFINITY };
  for (const [name, letters] of CODE_PAGES) {
    const text = iconv.decode(sample, name);
    let score = 0;
    for (const { index, 0: mark } of text.matchAll(/\P{ASCII}/gu)) {
      score += plausibility(text[index - 1] ?? ' ', mark, text[index + 1] ?? ' ', letters);
    }
    if (score > best.score) best = { name, score };
  }
  return best.name;
}

function plausibility(before: string, mark: string, after: string, letters: RegExp): number {
  const neighbours = [before, after].filter((neighbour) => /\p{L}/u.test(neighbour)).length;
  if (/\p{L}/u.test(mark) && !/[ºªµ]/.test(mark)) {
    if (/\p{Ll}/u.test(before) && /\p{Lu}/u.test(mark)) return -2;
    if (/\p{Ll}/u.test(mark) && mark !== 'ß' && /^\p{Lu}{2}$/u.test(before + after)) return -1;
    if (/\p{sc=Cyrillic}/u.test(mark)) return /[a-z]/i.test(before + after) ? -2 : neighbours;
    if (neighbours === 0) return mark === 'à' ? 1 : -1;
    if (/^\P{ASCII}{2}$/u.test(before + after)) return 0;
    return letters.test(mark) || letters.test(mark.toLowerCase()) ? 2 : 0;
  }
  if (/[’´–—\u00a0]/.test(mark)) return 2;
  if (/[€£¥§°ºªµ«»“”‘…•©®™²½·]/.test(mark)) return neighbours === 2 ? -1 : 2 - neighbours / 2;
  return neighbours > 0 ? -2 : -1;
}
