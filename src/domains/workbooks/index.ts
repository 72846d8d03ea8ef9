import type { Domain } from '../domain.js';
import { nextVersion } from './families/next-version.js';
import { restoreFormulas } from './families/restore-formulas.js';
import { TOOLS } from './tools/index.js';

/** Spreadsheet models. Their cells and formulas are read with the file, so they need no records. */
export const workbooks: Domain = {
  name: 'workbooks',
  version: 1,

  families: [restoreFormulas, nextVersion],
  tools: TOOLS,
};
