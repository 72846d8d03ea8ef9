export interface Stretch {
  text: string;
  /** Positions are shares of the run's whole width, from 0 to 1. */
  from: number;
  to: number;
}

/** Where each word of a run of text probably lies, when only the whole run's width is known. */
export function spreadWords(text: string, monospaced: boolean): Stretch[] {
  const stretches: Stretch[] = [];
  let position = 0;
  for (const part of text.split(/(\s+)/)) {
    const from = position;
    for (const letter of part) position += monospaced ? 1 : letterWidth(letter);
    if (part.trim()) stretches.push({ text: part, from, to: position });
  }
  return stretches.map(({ text, from, to }) => ({ text, from: from / position, to: to / position }));
}

/** In font sizes, for a typical proportional face. */
export function letterWidth(letter: string): number {
  return ASCII_WIDTHS[letter.charCodeAt(0)] ?? widthOf(letter);
}

const ASCII_WIDTHS = Array.from({ length: 128 }, (_, code) => widthOf(String.fromCharCode(code)));

function widthOf(letter: string): number {
  if (/[\s.,:;'’!|/ijlftI]/.test(letter)) return 0.27;
  if (/[-()[\]r]/.test(letter)) return 0.33;
  if (/[mwMW%@]/.test(letter)) return 0.84;
  return /\p{Lu}/u.test(letter) ? 0.68 : 0.54;
}
