export { ConsentEnded, loadConsent, organisationNames, packExpiry, writeConsent } from './consent-file.js';
export type { Consent } from './schema.js';
export { documentRefusal, exclusionsOver, idleExclusions, pathRefusal } from './scope.js';
export { isBookAlone, screen } from './screen/index.js';
export { sensitiveSections } from './screen/passages.js';
