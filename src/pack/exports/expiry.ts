export { openUntilExpiry } from '../open.js';
