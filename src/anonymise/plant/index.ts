import { faker } from '@faker-js/faker/locale/en_GB';
import { compareText, groupBy } from '../../model/collections.js';
import { overlaps, type TextRange } from '../../model/content.js';
import type { SourceDocument } from '../../model/private/document.js';
import type { EntityType, Span } from '../../model/private/span.js';
import type { Steps } from '../../model/steps.js';
import { decode } from '../decode/index.js';
import { detect } from '../detect/index.js';
import { matchesOf } from '../detect/scene.js';
import { findSpans, spansOfScene } from '../find/index.js';
import { pathScene, pathStems } from '../find/paths.js';
import { harvest } from '../harvest.js';
import { buildLexicon } from '../lexicon/build.js';
import type { Lexicon } from '../lexicon/lexicon.js';
import { keyedDraws } from '../surrogates/keyed.js';
import { type Place, plantedCopy } from './copy.js';

interface Tally {
  planted: number;
  found: number;
}

export interface PlantedRecall extends Tally {
  type: EntityType;
  places: (Tally & { place: Place })[];
}

/** Whether spans hold every letter and digit of a plant. */
function isCovered(written: string, plant: TextRange, spans: TextRange[]): boolean {
  const { text, toDecoded } = decode(written);
  const [{ start, end }, covers] = [
    toDecoded(plant),
    spans.filter((span) => overlaps(span, plant)).map(toDecoded),
  ];
  return matchesOf(text.slice(start, end), /[\p{L}\d]/gu).every((symbol) =>
    covers.some((span) => span.start <= start + symbol.start && start + symbol.start < span.end),
  );
}

/** What a build would replace in a copy, had the estate also learnt what that one copy teaches. */
function spansOfCopy(copy: SourceDocument, lexicon: Lexicon): { inText: Span[]; inPath: TextRange[] } {
  const { path } = copy.document;
  const found = harvest(copy.document, copy.extraction);
  const own = buildLexicon([{ path, harvest: found }], { organisation: [] });
  // One document is too little to show which words are ordinary.
  own.ordinary = lexicon.ordinary;
  const lexicons = [lexicon, own];
  return {
    inText: lexicons.flatMap((known) => findSpans(copy, found, known)),
    inPath: pathStems(path).flatMap((stem) => {
      const name = path.slice(stem.start, stem.end);
      const scene = pathScene(name, lexicon.languages);
      const findings = detect(scene);
      return lexicons
        .flatMap((known) => spansOfScene(scene, known, findings))
        .map(decode(name).toWritten)
        .map(({ start, end }) => ({ start: stem.start + start, end: stem.start + end }));
    }),
  };
}

interface Outcome {
  type: EntityType;
  place: Place;
  isFound: boolean;
}

function outcomesIn(source: SourceDocument, key: Uint8Array, lexicon: Lexicon): Outcome[] {
  faker.seed(keyedDraws(key, `plant ${source.id}`)(2 ** 31));
  const { copy, plants } = plantedCopy(source, lexicon, faker);
  const { inText, inPath } = spansOfCopy(copy, lexicon);
  return plants.map(({ type, place, ...range }) => {
    const isFound =
      place === 'file names'
        ? isCovered(copy.document.path, range, inPath)
        : isCovered(copy.document.text, range, inText);
    return { type, place, isFound };
  });
}

/**
 * Plants identifiers in a copy of each document, and counts those that are found whole. Each plant stands in one
 * document only, so the figures are those for the people whom the estate mentions least.
 */
export function measureRecall(
  sample: Iterable<SourceDocument>,
  { key, lexicon }: { key: Uint8Array; lexicon: Lexicon },
  steps?: Steps,
): PlantedRecall[] {
  const results: Outcome[] = [];
  for (const source of sample) {
    const plant = (): Outcome[] => outcomesIn(source, key, lexicon);
    results.push(...(steps ? steps.run(source.id, plant) : plant()));
  }
  const tally = (some: Outcome[]): Tally => ({
    planted: some.length,
    found: some.filter(({ isFound }) => isFound).length,
  });
  results.sort((a, b) => compareText(a.type, b.type) || compareText(a.place, b.place));
  return [...groupBy(results, ({ type }) => type)].map(([type, ofType]) => ({
    type,
    ...tally(ofType),
    places: [...groupBy(ofType, ({ place }) => place)].map(([place, some]) => ({ place, ...tally(some) })),
  }));
}
