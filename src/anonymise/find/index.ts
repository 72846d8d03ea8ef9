import type { SourceDocument } from '../../model/private/document.js';
import type { Span } from '../../model/private/span.js';
import { decodeSource } from '../decode/index.js';
import { detect } from '../detect/index.js';
import { columns } from '../detect/labelled.js';
import { knownPartyFields } from '../detect/party-fields.js';
import { recordFields } from '../detect/records.js';
import { createScene, inZone, type Scene, ZONE } from '../detect/scene.js';
import type { Harvest } from '../harvest.js';
import type { Lexicon } from '../lexicon/lexicon.js';
import { markPhrases } from '../lexicon/phrases.js';
import { isOverruledName } from '../lexicon/verdicts.js';
import { mergeAsRuled } from '../review/spans.js';
import { isOrdinary } from '../words/dictionary.js';
import { isPersonName } from '../words/gazetteer.js';
import { wordKeys } from '../words/tokens.js';
import { CERTAIN_DIGITS, knownNumbers } from './certain.js';
import { identifiers } from './identifiers.js';
import { mergeSpans } from './merge.js';
import { knownNames } from './names.js';
import { references } from './references.js';
import { shortNames } from './short-names.js';

/** Adds what the estate knows to what the text showed by itself. */
export function spansOfScene(scene: Scene, lexicon: Lexicon, findings: Span[] = detect(scene)): Span[] {
  const numbers = knownNumbers(lexicon, scene.text).filter(
    (number) => number.digits.length >= CERTAIN_DIGITS || !inZone(scene, number, ZONE.figure, ZONE.code),
  );
  const serials = [...references(scene, lexicon)];
  const isCode = (span: Span): boolean =>
    (span.type === 'ACCOUNT' || span.type === 'REFERENCE' || span.type === 'RECORD_ID') &&
    lexicon.accountCodes.has(scene.text.slice(span.start, span.end));
  // A known reference says which of its digits to map, so it overrules "a long number".
  const serialMarks = new Uint8Array(scene.text.length);
  for (const { start, end } of serials) serialMarks.fill(1, start, end);
  const isOverruled = (span: Span): boolean =>
    span.type === 'REFERENCE' && serialMarks.subarray(span.start, span.end).includes(1);
  const isWords = (span: Span): boolean =>
    isOverruledName(scene.text.slice(span.start, span.end), span, lexicon.ordinary);
  const found = [
    ...findings.filter((span) => !isCode(span) && !isOverruled(span) && !isWords(span)),
    ...[...knownPartyFields(scene, lexicon.partyFields)].filter((span) => !isWords(span)),
    ...knownNames(scene, lexicon),
    ...identifiers(scene, lexicon),
    ...shortNames(scene, lexicon),
    ...numbers,
    ...serials,
  ];
  if (lexicon.rulings) return mergeAsRuled(scene, lexicon.rulings, found);
  const never = markPhrases(lexicon.never, scene.text, scene.tokens);
  return mergeSpans(
    scene.text,
    found,
    scene.tokens.filter((_, index) => never[index]),
  );
}

/** The second pass: all that a build replaces in a document's text, sorted and without overlaps. */
export function findSpans(source: SourceDocument, harvest: Harvest, lexicon: Lexicon): Span[] {
  const { decoded, ...seen } = decodeSource(source.document, source.extraction);
  const findings = harvest.findings.map(decoded.toDecoded);
  return findDecoded({ ...source, ...seen }, { ...harvest, findings }, lexicon).map(decoded.toWritten);
}

function findDecoded({ document, extraction }: SourceDocument, harvest: Harvest, lexicon: Lexicon): Span[] {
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
  const findings =
    showsLanguage || lexicon.languages.length === 1
      ? harvest.findings
      : harvest.findings.filter((span) => !isForeignWord(span));
  // Estate-wide lessons may have added fields and roles since the harvest.
  return spansOfScene(scene, lexicon, [...findings, ...recordFields(scene), ...columns(scene)]);
}
