export { loadConsent, organisationNames, packExpiry, writeConsent } from './consent-file.js';
export { type Consent, type ConsentInput, consentSchema, SOURCES, USES } from './schema.js';
export { documentRefusal, idleExclusions, pathRefusal } from './scope.js';
export { screen } from './screen/index.js';
