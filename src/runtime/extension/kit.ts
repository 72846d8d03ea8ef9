import { z } from 'zod';
import { formatMoney } from '../../model/money.js';
import { defineTool } from '../tool.js';
import { ToolError } from '../tool-error.js';
import { itemArgument, minorUnits, subjectOf, textArgument } from '../tools/arguments.js';
import { flagged } from '../tools/flag.js';

/** What our own tools and families are made of. An extension is handed it, so that it imports nothing at the lab. */
export const KIT = {
  z,
  defineTool,
  ToolError,
  itemArgument,
  textArgument,
  subjectOf,
  minorUnits,
  formatMoney,
  flagged,
};
export type Kit = typeof KIT;
