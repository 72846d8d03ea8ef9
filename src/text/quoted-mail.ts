import type { TextRange } from '../model/content.js';

/** Lines after which the rest of a message is history. */
const DIVIDERS = [
  /^-{2,}\s*(original (message|appointment)|forwarded (message|by)|reply message|message (d['’]origine|original|transféré)|(mail|courriel) (original|transféré)|transféré par|(ursprüngliche[rn]?|weitergeleitete|original)[ -]?(nachricht|termin)|weitergeleitet von)/i,
  /^(begin forwarded message|début du message (réexpédié|transféré)|anfang der weitergeleiteten nachricht)\s?:/i,
  /^_{3,}\s*(reply|forward) (separator|header)/i,
  // GroupWise
  /^>>> .*\d{1,2}:\d{2}.*>>>$/,
];

const WROTE =
  /^(on\s.*\swrote|le\s.*\sa\s[ée]crit|am\s.*\sschrieb\b.*|at \d.*\swrote|.*@.*\s(wrote|schrieb|a écrit)(\s(on|am|le)\s.*)?)\s?:$/i;
const FROM = /^\*?(from|de|von|expéditeur)\s?:\*?\s*\S/i;
const SENT = /^\*?(sent|date|envoyé( le)?|gesendet|datum)\s?:/i;
const TO = /^\*?(to|à|a|pour|an)\s?:/i;
const SUBJECT = /^\*?(subject|objet|sujet|betreff|thema)\s?:/i;
/** Lotus Notes gives the sender, then a line that ends with the date and time, then To and Subject. */
const NOTES_STAMP =
  /\d{1,4}[/.-]\d{1,2}[/.-]\d{2,4},?\s+\d{1,2}:\d{2}(:\d{2})?(\s*[AP]M)?(\s+[A-Z]{2,4}\d?)?$/;

const LONGEST_MARKER = 400;
const HEADER_LINES = 14;

/** The parts of `text`, from `from` on, that repeat earlier messages. Answers between `>` lines stay new. */
export function quotedRanges(text: string, from: number): TextRange[] {
  const found = [...text.slice(from).matchAll(/^.*\S.*$/gm)];
  const lines = found.map(([line]) => line.trim().slice(0, LONGEST_MARKER));
  const startOf = (at: number): number => from + (found[at]?.index ?? 0);
  const ranges: TextRange[] = [];
  let previous = -2;
  const mark = (first: number, last: number): void => {
    const end = startOf(last) + (found[last]?.[0].trimEnd().length ?? 0);
    const open = ranges.at(-1);
    if (open && first <= previous + 1) open.end = end;
    else ranges.push({ start: startOf(first), end });
    previous = last;
  };

  for (let at = 0; at < lines.length; at++) {
    const attribution = attributionLength(lines, at);
    const opensQuote = attribution > 0 && lines[at + attribution]?.startsWith('>');
    const history = attribution > 0 && !opensQuote ? at : historyStart(lines, at);
    if (history !== undefined) {
      mark(history, lines.length - 1);
      break;
    }
    if (opensQuote || lines[at]?.startsWith('>')) mark(at, at + attribution);
    at += attribution;
  }
  return ranges;
}

/** A message's text, headers included, up to the first thing that it quotes. */
export function ownWords(message: string): string {
  // The message's own headers end at the first empty line, and would otherwise look like a quoted message's.
  return message.slice(0, quotedRanges(message, Math.max(0, message.indexOf('\n\n')))[0]?.start);
}

/** "On …, someone wrote:", which mail programs may wrap onto a second line. */
function attributionLength(lines: string[], at: number): number {
  const [line = '', next = ''] = lines.slice(at, at + 2);
  if (line.startsWith('>') || !/[\d@]/.test(line)) return 0;
  if (WROTE.test(line)) return 1;
  const isWrapped =
    /^(on|le|am)\s/i.test(line) && !/^(>|(on|le|am)\s)/i.test(next) && WROTE.test(`${line} ${next}`);
  return isWrapped ? 2 : 0;
}

function historyStart(lines: string[], at: number): number | undefined {
  const line = lines[at] ?? '';
  if (DIVIDERS.some((divider) => divider.test(line))) return at;
  const follows = (label: RegExp, within = HEADER_LINES): boolean =>
    lines.slice(at + 1, at + 1 + within).some((later) => label.test(later));
  const before = lines[at - 1] ?? '';
  if (FROM.test(line) && (follows(SENT, 4) || follows(TO, 3)) && follows(SUBJECT)) {
    return /^[_-]{5,}$/.test(before) ? at - 1 : at;
  }
  if (NOTES_STAMP.test(line) && !SENT.test(line) && follows(TO, 3) && follows(SUBJECT)) {
    const senderIsAbove = /^\d/.test(line) && before !== '' && before.length < 80 && !/[.!?]$/.test(before);
    return senderIsAbove ? at - 1 : at;
  }
  return undefined;
}
