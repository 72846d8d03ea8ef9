import type { Analysed } from '../../anonymise/harvest.js';
import { HARVEST_VERSION, type NameModel } from '../../anonymise/index.js';
import { DOMAINS } from '../../domains/index.js';
import { EXTRACT_VERSION } from '../../extract/index.js';
import type { Outline } from '../../model/private/entry.js';
import { READ_VERSION } from '../../read/index.js';
import type { FileCache, Stamps } from '../../workspace/index.js';
import { VERSION } from '../package-root.js';
import { limitsOf, type Recipe } from '../recipe/index.js';

export type Cached = Analysed & { outline: Outline };
export type Cache = FileCache<Cached>;

export function withOutline(analysed: Analysed): Cached {
  const { path, parent, hash, format, status, reason, container, text } = analysed.document;
  const empty = !/\S/.test(text);
  return { ...analysed, outline: { path, parent, hash, format, status, reason, container, empty } };
}

export function cachedResults(cache: Cache, file: string): Analysed[] {
  return cache.all('document', file).map((document, position) => ({
    document,
    extraction: cache.get('extraction', file, position),
    harvest: cache.get('harvest', file, position),
  }));
}

export function stampsOf(recipe: Recipe, nameModel?: NameModel): Stamps {
  // The time limit decides whether there is a result, not what it is.
  const { secondsPerFile: _, ...limits } = limitsOf(recipe);
  return {
    // A release may change a reader or its library without raising a stage's own number.
    read: JSON.stringify([VERSION, READ_VERSION, limits, recipe.ocr]),
    analysis: analysisStamp(nameModel),
  };
}

export function analysisStamp(nameModel?: NameModel): string {
  return JSON.stringify([
    EXTRACT_VERSION,
    DOMAINS.version,
    HARVEST_VERSION,
    ...(nameModel ? [nameModel.stamp] : []),
  ]);
}

/** Whether this release made the analysis, with or without a name model. */
export function isAnalysisCurrent({ analysis }: Stamps): boolean {
  return analysis === analysisStamp() || analysis.startsWith(analysisStamp().replace(/]$/, ','));
}
