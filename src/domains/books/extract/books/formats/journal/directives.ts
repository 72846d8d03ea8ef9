import type { TextField } from '../../../../../../model/records.js';
import type { DecimalMark } from '../../../../../../text/amounts.js';
import type { AccountClass } from '../../../../records.js';
import { classByPath } from '../../accounts/names.js';
import { commodityOf } from './quantities.js';

type Alias = (account: string) => string;

/** What holds from a directive to the end of its file, and in the files included there. It is never changed. */
export interface Scope {
  year?: string;
  mark?: DecimalMark;
  /** The commodity of an amount that names none. */
  commodity?: string;
  /** The account that balances an entry of one posting. */
  bucket?: string;
  /** The open `apply` blocks. Only those of `apply account` have a name. */
  applied: (string | undefined)[];
  /** The alias that was declared last comes first. */
  aliases: Alias[];
}

/** What holds in the whole book, wherever it is declared. */
export interface Declarations {
  marks: Map<string, DecimalMark>;
  /** By account, the top-level name that its type stands for, or `cash`. */
  types: Map<string, string>;
}

const TYPES: [RegExp, string][] = [
  [/^(?:a|assets?)$/i, 'assets'],
  [/^(?:l|liabilit(?:y|ies))$/i, 'liabilities'],
  [/^(?:e|v|equity|conversion)$/i, 'equity'],
  [/^(?:r|revenues?|income)$/i, 'income'],
  [/^(?:x|expenses?)$/i, 'expenses'],
  [/^(?:c|cash)$/i, 'cash'],
];

export function declareType(account: string, type: string | undefined, { types }: Declarations): void {
  const top = TYPES.find(([pattern]) => pattern.test(type ?? ''))?.[1];
  if (top) types.set(account, top);
}

/** The account itself, and then each account above it. */
export function lineageOf(account: string): string[] {
  const steps = account.split(':');
  return steps.map((_, cut) => steps.slice(0, steps.length - cut).join(':'));
}

export function declaredClass(account: string, { types }: Declarations): AccountClass | undefined {
  const type = types.get(lineageOf(account).find((name) => types.has(name)) ?? '');
  return type === 'cash' ? 'bank' : type ? classByPath(`${type}:${account}`) : undefined;
}

/** The last mark in a sample amount is its decimal mark, unless it comes twice. */
export function declareFormat(sample: string, { marks }: Declarations): void {
  const found = sample.replace(/"[^"]*"|\p{L}\./gu, '').match(/[.,]/g) ?? [];
  const last = found.at(-1);
  if (last) marks.set(commodityOf(sample), (last === '.') === (last !== found.at(-2)) ? '.' : ',');
}

export function plainAlias(from: string, to: string): Alias {
  return (account) =>
    account === from || account.startsWith(`${from}:`) ? to + account.slice(from.length) : account;
}

/** Nothing for a pattern that is invalid, or that could take very long to match. */
function patternAlias(source: string, to: string): Alias | undefined {
  if (/\)[*+{]/.test(source) || source.split(/[*+{]/).length > 5 || source.split(/[?|]/).length > 12)
    return undefined;
  try {
    const pattern = new RegExp(source, 'gi');
    const replacement = to.replaceAll('$', '$$$$').replace(/\\(\d)/g, '$$$1');
    return (account) => account.slice(0, 200).replace(pattern, replacement);
  } catch {
    return undefined;
  }
}

function withAlias(scope: Scope, rule: string): Scope | undefined {
  const [, source, replacement = ''] = /^\/(.+?)\/\s*=(.*)/.exec(rule) ?? [];
  const [from = '', to] = rule.split('=').map((side) => side.trim());
  const alias = source ? patternAlias(source, replacement.trim()) : to && plainAlias(from, to);
  return alias ? { ...scope, aliases: [alias, ...scope.aliases] } : undefined;
}

const WITHOUT_EFFECT =
  /^(?:[PNCIiOobh] |[~=]|--|(?:payee|tag|define|def|assert|check|eval|expr|value|python|import|capture|plugin|option|pushtag|poptag|pushmeta|popmeta)\b)/;

/** The scope after a line, or nothing if the line is no directive that can be followed. */
export function follow(line: string, scope: Scope, declarations: Declarations): Scope | undefined {
  const year = /^(?:Y|year|apply\s+year)\s*(\d{4})$/.exec(line)?.[1];
  if (year) return { ...scope, year, applied: [...scope.applied, ...(/^a/.test(line) ? [undefined] : [])] };
  const [, word, rest = ''] = /^(apply\s+account|end\s+aliases|\S+)\s*(.*)/.exec(line) ?? [];
  switch (word?.replace(/\s+/, ' ')) {
    case 'decimal-mark':
      return rest === '.' || rest === ',' ? { ...scope, mark: rest } : undefined;
    case '--decimal-comma':
      return { ...scope, mark: ',' };
    case 'commodity':
      declareFormat(rest, declarations);
      return scope;
    case 'D':
      declareFormat(rest, declarations);
      return { ...scope, commodity: commodityOf(rest) };
    case 'A':
    case 'bucket':
      return /^\S+$|:/.test(rest) ? { ...scope, bucket: rest } : undefined;
    case 'alias':
      return withAlias(scope, rest);
    case 'end aliases':
      return { ...scope, aliases: [] };
    case 'apply account':
      return { ...scope, applied: [...scope.applied, rest] };
    case 'apply':
      return { ...scope, applied: [...scope.applied, undefined] };
    case 'end':
      return { ...scope, applied: scope.applied.slice(0, -1) };
  }
  const [, type, root] = /^option\s+"name_(\w+)"\s+"([^"]+)"/.exec(line) ?? [];
  if (root) declareType(root, type, declarations);
  return WITHOUT_EFFECT.test(line) ? scope : undefined;
}

/**
 * The account that a name stands for. Aliases apply after `apply account`, as in hledger. An alias that fits
 * only the name as written is applied too, but is `disputed`: ledger and hledger differ there.
 */
export function resolveAccount(written: TextField, scope: Scope): { account: TextField; disputed: boolean } {
  const aliased = (name: string): string => scope.aliases.reduce((account, alias) => alias(account), name);
  const placed = (name: string): string => [...scope.applied.filter(Boolean), name].join(':');
  const full = placed(written.value);
  const renamed = aliased(full);
  const value = renamed === full ? placed(aliased(written.value)) : renamed;
  return { account: { ...written, value }, disputed: value !== renamed };
}
