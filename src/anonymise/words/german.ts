import { GERMAN_BUSINESS } from './business.js';
import { lazy, packageFile } from './package-data.js';
import { inShape, memoised } from './tokens.js';

const list = lazy(() => packageFile('all-the-german-words/woerter.json'));
const QUOTE = 0x22;
const COMMA = 0x2c;

/** The file is a sorted JSON array of 1.7 million words. Searching its bytes saves parsing it. */
function listed(word: string): boolean {
  const bytes = list();
  let [low, high] = [2, bytes.length - 2];
  while (low < high) {
    let start = (low + high) >> 1;
    while (start > low && !(bytes[start - 1] === QUOTE && bytes[start - 2] === COMMA)) start--;
    const end = bytes.indexOf(QUOTE, start);
    const entry = bytes.toString('utf8', start, end);
    if (entry === word) return true;
    if (entry < word) low = end + 3;
    else high = start;
  }
  return false;
}

const UMLAUTS: Record<string, string> = { a: 'ä', o: 'ö', u: 'ü', s: 'ß' };

/** Keys have no umlauts, so each place that could have had one is tried. */
function spellings(key: string): string[] {
  let found = [key];
  for (const { 0: plain, index } of [...key.matchAll(/[aou]e?|ss/g)].slice(0, 5).reverse()) {
    const marked = UMLAUTS[plain.charAt(0)];
    found = found.flatMap((word) => [word, word.slice(0, index) + marked + word.slice(index + plain.length)]);
  }
  return found;
}

// The list holds names too. A common noun declines, while a name takes only -s.
const CASE_ENDINGS = ['e', 'en', 'n', 'es', 'nen', 'se'];
const NAME_ENDING = /(?:mann|berg|burg|dorf|hausen|stein|bach|feld|heim|stadt|hofen|m[ae][iy]er|strasse)s?$/;

function declines(noun: string): boolean {
  return CASE_ENDINGS.some((ending) => listed(noun + ending));
}

const isSimpleWord = memoised((key) =>
  spellings(key).some((word) => {
    if (listed(word)) return true;
    const noun = inShape(word, 'title');
    if (!listed(noun)) return false;
    if (/...(?:ung|heit|keit|schaft|ion|tät|nis)$/.test(noun)) return true;
    const stem = noun.replace(/(?:en|es|e|s)$/, '');
    return (
      declines(noun) ||
      (stem !== noun && listed(stem) && declines(stem)) ||
      (/e[lr]?n$/.test(noun) && listed(noun.slice(0, -1)))
    );
  }),
);

function isPart(key: string): boolean {
  return GERMAN_BUSINESS.has(key) || isSimpleWord(key);
}

export function isGerman(key: string): boolean {
  if (key.length > 40 || NAME_ENDING.test(key)) return false;
  if (isSimpleWord(key)) return true;
  if (key.length < 9) return false;
  for (let cut = 4; cut <= key.length - 3; cut++) {
    if (key.length - cut === 3 && !GERMAN_BUSINESS.has(key.slice(cut))) continue;
    const head = key.slice(0, cut);
    if (isPart(key.slice(cut)) && (isPart(head) || isPart(head.replace(/s$/, '')))) return true;
  }
  return false;
}
