import { tokenize } from '@borgar/fx';

/** Functions that reach outside the workbook, or could be made to. */
export const OUTWARD =
  /^(CALL|CELL|COPILOT|CUBE.*|DDE|DETECTLANGUAGE|EVALUATE|EXEC.*|GOOGLE.*|HYPERLINK|IMAGE|IMPORT.*|INDIRECT|INFO|PY|REGISTER.*|RTD|SQL\..*|STOCKHISTORY|TRANSLATE|WEBSERVICE)$/;
/** The file format wants a prefix on functions that are newer than itself. */
const NEWER =
  /^(CHOOSECOLS|CHOOSEROWS|CONCAT|DAYS|DROP|HSTACK|SEQUENCE|SORTBY|TAKE|TEXTAFTER|TEXTBEFORE|TEXTSPLIT|TOCOL|TOROW|UNICHAR|UNICODE|VSTACK|IFNA|IFS|ISOWEEKNUM|MAXIFS|MINIFS|NUMBERVALUE|SWITCH|TEXTJOIN|UNIQUE|XLOOKUP|XMATCH|XOR|(CEILING|FLOOR)\.MATH|(STDEV|VAR)\.[PS]|RANK\.(EQ|AVG))$/;
/** Only cells of its own sheet, short numbers, signs and the commonest functions, as most formulas have. */
const PLAIN =
  /^(?:[-+*/(),]|(?:\$?[A-Z]{1,2}\$?[1-9]\d{0,5}(?::\$?[A-Z]{1,2}\$?[1-9]\d{0,5})?|\d{1,15}(?:\.\d{1,15})?)(?=[-+*/),]|$)|(?:SUM|ROUND)\()+$/;
const INERT = new Set([
  'bool',
  'error',
  'newline',
  'number',
  'operator',
  'range',
  'range_beam',
  'string',
  'whitespace',
]);

export const isPlainFormula = (formula: string): boolean => PLAIN.test(formula);

/**
 * A formula as the exported workbook holds it, or nothing if it uses anything but that workbook's own cells: a
 * link, a command, a defined name or a sheet that is not there. `sheets` maps lower-case names to exported ones.
 */
export function containedFormula(formula: string, sheets: ReadonlyMap<string, string>): string | undefined {
  if (isPlainFormula(formula)) return formula;
  const pieces = tokenize(formula, { mergeRefs: false }).map(({ type, value, unterminated }) => {
    if (unterminated) return undefined;
    if (type === 'func') {
      const name = value.toUpperCase().replace(/^(_XL\w+?\.)+/, '');
      if (name === 'FILTER' || name === 'SORT') return `_xlfn._xlws.${name}`;
      return OUTWARD.test(name) ? undefined : NEWER.test(name) ? `_xlfn.${name}` : value;
    }
    if (type !== 'context' && type !== 'context_quote') return INERT.has(type) ? value : undefined;
    const named = type === 'context' ? value : value.slice(1, -1).replaceAll("''", "'");
    const sheet = sheets.get(named.toLowerCase());
    return sheet === named ? value : sheet && `'${sheet.replaceAll("'", "''")}'`;
  });
  return pieces.includes(undefined) ? undefined : pieces.join('');
}

/** Whether a formula does arithmetic or a comparison on a whole range, which a file must mark as an array formula. */
export function worksOnArrays(formula: string): boolean {
  if (!formula.includes(':') || /SUMPRODUCT\(/i.test(formula)) return false;
  const tokens = tokenize(formula).filter(({ type }) => type !== 'whitespace');
  const isOperator = (at: number): boolean => /^(?:[-+*/^&=]|<[>=]?|>=?)$/.test(tokens[at]?.value ?? '');
  return tokens.some(
    ({ type, value }, at) =>
      type.startsWith('range') && /:[^!]*$/.test(value) && (isOperator(at - 1) || isOperator(at + 1)),
  );
}
