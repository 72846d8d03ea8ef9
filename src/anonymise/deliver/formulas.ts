// A string, a quoted sheet or workbook, a bracketed name, or a bare name that calls no function.
const NAMED =
  /"((?:[^"]|"")*)"|'((?:[^']|'')*)'|\[([^[\]]*)\]|#[A-Z/\d]+[!?]?|[\d.]+(?:E[+-]?\d+)?|([\p{L}_][\p{L}\d_.]*)(\(?)/gu;
const CELL = /^(?:[A-Z]{1,3}\d*|TRUE|FALSE)$/;

/** Rewrites each piece of a formula that people worded. `isSheet` says that a `!` follows it. */
export function mapFormula(formula: string, map: (text: string, isSheet: boolean) => string): string {
  return formula.replace(
    NAMED,
    (
      whole: string,
      literal?: string,
      quoted?: string,
      bracketed?: string,
      bare?: string,
      call?: string,
      at = 0,
    ) => {
      const isSheet = formula[at + whole.length] === '!';
      if (literal !== undefined)
        return `"${map(literal.replaceAll('""', '"'), false).replaceAll('"', '""')}"`;
      if (quoted !== undefined) return `'${map(quoted.replaceAll("''", "'"), true).replaceAll("'", "''")}'`;
      if (bracketed !== undefined) return `[${map(bracketed, false)}]`;
      return bare === undefined || call || (CELL.test(bare) && !isSheet) ? whole : map(bare, isSheet);
    },
  );
}

export function formulaTexts(formula: string): string[] {
  const texts: string[] = [];
  mapFormula(formula, (text) => {
    texts.push(text);
    return text;
  });
  return texts;
}
