import type { Span } from '../../model/private/span.js';
import { ticketNumbers } from '../detect/case-numbers.js';
import { handleAt, mayBeHandle, tagsIn } from '../detect/handles.js';
import { gapBefore, inZone, type Scene, type SceneBlock, ZONE } from '../detect/scene.js';
import type { Lexicon } from '../lexicon/lexicon.js';
import { isPersonName } from '../words/gazetteer.js';
import type { Token } from '../words/tokens.js';

const MOST_PIECES = 8;
const SEPARATORS = new Set(['', ...' ._+/:-']);
const REASON = 'an identifier elsewhere in the estate';

/** The known handles, ids and accounts in a text, with any separators. The rescan reads by the same rule. */
export function knownIdentifiers(
  { identifiers: { known } }: Lexicon,
  scene: Pick<SceneBlock, 'text' | 'tokens' | 'from' | 'to'>,
  spaced = false,
): Span[] {
  const found: Span[] = [];
  const { tokens } = scene;
  for (let first = scene.from; first < scene.to; first++) {
    const { start } = tokens[first] as Token;
    let key = '';
    let hasSpace = false;
    let splitsDigits = false;
    for (let last = first; last < Math.min(tokens.length, first + MOST_PIECES); last++) {
      const token = tokens[last] as Token;
      if (last > first) {
        const gap = gapBefore(scene, last);
        if (!SEPARATORS.has(gap)) break;
        // Only numbers and plates are written with spaces.
        if (gap === ' ' && !spaced && token.shape !== 'digits' && tokens[last - 1]?.shape !== 'digits') break;
        hasSpace ||= gap === '/' || gap === ':' || (gap === ' ' && !spaced);
        splitsDigits ||= token.shape === 'digits' && tokens[last - 1]?.shape === 'digits';
      }
      key += token.key;
      const type = known.get(key);
      if (!type) continue;
      const isNumber = /^\d+$/.test(key);
      const isWhole = tokens[first - 1]?.end !== start && tokens[last + 1]?.start !== token.end;
      const fits =
        type === 'HANDLE'
          ? !hasSpace && (isWhole || key.length > 4)
          : isWhole &&
            (isNumber ? !splitsDigits || isGroupedAlike(scene.text.slice(start, token.end), type) : true);
      if (fits && !(type === 'RECORD_ID' && /\s/.test(scene.text.slice(start, token.end))))
        found.push({ start, end: token.end, type, reason: REASON });
    }
  }
  return found;
}

/** A sort code or an account number may be written in groups, and a long id may have had them. */
function isGroupedAlike(written: string, type: Span['type']): boolean {
  if (type === 'ACCOUNT') return /^\d\d([ -])\d\d\1\d\d$|^\d{3,4}(?:[ -]\d{2,4}){1,4}$/.test(written);
  return type === 'RECORD_ID' && written.length > 10;
}

/** Whether digits that equal a known number stand as that number, and not as an amount or a quantity. */
function standsAsNumber(scene: Scene, span: Span): boolean {
  const written = scene.text.slice(span.start, span.end);
  if (!/^\d+$/.test(written))
    return !/^\d+$/.test(written.replace(/[ -]/g, '')) || !inZone(scene, span, ZONE.figure);
  if (scene.figures[span.start]) return false;
  if (written.length >= 8) return !written.endsWith('0000');
  if (inZone(scene, span, ZONE.figure, ZONE.code) || written.endsWith('00')) return false;
  const [before, after] = [
    scene.text.slice(Math.max(0, span.start - 12), span.start),
    scene.text.slice(span.end, span.end + 4),
  ];
  if (/(?:^|\s)[-+]$/.test(before)) return false;
  // Four digits are a card's only among a bank's own capitals.
  return span.type !== 'CARD' || /[A-Z]{3}\d{0,6} $|[*#x.]$/.test(before) || /^ [A-Z]{3}/.test(after);
}

/** The identifiers that the estate has taught. */
export function* identifiers(scene: SceneBlock, lexicon: Lexicon): Generator<Span> {
  const { text } = scene;
  for (const span of knownIdentifiers(
    lexicon,
    scene,
    scene.zones[0] === ZONE.path && !scene.content.tables,
  )) {
    const written = text.slice(span.start, span.end);
    // With a capital it is a word of a name, which keeps that name's type.
    const isNameWord = span.type === 'HANDLE' && /^\p{Lu}\p{Ll}+$/u.test(written);
    if (isNameWord) yield { ...span, type: isPersonName(written.toLowerCase()) ? 'PERSON' : 'NAME' };
    else if (span.type === 'HANDLE' || standsAsNumber(scene, span)) yield span;
  }
}

/** The numbers of the estate's tickets, and the values of its tags that hold people. */
export function* ticketsAndTags({ text }: Scene, lexicon: Lexicon): Generator<Span> {
  const { userTags, trackers } = lexicon.identifiers;
  yield* ticketNumbers(text, trackers);
  for (const tag of userTags.size > 0 ? tagsIn(text) : []) {
    if (userTags.has(tag.key) && mayBeHandle(tag.value)) yield handleAt(text, tag, 'its tag holds people');
  }
}
