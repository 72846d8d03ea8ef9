import { recalculate } from './recalculate.js';
import { insertRow, setCell } from './set-cell.js';
import { fill, setFormula } from './set-formula.js';

export const TOOLS = [setFormula, fill, recalculate, setCell, insertRow];
