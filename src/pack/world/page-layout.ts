import { type Box, type Page, textAt, type Word } from '../../model/content.js';
import { median } from '../../model/statistics.js';
import type { PageLayout, Phrase } from '../../model/world.js';

/** A4's width in points. Every page is scaled to it, whatever its own units. */
const WIDTH = 595;
const TALLEST = 6000;
const USUAL_SIZE = 9;
/** A box's exact edges would give the printed length of a replaced name, and so help to guess it. */
const GRID = 4;
const PHRASE = /\S+(?: \S+)*/g;
const AMOUNT = /^[^\p{L}\d]{0,3}\d[\d.,' ]*[.,]\d\d[^\p{L}\d]{0,3}$/u;
/** OCR's boxes hug the ink, which is this share of the type's size for a word with capitals. */
const INK_HEIGHT = 0.75;
/** As a share of the type's size. */
const NARROW_LETTER = 0.42;

/** Places each phrase of a page's text where its words stood. */
export function layOut(text: string, page: Page): PageLayout {
  const scale = page.width > 0 ? Math.min(WIDTH / page.width, TALLEST / page.height) : 1;
  const [width, height] = page.width > 0 ? [page.width * scale, page.height * scale] : [WIDTH, 842];
  const phrases: Phrase[] = [];
  const placed = new Set<Word>();
  let next = 0;
  for (const { index: start, 0: printed } of textAt({ text }, page).matchAll(PHRASE)) {
    const end = start + printed.length;
    while ((page.words[next]?.end ?? Number.POSITIVE_INFINITY) <= page.start + start) next++;
    let last = next;
    while ((page.words[last]?.start ?? Number.POSITIVE_INFINITY) < page.start + end) last++;
    // The words of a name that was replaced across lines all point at the whole replacement.
    const words = firstLineOf(page.words.slice(next, last).filter((word) => !placed.has(word)));
    for (const word of words) placed.add(word);
    const place =
      words.length > 0 ? placeOf(words, scale, AMOUNT.test(printed)) : below(phrases.at(-1), printed);
    // A box that took in a rule or a neighbouring line is far taller than its letters.
    const tallest =
      page.source === 'ocr' && printed.length > 3 ? place.width / printed.length / NARROW_LETTER : place.size;
    phrases.push({ start, end, ...place, size: Math.min(place.size, tallest) });
  }
  return { width, height, phrases: withEvenSizes(phrases, page.source) };
}

function firstLineOf(words: Word[]): Word[] {
  const beside = (a: Box, b: Box): boolean => b.y < a.y + a.height + a.height / 4 && b.x >= a.x;
  const broken = words.findIndex((word, at) => at > 0 && !beside((words[at - 1] ?? word).box, word.box));
  return broken < 0 ? words : words.slice(0, broken);
}

type Place = Omit<Phrase, 'start' | 'end'>;

function placeOf(words: Word[], scale: number, exact: boolean): Place {
  const boxes = words.map(({ box }) => box);
  const snap = (value: number): number => (exact ? value * scale : Math.round((value * scale) / GRID) * GRID);
  const x = snap(boxes[0]?.x ?? 0);
  const right = snap(boxes.reduce((most, box) => Math.max(most, box.x + box.width), 0));
  const baselines = words.map(
    ({ box, confidence }) => box.y + box.height * (confidence === undefined ? 0.8 : 1),
  );
  const sizes = words.map(({ box, confidence }) => box.height / (confidence === undefined ? 1 : INK_HEIGHT));
  return { x, width: Math.max(GRID, right - x), y: median(baselines) * scale, size: median(sizes) * scale };
}

function below(previous: Phrase | undefined, printed: string): Place {
  const { x = 40, y = 40, size = USUAL_SIZE } = previous ?? {};
  return { x, y: y + 1.15 * size, size, width: (printed.length * size) / 2 };
}

/** Ink is taller with descenders and shorter without capitals, so sizes near a scan's usual one become it. */
function withEvenSizes(phrases: Phrase[], source: Page['source']): Phrase[] {
  if (source === 'text') return phrases;
  const usual = median(phrases.map(({ size }) => size));
  return phrases.map((phrase) =>
    phrase.size > 0.6 * usual && phrase.size < 1.4 * usual ? { ...phrase, size: usual } : phrase,
  );
}
