import type { Analysed } from '../../anonymise/harvest.js';
import { blankRows, countLines, hasBlankMarks, hasRows } from '../../domains/books/payroll/blank-rows.js';
import type { Redactor } from '../../rights/withdrawal/honour.js';
import { analyse } from './process-file.js';

export const REDACTOR: Redactor = {
  analyse: (document) => analyse([document])[0] as Analysed,
  blankRows,
  hasBlankMarks,
  hasRows,
  countLines,
};
