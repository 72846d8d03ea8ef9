import { overlaps, type TextRange } from '../../model/content.js';
import { fold } from '../../text/folding.js';
import { screenProse } from './prose.js';
import { screenSecrets } from './secrets.js';
import type { Sensitivity } from './sensitivity.js';

const MARKDOWN_HEADING = /^(#{1,6}) /;
/** "7. Staff" and "7.2 Leave" are headings, and "7. The roof was mended." is a sentence in a list. */
const NUMBERED_HEADING = /^\s*(?:\*\*)?(?:item )?(\d{1,4}(?:[./]\d{1,3})*)[.):]?\s+\p{Lu}.{0,70}$/iu;
const IN_CAPITALS = /^[^\p{Ll}]*\p{Lu}{4}[^\p{Ll}]*$/u;
/** These stand within an item of minutes, and start no new matter. */
const PROCEDURE =
  /^\W*(?:it was )?(?:resolved|resolution|agreed|noted|actions?|carried|motion|decision|recommend\w+|beschluss|vote)\b/i;
const MINUTES = /\b(?:minutes|meeting|protokoll|niederschrift|proces-verbal|compte[ -]rendu)\b/;
/** A few words between the end of one paragraph and the sentence that starts the next. */
const PLAIN_HEADING = /^\p{Lu}[\p{L}'’&-]*(?: [\p{L}'’&-]+){0,4}(?=\n+\p{Lu}.{15,})/gmu;
const MOST_HEADING_WORDS = 8;
/** With fewer, it is a letter or a report on one matter, and all of it is about that. */
const FEWEST_SECTIONS = 4;
const MOST_WITHHELD = 1 / 3;

interface Heading {
  start: number;
  title: string;
  level: number;
}

function levelOf(line: string): number | undefined {
  const marks = MARKDOWN_HEADING.exec(line)?.[1];
  if (marks) return marks.length;
  if (PROCEDURE.test(line)) return undefined;
  const words = line.trim().split(/\s+/).length;
  if (words > MOST_HEADING_WORDS || /\d[.,]\d\d\b/.test(line.replace(/^\s*[\d./]+/, ''))) return undefined;
  const number = NUMBERED_HEADING.exec(line)?.[1];
  const isCapitals = IN_CAPITALS.test(line);
  if (number && (isCapitals || !/[.,;]\s*$/.test(line))) return number.split('.').length;
  return isCapitals && !/\d/.test(line) ? 1 : undefined;
}

function headingsOf(text: string): Heading[] {
  const lines = [...text.matchAll(/^.{3,200}$/gm)].flatMap(({ 0: title, index }) => {
    const level = levelOf(title);
    return level ? [{ start: index, title, level }] : [];
  });
  // A numbered line with nothing under it is an item of a list, and belongs to the section above.
  const marked = lines.filter(({ start, title, level }, position) => {
    const next = lines[position + 1];
    const isEmpty = !text.slice(start + title.length, next?.start).trim();
    return !isEmpty || !NUMBERED_HEADING.test(title) || (next?.level ?? 0) > level;
  });
  if (marked.length >= FEWEST_SECTIONS || !MINUTES.test(fold(text.slice(0, 200)))) return marked;
  // A word processor's headings come with neither a number nor a mark.
  return [...text.matchAll(PLAIN_HEADING)]
    .filter(
      ({ 0: title, index }) =>
        !PROCEDURE.test(title) && !/[,:]\s*$/.test(text.slice(Math.max(0, index - 4), index)),
    )
    .map(({ 0: title, index }) => ({ start: index, title, level: 1 }));
}

/** The lines outside the sections that repeat a heading of some length, as an agenda does. */
function echoesOf(text: string, title: string, sections: readonly TextRange[]): TextRange[] {
  const words = fold(title)
    .replace(/^[^\p{L}]+/u, '')
    .trim();
  if (words.split(' ').length < 3) return [];
  return [...text.matchAll(/^.+$/gm)]
    .filter(([line]) => fold(line).includes(words))
    .map(({ 0: line, index }) => ({ start: index, end: index + line.length }))
    .filter((line) => !sections.some((section) => overlaps(section, line)));
}

/**
 * The sections to leave out of a document that deals with many matters under headings, as minutes do. Gives nothing
 * if that is not safe: the document has few sections, opens with the sensitive matter, or is largely about it.
 */
export function sensitiveSections(
  text: string,
  counts: (finding: Sensitivity) => boolean,
): (TextRange & Sensitivity)[] | undefined {
  const found = headingsOf(text);
  if (found.length < FEWEST_SECTIONS) return undefined;
  const headings = [{ start: 0, title: '', level: Infinity }, ...found];
  const sections: (TextRange & Sensitivity)[] = [];
  for (const [position, { start, level }] of headings.entries()) {
    if (start < (sections.at(-1)?.end ?? 0)) continue;
    const end = headings[position + 1]?.start ?? text.length;
    const own = text.slice(start, end);
    const finding = screenProse(fold(own), false).find(counts);
    if (!finding) {
      // A dial-in PIN says nothing of what its section is about, so the rest of the section stays.
      const secret = screenSecrets(own).find((one) => one.inProse && counts(one));
      if (secret) sections.push({ ...secret, ...paragraphsWithSecrets(own, start) });
      continue;
    }
    if (position <= 1) return undefined;
    // Its subsections go on about the same matter.
    let next = position + 1;
    while ((headings[next]?.level ?? 0) > level) next++;
    sections.push({ ...finding, start, end: headings[next]?.start ?? text.length });
  }
  const titles = new Map(found.map(({ start, title }) => [start, title]));
  for (const section of [...sections]) {
    const echoes = echoesOf(text, titles.get(section.start) ?? '', sections);
    sections.push(...echoes.map((echo) => ({ ...section, ...echo })));
  }
  const withheld = sections.reduce((total, { start, end }) => total + end - start, 0);
  return sections.length > 0 && withheld <= MOST_WITHHELD * text.length ? sections : undefined;
}

/** From the first paragraph that gives a secret to the last. If none does by itself, it is all of the text. */
function paragraphsWithSecrets(text: string, offset: number): TextRange {
  const paragraphs = [...text.matchAll(/(?:^[ \t]*\S.*\n?)+/gm)].filter(
    ([one]) => screenSecrets(one).length > 0,
  );
  const last = paragraphs.at(-1);
  return {
    start: offset + (paragraphs[0]?.index ?? 0),
    end: offset + (last ? last.index + last[0].length : text.length),
  };
}
