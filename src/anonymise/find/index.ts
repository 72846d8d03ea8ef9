import type { TextRange } from '../../model/content.js';
import type { SourceDocument } from '../../model/private/document.js';
import type { Span } from '../../model/private/span.js';
import { decodeSource } from '../decode/index.js';
import { detect, NAME_TYPES } from '../detect/index.js';
import { columns } from '../detect/labelled.js';
import { hasMark, markRange } from '../detect/marks.js';
import { knownPartyFields } from '../detect/party-fields.js';
import { recordFields } from '../detect/records.js';
import { blocksOf, createScene, inZone, type Scene, ZONE } from '../detect/scene.js';
import type { Harvest } from '../harvest.js';
import type { Lexicon } from '../lexicon/lexicon.js';
import { tokensInPhrases } from '../lexicon/phrases.js';
import { isOverruledTerm, termOf } from '../lexicon/verdicts.js';
import { ReviewedMerge } from '../review/spans.js';
import { isOrdinary } from '../words/dictionary.js';
import { isPersonName } from '../words/gazetteer.js';
import { memoisedInDocument } from '../words/memo.js';
import { wordKeys } from '../words/tokens.js';
import { CERTAIN_DIGITS, knownNumbers } from './certain.js';
import { identifiers, ticketsAndTags } from './identifiers.js';
import { mergeSpans } from './merge.js';
import { knownNames } from './names.js';
import { referenceFinder } from './references.js';
import { shortNames } from './short-names.js';

/** Adds what the estate knows to what the text showed by itself. */
export function spansOfScene(
  scene: Scene,
  lexicon: Lexicon,
  findings: Iterable<Span> = detect(scene),
): Span[] {
  const { text } = scene;
  const numbers = knownNumbers(lexicon, text).filter(
    (number) => number.digits.length >= CERTAIN_DIGITS || !inZone(scene, number, ZONE.figure, ZONE.code),
  );
  const references = referenceFinder(scene, lexicon);
  const serials = references.stated;
  const [names, ids, short, spared]: [Span[], Span[], Span[], TextRange[]] = [[], [], [], []];
  const reviewed = lexicon.rulings && new ReviewedMerge(scene, lexicon.rulings);
  for (const block of blocksOf(scene)) {
    for (const span of references.inBlock(block)) serials.push(span);
    for (const span of knownNames(block, lexicon)) names.push(span);
    for (const span of identifiers(block, lexicon)) ids.push(span);
    for (const span of shortNames(block, lexicon)) short.push(span);
    if (reviewed) reviewed.read(block);
    else for (const token of tokensInPhrases(lexicon.never, text, block)) spared.push(token);
  }
  const isCode = (span: Span): boolean =>
    (span.type === 'ACCOUNT' || span.type === 'REFERENCE' || span.type === 'RECORD_ID') &&
    lexicon.accountCodes.has(text.slice(span.start, span.end));
  // A known reference says which of its digits to map, so it overrules "a long number".
  const serialMarks = new Uint8Array(text.length);
  for (const { start, end } of serials) markRange(serialMarks, 1, start, end);
  const isOverruled = (span: Span): boolean => span.type === 'REFERENCE' && hasMark(serialMarks, 1, span);
  const termIn = memoisedInDocument(termOf);
  const isWords = (span: Span): boolean =>
    NAME_TYPES.has(span.type) &&
    isOverruledTerm(termIn(text.slice(span.start, span.end)), span, lexicon.ordinary);
  const kept: Span[] = [];
  for (const span of findings) if (!isCode(span) && !isOverruled(span) && !isWords(span)) kept.push(span);
  for (const span of knownPartyFields(scene, lexicon.partyFields)) if (!isWords(span)) kept.push(span);
  const found = kept.concat(names, ids, [...ticketsAndTags(scene, lexicon)], short, numbers, serials);
  return reviewed ? reviewed.merge(found) : mergeSpans(text, found, spared);
}

type Found = Pick<Harvest, 'findings' | 'languages'>;

/** The second pass: all that a build replaces in a document's text, sorted and without overlaps. */
export function findSpans(source: SourceDocument, harvest: Found, lexicon: Lexicon): Span[] {
  const { decoded, document, extraction } = decodeSource(source.document, source.extraction);
  const showsLanguage = harvest.languages.length > 0;
  const scene = createScene(document, extraction, {
    languages: showsLanguage ? harvest.languages : lexicon.languages,
  });
  // A text too short to show its language was harvested as English. Now the estate's languages count.
  const isForeignWord = ({ type, start, end }: Span): boolean =>
    type === 'NAME' &&
    wordKeys(scene.text.slice(start, end)).every(
      (key) => isOrdinary(key, scene.languages) && !isPersonName(key),
    );
  const mayBeForeign = !showsLanguage && lexicon.languages.length !== 1;
  function* findings(): Generator<Span> {
    for (const finding of harvest.findings) {
      const span = decoded.toDecoded(finding);
      if (!(mayBeForeign && isForeignWord(span))) yield span;
    }
    // Revisions may have added fields and column roles since the harvest.
    yield* recordFields(scene);
    yield* columns(scene);
  }
  return spansOfScene(scene, lexicon, findings()).map(decoded.toWritten);
}
