import { overlaps } from '../../model/content.js';
import type { DeliveredDocument } from '../../model/delivered.js';
import { mapList } from '../../model/packed.js';
import type { SourceDocument } from '../../model/private/document.js';
import type { Span } from '../../model/private/span.js';
import { throughEscapes } from '../decode/encode.js';
import { decode } from '../decode/index.js';
import type { FieldZone } from '../detect/fields.js';
import { detect } from '../detect/index.js';
import { partyAt } from '../detect/party.js';
import { createScene, type Scene, ZONE } from '../detect/scene.js';
import { distinctiveWord } from '../find/certain.js';
import { spansOfScene } from '../find/index.js';
import { pathScene, pathStems } from '../find/paths.js';
import type { Lexicon } from '../lexicon/lexicon.js';
import { markPhrases } from '../lexicon/phrases.js';
import { applyEdits, type Edit } from '../surrogates/edit.js';
import { createEditor, editsOfMerges } from '../surrogates/index.js';
import { createCiphers } from '../surrogates/keyed.js';
import { issueSurrogates, type SurrogateStore } from '../surrogates/words.js';
import { FEW_TEXTS, memoised, memoisedInDocument } from '../words/memo.js';
import { isWord, tokenise } from '../words/tokens.js';
import { deliverContent, deliverReadings } from './content.js';
import { hiddenRanges, withoutHiddenRecords } from './hidden.js';
import { deliverRecord, type RecordContext } from './records.js';
import { revise } from './revision.js';

export interface Anonymiser {
  /** Pseudonymises a document. `spans` are those that `findSpans` gave for it, and `edits` are their replacements. */
  deliver(source: SourceDocument, spans: Span[], edits?: Edit[]): DeliveredDocument;
  /** What `deliver` puts in the place of these spans. */
  edits(text: string, spans: Span[]): Edit[];
  /** What `deliver` puts in the place of the names that a reviewer merged into others. */
  merges(text: string): Edit[];
  /** Pseudonymises text that people typed, such as a reviewer's note. */
  text(typed: string): string;
  /** How many stored surrogates were replaced, because a real name of the estate now equals them. */
  reissued: number;
  /** The surrogates of the numbers that the cipher would have turned into real ones. */
  moved: ReadonlyMap<string, string>;
  /** All that it has worked out from the lexicon and the store. A rebuild redoes a document if what it looked up in them has changed. */
  tables: object;
}

export function createAnonymiser({
  key,
  lexicon,
  store,
  moved,
}: {
  key: Uint8Array;
  lexicon: Lexicon;
  store: SurrogateStore;
  /** Passing the `moved` of an earlier anonymiser with this key and lexicon saves working it out again. */
  moved?: Anonymiser['moved'];
}): Anonymiser {
  const ciphers = createCiphers(
    key,
    moved ?? [...lexicon.references.cores, ...lexicon.identifiers.known.keys()],
  );
  const surrogates = issueSurrogates(key, lexicon, store, ciphers);
  const context = { key, lexicon, surrogates, ciphers };
  const editsOf = throughEscapes(createEditor(context));
  const rewriteScene = (text: string, scene: Scene, extra: Span[] = []): string => {
    const spans = spansOfScene(scene, lexicon, [...detect(scene), ...extra]);
    return applyEdits(text, editsOf(text, spans.map(decode(text).toWritten)));
  };

  const rewrite = (written: string, zone?: FieldZone | 'cell'): string => {
    const { text } = decode(written);
    const range = { start: 0, end: text.length };
    const reference = { kind: 'text' as const, value: text, at: range, confirmedBy: [] };
    const records = zone === 'reference' ? [{ type: 'blank' as const, reference }] : [];
    const scene = createScene(
      { text },
      { records, tables: [] },
      { zone: ZONE[zone ?? 'prose'], languages: lexicon.languages },
    );
    const party = zone === 'party' ? partyAt(text, range, 'a party') : undefined;
    return rewriteScene(written, scene, party && [party]);
  };
  const scrub = (value: string): string => {
    const tokens = tokenise(value);
    const known = tokens.filter(
      (token) => isWord(token) && token.key.length > 3 && distinctiveWord(lexicon, token),
    );
    if (known.length === 0) return value;
    const never = markPhrases(lexicon.never, value, tokens);
    const spared = new Set(tokens.filter((_, index) => never[index]));
    const words = known.filter((token) => !spared.has(token));
    return applyEdits(
      value,
      editsOf(
        value,
        words.map(({ start, end }) => ({ start, end, type: 'NAME', reason: 'unwrapped' })),
      ),
    );
  };
  const rewriteLiteral = memoised((text) => rewrite(text, 'cell'), FEW_TEXTS);
  const rewriteStem = memoised((stem) => rewriteScene(stem, pathScene(stem, lexicon.languages)), FEW_TEXTS);
  const rewritePath = (path: string): string =>
    applyEdits(
      path,
      pathStems(path).map(({ start, end }) => ({ start, end, text: rewriteStem(path.slice(start, end)) })),
    );

  const deliver = (
    { id, parentId, document, extraction }: SourceDocument,
    spans: Span[],
    all = editsOf(document.text, spans),
  ): DeliveredDocument => {
    const hidden = hiddenRanges(document);
    const edits = all.filter((edit) => !hidden.some((range) => overlaps(range, edit)));
    const revision = revise(
      document.text,
      [...edits, ...hidden.map((range) => ({ ...range, text: '' }))].sort((a, b) => a.start - b.start),
    );
    const { kind, date, notBefore, records, tables } = withoutHiddenRecords(document, extraction);
    const rewriterFor = memoisedInDocument((zone) =>
      memoisedInDocument((value) => rewrite(value, (zone || undefined) as FieldZone | undefined)),
    );
    const forRecords: RecordContext = {
      original: document.text,
      revision,
      rewrite: (value, zone) => rewriterFor(zone ?? '')(value),
      scrub: memoisedInDocument(scrub),
    };
    return {
      id,
      path: rewritePath(document.path),
      ...(parentId && { parent: parentId }),
      format: document.format,
      content: deliverContent(document, revision, rewriteLiteral),
      extraction: {
        kind,
        ...(date && { date }),
        ...(notBefore && { notBefore }),
        records: mapList(records, (record) => deliverRecord(record, forRecords)),
        tables: deliverReadings(document, tables, revision),
      },
    };
  };
  return {
    deliver,
    edits: editsOf,
    merges: (text) => editsOfMerges(text, context),
    text: (typed) => rewrite(typed),
    reissued: surrogates.reissued,
    moved: ciphers.moved,
    tables: [surrogates.tables, ciphers.moved],
  };
}
