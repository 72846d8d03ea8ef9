import type { Lexicon } from './lexicon.js';
import type { Model } from './model.js';

export interface ReadWord {
  text: string;
  /** The step at which each character starts. */
  steps: number[];
  /** On Tesseract's scale: at most 0.97, or 0.93 for a word that is neither listed nor a number. */
  confidence: number;
}

interface Letter {
  output: number;
  step: number;
  before?: Letter;
}

/** One way to read the line so far. Its two weights are for paths that end in a blank and in its last letter. */
interface Reading {
  /** Since the last space. */
  word: string;
  last?: Letter;
  blank: number;
  held: number;
  /** The weight of the strongest path into it, which gives it its history. */
  strongest: number;
}

const BEAM = 10;
/** An output with less than this share of the likeliest's chance is not followed, as a logarithm. */
const FAINTEST = -6;
const NEGLIGIBLE = 1e-5;
/** What each letter of a listed word or a number adds to the logarithm of its chance, up to so many letters. */
const FAVOUR = 0.5;
const MOST_FAVOURED = 8;

/** Two broad letters that start fewer steps apart than this have their chance multiplied by `CROWDED`. */
const FEWEST_STEPS = 3;
const CROWDED = 0.02;
const BROAD = /^[A-HK-Z02-9$§]{2}$/;

const AROUND_WORD = /^[("'“‘„«[]{0,2}(.*?)[)"'”’»\].,:;!?]{0,3}$/u;
const NUMBER = /^[-+#$£€]?\d+(?:[-.,:/]\d+)*[%€]?$/;

/** The likeliest words, by a CTC beam search that favours listed words and numbers. */
export function decode(scores: Float32Array, { alphabet, lexicon }: Model): ReadWord[] {
  const chances = chancesOf(scores, alphabet.length);
  const favours = new Map<string, number>();
  const favour = (word: string): number => {
    const known = favours.get(word) ?? Math.exp(FAVOUR * Math.min(MOST_FAVOURED, knownLength(word, lexicon)));
    favours.set(word, known);
    return known;
  };
  let beam: Reading[] = [{ word: '', blank: 1, held: 0, strongest: 1 }];
  for (const [step, likely] of chances.entries()) {
    const next = new Map<string, Reading>();
    for (const { word, last, blank, held } of beam) {
      for (const [output, chance] of likely) {
        const text = alphabet[output];
        const [weight, letter] = [(blank + held) * chance, { output, step, before: last }];
        if (!text || (text === ' ' && !word)) follow(next, word, last, weight, 0);
        else if (text === ' ') follow(next, '', letter, weight * favour(word), 0);
        else if (output !== last?.output)
          follow(next, word + text, letter, 0, weight * roomFor(letter, alphabet));
        else {
          // A letter is doubled only across a blank.
          follow(next, word, last, 0, held * chance);
          follow(next, word + text, letter, 0, blank * chance);
        }
      }
    }
    beam = strongestOf([...next.values()]);
  }
  const final = (reading: Reading): number => weightOf(reading) * favour(reading.word);
  const best = beam.reduce((a, b) => (final(b) > final(a) ? b : a));
  return splitAtSpaces(best.last, alphabet).map((letters) => {
    const text = letters.map(({ output }) => alphabet[output]).join('');
    const weakest = Math.min(
      ...letters.map((letter) => peakOf(letter, chances)),
      unrivalled(letters, chances, alphabet),
    );
    const steps = letters.map(({ step }) => step);
    return { text, steps, confidence: confidenceOf(weakest, favour(text) > 1) };
  });
}

/** Torn between two look-alikes, the network may give both for one shape, as in `S5`. Two real ones need more steps. */
function roomFor({ output, step, before }: Letter, alphabet: string[]): number {
  if (!before || step - before.step >= FEWEST_STEPS) return 1;
  return BROAD.test(`${alphabet[before.output]}${alphabet[output]}`) ? CROWDED : 1;
}

/** For each step, the outputs that are worth following and their probabilities. */
function chancesOf(scores: Float32Array, outputs: number): [output: number, chance: number][][] {
  const chances: [number, number][][] = [];
  for (let start = 0; start < scores.length; start += outputs) {
    let top = -Infinity;
    for (let at = start; at < start + outputs; at++) top = Math.max(top, scores[at] as number);
    const likely: [number, number][] = [];
    let total = 0;
    for (let output = 0; output < outputs; output++) {
      const below = (scores[start + output] as number) - top;
      if (below < FAINTEST) continue;
      const weight = Math.exp(below);
      likely.push([output, weight]);
      total += weight;
    }
    for (const entry of likely) entry[1] /= total;
    chances.push(likely);
  }
  return chances;
}

/** Readings that differ only in earlier words become one, which leaves the beam to the word in hand. */
function follow(
  next: Map<string, Reading>,
  word: string,
  last: Letter | undefined,
  blank: number,
  held: number,
): void {
  const weight = blank + held;
  const known = next.get(word);
  if (!known) next.set(word, { word, last, blank, held, strongest: weight });
  else {
    known.blank += blank;
    known.held += held;
    if (weight > known.strongest) [known.last, known.strongest] = [last, weight];
  }
}

const weightOf = ({ blank, held }: Reading): number => blank + held;

/** Scaled so that the best weighs 1, since a long line's weights would dwindle to nothing. */
function strongestOf(readings: Reading[]): Reading[] {
  const sorted = readings.sort((a, b) => weightOf(b) - weightOf(a)).slice(0, BEAM);
  const top = weightOf(sorted[0] as Reading);
  for (const reading of sorted) {
    reading.blank /= top;
    reading.held /= top;
  }
  return sorted.filter((reading) => weightOf(reading) > NEGLIGIBLE);
}

/** Of a listed word or a number, without the punctuation around it. 0 for anything else. */
function knownLength(word: string, lexicon: Lexicon): number {
  const core = AROUND_WORD.exec(word)?.[1] ?? '';
  return NUMBER.test(core) || lexicon.has(core) ? core.length : 0;
}

function splitAtSpaces(last: Letter | undefined, alphabet: string[]): Letter[][] {
  const words: Letter[][] = [[]];
  for (let letter = last; letter; letter = letter.before) {
    if (alphabet[letter.output] === ' ') words.unshift([]);
    else words[0]?.unshift(letter);
  }
  return words.filter((letters) => letters.length > 0);
}

/** A letter's chance at its best step, which may be just beside the one at which it starts. */
function peakOf({ output, step }: Letter, chances: [number, number][][]): number {
  const near = chances.slice(Math.max(0, step - 1), step + 3).flat();
  return Math.max(...near.map(([other, chance]) => (other === output ? chance : 0)));
}

/** The least chance, at any of a word's steps, of a blank, a space or the letters that were read there. */
function unrivalled(letters: Letter[], chances: [number, number][][], alphabet: string[]): number {
  const shares = letters.flatMap(({ output, step, before }, index) => {
    const next = letters[index + 1];
    const isRival = (other: number): boolean =>
      other !== output &&
      other !== before?.output &&
      other !== next?.output &&
      alphabet[other]?.trim() !== '';
    return chances
      .slice(index === 0 ? Math.max(0, step - 2) : step, next?.step ?? step + 4)
      .map((likely) => likely.reduce((left, [other, chance]) => (isRival(other) ? left - chance : left), 1));
  });
  return Math.max(NEGLIGIBLE, Math.min(...shares));
}

/** Tesseract's formula, to which the thresholds of the later stages are set. */
function confidenceOf(weakest: number, isKnown: boolean): number {
  const certainty = (Math.log(weakest) - 0.085) * (isKnown ? 1 : 2.25);
  return Math.max(0, Math.round(100 + 35 * certainty) / 100);
}
