import type { Analysed } from '../../anonymise/harvest.js';
import { HARVEST_VERSION, type NameModel } from '../../anonymise/index.js';
import { DOMAINS } from '../../domains/index.js';
import { EXTRACT_VERSION } from '../../extract/index.js';
import { toJson, viewJson } from '../../model/packed.js';
import type { Outline } from '../../model/private/entry.js';
import { READ_VERSION } from '../../read/index.js';
import type { FileCache, Stamps, StoredResult } from '../../workspace/cache.js';
import { VERSION } from '../package-root.js';
import { limitsOf, type Recipe } from '../recipe/index.js';

export type Cache = FileCache<Analysed & { outline: Outline }>;

/** Turns a result into the JSON that the cache holds, which is also cheaper than objects to pass between threads. */
export function toStored({ document, extraction, harvest }: Analysed): StoredResult {
  const { path, parent, hash, format, status, reason, container, text } = document;
  const outline: Outline = { path, parent, hash, format, status, reason, container, empty: !/\S/.test(text) };
  return {
    outline: toJson(outline),
    harvest: toJson(harvest),
    extraction: toJson(extraction),
    document: toJson(document),
  };
}

export function fromStored({ document, extraction, harvest }: Omit<StoredResult, 'outline'>): Analysed {
  return { document: viewJson(document), extraction: viewJson(extraction), harvest: viewJson(harvest) };
}

export function cachedResults(cache: Cache, file: string): Analysed[] {
  return Array.from({ length: cache.count(file) }, (_, position) => fromStored(cache.json(file, position)));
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
