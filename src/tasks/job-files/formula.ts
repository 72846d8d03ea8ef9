import { malformed } from './refusal.js';

/** A derivation as a job file writes it, before it is bound to one period's desk. */
export type Formula =
  | { is: 'number' | 'text' | 'word' | 'blank'; value: string }
  | { is: 'span'; count: number; unit: 'days' | 'months' }
  | { is: 'call'; name: string; of: Formula[] }
  | { is: 'negate'; of: [Formula] }
  | { is: 'binary'; name: string; of: [Formula, Formula] };

const LONGEST = 1500;
const TOKEN = /\s*("[^"]*"|'[^']*'|\{[^{}]+\}|\d+(?:\.\d+)?|[\p{L}_][\p{L}\d_]*|[<>!]=|[-+*/(),=<>])/uy;
const TESTS = ['=', '!=', '<', '<=', '>', '>=', 'has', 'lacks', 'starts', 'in'];
/** From the loosest binding to the tightest. */
const LEVELS = [['and'], TESTS, ['+', '-'], ['*', '/']];

export function parseFormula(text: string): Formula {
  if (text.length > LONGEST) malformed(`A formula may have ${LONGEST} characters.`);
  const tokens = tokensOf(text.trim());
  const take = (wanted: string): boolean => tokens[0] === wanted && tokens.shift() !== undefined;
  const expected = (what: string): never =>
    malformed(`In ${text.trim()}: expected ${what}, but found ${tokens[0] ?? 'the end'}.`);

  function expression(level = 0): Formula {
    const operators = LEVELS[level];
    if (!operators) return operand();
    let left = expression(level + 1);
    for (let name = operators.find(take); name; name = operators.find(take))
      left = { is: 'binary', name, of: [left, expression(level + 1)] };
    return left;
  }

  function operand(): Formula {
    if (take('-')) return { is: 'negate', of: [operand()] };
    if (take('(')) {
      const inner = expression();
      return take(')') ? inner : expected('")"');
    }
    const value = tokens[0] ?? '';
    if (!/^["'{\p{L}\d_]/u.test(value)) return expected('a value');
    tokens.shift();
    if (/^["']/.test(value)) return { is: 'text', value: value.slice(1, -1) };
    if (value.startsWith('{')) return { is: 'blank', value: value.slice(1, -1).trim() };
    if (/^\d/.test(value)) {
      const unit = ['day', 'days', 'month', 'months'].find(take);
      if (!unit) return { is: 'number', value };
      if (!/^\d{1,3}$/.test(value)) malformed(`${value} ${unit} must be a whole number below 1000.`);
      return { is: 'span', count: Number(value), unit: unit.startsWith('d') ? 'days' : 'months' };
    }
    if (!take('(')) return { is: 'word', value };
    const of: Formula[] = [];
    do of.push(...conjuncts(expression()));
    while (take(','));
    return take(')')
      ? { is: 'call', name: value, of }
      : expected('"," or ")". Put a name of several words in quotes');
  }

  let formula = expression();
  // Tests are listed with commas in a function, so people list them that way under `where` too.
  while (conjuncts(formula).every(isTest) && take(','))
    formula = { is: 'binary', name: 'and', of: [formula, expression()] };
  return tokens.length === 0 ? formula : expected('an operator');
}

function tokensOf(text: string): string[] {
  const tokens: string[] = [];
  for (let at = 0; at < text.length; at = TOKEN.lastIndex) {
    TOKEN.lastIndex = at;
    tokens.push(
      TOKEN.exec(text)?.[1] ??
        malformed(`Cannot read ${text.slice(at).trim()}. Put words and paths in quotes.`),
    );
  }
  return tokens;
}

export function conjuncts(formula: Formula): Formula[] {
  return formula.is === 'binary' && formula.name === 'and' ? formula.of.flatMap(conjuncts) : [formula];
}

export const isTest = (formula: Formula): boolean => formula.is === 'binary' && TESTS.includes(formula.name);

export function printFormula(formula: Formula, isInner = false): string {
  switch (formula.is) {
    case 'text':
      return formula.value.includes('"') ? `'${formula.value}'` : `"${formula.value}"`;
    case 'blank':
      return `{${formula.value}}`;
    case 'span':
      return `${formula.count} ${formula.unit}`;
    case 'call':
      return `${formula.name}(${formula.of.map((part) => printFormula(part)).join(', ')})`;
    case 'negate':
      return `-${printFormula(formula.of[0], true)}`;
    case 'binary': {
      const text = formula.of.map((part) => printFormula(part, true)).join(` ${formula.name} `);
      return isInner ? `(${text})` : text;
    }
    default:
      return formula.value;
  }
}

/** The formulas that lack one term, factor or test. They are what a reader of the desk might take the rule to be. */
export function simplerForms(formula: Formula): Formula[] {
  if (!('of' in formula) || isTest(formula)) return [];
  const parts: Formula[] = formula.of;
  const within = parts.flatMap((part, at) =>
    simplerForms(part).map((simpler) => ({ ...formula, of: parts.with(at, simpler) }) as Formula),
  );
  if (formula.is === 'binary') return [...parts, ...within];
  if (formula.is !== 'call') return within;
  const fewerTests = parts.flatMap((part, at) =>
    isTest(part) ? { ...formula, of: parts.toSpliced(at, 1) } : [],
  );
  return [...fewerTests, ...within];
}

/** The rates, spans and filter words that a formula brings of its own. */
export function literalsOf(formula: Formula): string[] {
  if (formula.is === 'number') return [formula.value];
  if (formula.is === 'span') return [String(formula.count)];
  if (!('of' in formula)) return [];
  if (formula.is === 'binary' && isTest(formula)) {
    const [, value] = formula.of;
    return value.is === 'text' && !value.value.includes('{') ? [value.value] : [];
  }
  if (formula.is === 'binary' && ['*', '/'].includes(formula.name))
    return formula.of.flatMap(literalsOfFactor);
  return (formula.is === 'call' && formula.name === 'round' ? formula.of.slice(0, 1) : formula.of).flatMap(
    literalsOf,
  );
}

/** In a factor such as `1 - fuel` or `1 + tax`, the 1 is the whole, and no rate. */
function literalsOfFactor(factor: Formula): string[] {
  if (factor.is !== 'binary' || !['+', '-'].includes(factor.name)) return literalsOf(factor);
  const [first, second] = factor.of;
  const isWhole = first.is === 'number' && Number(first.value) === 1;
  return [...(isWhole ? [] : literalsOfFactor(first)), ...literalsOf(second)];
}
