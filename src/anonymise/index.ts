export { withoutHiddenRecords } from './deliver/hidden.js';
export { type Anonymiser, createAnonymiser } from './deliver/index.js';
export { findSpans } from './find/index.js';
export { HARVEST_VERSION, type Harvest, harvest, withholdingReason, withSpans } from './harvest.js';
export { buildLexicon } from './lexicon/build.js';
export type { Lexicon } from './lexicon/lexicon.js';
export { type NameModel, openNameModel } from './model/index.js';
export { measureRecall } from './plant.js';
export { createRescanner, type Hit } from './rescan.js';
