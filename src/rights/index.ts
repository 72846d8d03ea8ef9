export { ConsentEnded, loadConsent, organisationNames, packExpiry, writeConsent } from './consent-file.js';
export type { Consent } from './schema.js';
export { documentRefusal, exclusionsOver, idleExclusions, pathRefusal } from './scope.js';
export { screen } from './screen/index.js';
