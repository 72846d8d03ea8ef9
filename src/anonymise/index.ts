export { withoutHiddenRecords } from './deliver/hidden.js';
export { type Anonymiser, createAnonymiser } from './deliver/index.js';
export { findSpans } from './find/index.js';
export { HARVEST_VERSION, type Harvest, harvest, withholdingReason, withSpans } from './harvest.js';
export { buildLexicon } from './lexicon/build.js';
export type { Lexicon } from './lexicon/lexicon.js';
export { measureRecall, type PlantedRecall } from './plant.js';
export { createRescanner, type Hit, type Rescanner } from './rescan.js';
export type { SurrogateStore } from './surrogates/book.js';
