import iconv from 'iconv-lite';
import { sum } from '../model/collections.js';

const SAMPLE_BYTES = 1 << 18;
const SAMPLE_MARKS = 1000;

/** The accented letters of one language each: a right reading keeps to one alphabet, and a wrong one mixes them. */
const WESTERN = ['éèêëàâçîïôùûœ', 'äöüßé', 'áéíóúñü', 'áâãàçéêíóôõú', 'àèéìòù', 'åæøäöé'];
const CENTRAL = ['áäčďéěíňóôřšťúůýžľ', 'ąćęłńóśźż', 'áéíóöőúüű', 'čćđšž', 'ăâîşţ'];
const CYRILLIC = ['абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїє'];

/** In order of likelihood, which settles ties. */
const CODE_PAGES: [name: string, alphabets: string[]][] = [
  ['windows-1252', WESTERN],
  ['cp850', WESTERN],
  ['macintosh', WESTERN],
  ['iso-8859-15', WESTERN],
  ['windows-1250', CENTRAL],
  ['windows-1251', CYRILLIC],
];

/** The single-byte code page under which the non-ASCII bytes look most like words and money. */
export function guessCodePage(bytes: Buffer): string {
  const first = Math.max(0, bytes.findIndex((byte) => byte > 127) - 1);
  const sample = bytes.subarray(first, first + SAMPLE_BYTES);
  let best = { name: 'windows-1252', score: 0 };
  for (const [name, alphabets] of CODE_PAGES) {
    const text = iconv.decode(sample, name);
    const marks = [...text.matchAll(/\P{ASCII}/gu)].slice(0, SAMPLE_MARKS);
    for (const alphabet of alphabets) {
      const score = sum(
        marks.map(({ index, 0: mark }) =>
          plausibility(text[index - 1] ?? ' ', mark, text[index + 1] ?? ' ', alphabet),
        ),
      );
      if (score > best.score) best = { name, score };
    }
  }
  return best.name;
}

function plausibility(before: string, mark: string, after: string, alphabet: string): number {
  const neighbours = [before, after].filter((neighbour) => /\p{L}/u.test(neighbour)).length;
  if (/\p{L}/u.test(mark) && !/[ºªµ]/.test(mark)) {
    if (/\p{Ll}/u.test(before) && /\p{Lu}/u.test(mark)) return -2;
    if (/\p{Ll}/u.test(mark) && mark !== 'ß' && /^\p{Lu}{2}$/u.test(before + after)) return -1;
    if (/\p{sc=Cyrillic}/u.test(mark)) return /[a-z]/i.test(before + after) ? -2 : neighbours;
    if (neighbours === 0) return mark === 'à' ? 1 : -1;
    if (/^\P{ASCII}{2}$/u.test(before + after)) return 0;
    return alphabet.includes(mark.toLowerCase()) ? 2 : 0.5;
  }
  if (/[’´–—\u00a0]/.test(mark)) return 2;
  if (/[€£¥§°ºªµ«»“”‘…•©®™²½·]/.test(mark)) return neighbours === 2 ? -1 : 2 - neighbours / 2;
  return neighbours > 0 ? -2 : -1;
}
