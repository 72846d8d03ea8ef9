import type { AccountClass, AccountRecord, PostingRecord } from '../../../records.js';
import { classByName, classByPath } from './names.js';

/** The first pattern that fits a code gives its class. A code that none fits is `other`. */
interface Chart {
  /** The codes that can belong to it. */
  shape: RegExp;
  classes: [RegExp, AccountClass][];
}

const CHARTS = {
  /** The French plan comptable général. */
  pcg: {
    shape: /^[1-8]\d\d/,
    classes: [
      [/^40[0-5]/, 'payable'],
      [/^41[0-6]/, 'receivable'],
      [/^445/, 'tax'],
      [/^5(?:1[0-7]|3)/, 'bank'],
      [/^6/, 'expense'],
      [/^7/, 'income'],
    ],
  },
  skr03: {
    shape: /^\d{1,4}$/,
    classes: [
      [/^\d{1,3}$|^0/, 'other'],
      [/^1[0-2]/, 'bank'],
      [/^14[0-6]/, 'receivable'],
      [/^1(?:5[678]|7[6-9])/, 'tax'],
      [/^16[0-5]/, 'payable'],
      [/^2[0-4]|^3[0-8]|^4/, 'expense'],
      [/^2[5-7]|^8/, 'income'],
    ],
  },
  skr04: {
    shape: /^\d{1,4}$/,
    classes: [
      [/^\d{1,3}$|^0/, 'other'],
      [/^12[0-4]/, 'receivable'],
      [/^14[0-3]|^38[0-4]/, 'tax'],
      [/^1[678]/, 'bank'],
      [/^33[0-4]/, 'payable'],
      [/^4|^7[01]/, 'income'],
      [/^[56]|^7[236]/, 'expense'],
    ],
  },
  /** Norway's NS 4102 and Sweden's BAS. */
  nordic: {
    shape: /^[1-8]\d{3}$/,
    classes: [
      [/^15/, 'receivable'],
      [/^19/, 'bank'],
      [/^24/, 'payable'],
      [/^2[67]/, 'tax'],
      [/^3/, 'income'],
      [/^[4-7]/, 'expense'],
    ],
  },
  /** Portugal's Sistema de Normalização Contabilística. */
  snc: {
    shape: /^[1-8]\d/,
    classes: [
      [/^1[12]/, 'bank'],
      [/^21[12]/, 'receivable'],
      [/^22[12]|^2711/, 'payable'],
      [/^243/, 'tax'],
      [/^31|^6/, 'expense'],
      [/^7/, 'income'],
    ],
  },
} satisfies Record<string, Chart>;

export type ChartName = keyof typeof CHARTS;

interface Account {
  code: string;
  named?: AccountClass;
}

function classByChart(name: ChartName, code: string): AccountClass | undefined {
  // The German charts keep customers and suppliers in accounts of one more digit.
  if (name.startsWith('skr') && /^[1-9]\d{4}$/.test(code)) return code < '7' ? 'receivable' : 'payable';
  const { shape, classes }: Chart = CHARTS[name];
  return shape.test(code) ? (classes.find(([pattern]) => pattern.test(code))?.[1] ?? 'other') : undefined;
}

/** Codes that hardly occur together in any other chart. */
const SIGNATURES: [ChartName, RegExp[]][] = [
  ['pcg', [/^4[01]1/, /^512|^445[5-7]/, /^6[0-6]|^70/]],
  ['skr03', [/^1200$|^1000$/, /^8[34]00$|^157[16]$|^177[16]$/]],
  ['skr04', [/^1800$|^1600$/, /^4[34]00$|^140[16]$|^380[16]$/]],
];

function recogniseChart(accounts: Account[]): ChartName | undefined {
  const named = accounts.filter((account) => account.named && account.named !== 'other');
  const agreeing = (name: ChartName): number =>
    named.filter(({ code, named }) => classByChart(name, code) === named).length;
  const fits = (name: ChartName): boolean => agreeing(name) >= named.length * 0.75;
  const signed = SIGNATURES.find(
    ([name, codes]) =>
      fits(name) && codes.every((code) => accounts.some((account) => code.test(account.code))),
  );
  if (signed) return signed[0];
  // Agreement on expenses alone proves little: most charts put them under 5, 6 or 7.
  const kinds = (name: ChartName): number =>
    new Set(named.filter(({ code, named }) => classByChart(name, code) === named).map(({ named }) => named))
      .size;
  return (Object.keys(CHARTS) as ChartName[]).find((name) => fits(name) && kinds(name) >= 4);
}

/** In a firm's own chart, an account is an expense or income if the named accounts of its range all are. */
function classByNeighbours(accounts: Account[]): Map<string, AccountClass> {
  const rangeOf = (code: string): string | undefined =>
    /^\d{3}/.test(code) ? `${code[0]} ${/^\d+/.exec(code)?.[0].length}` : undefined;
  const seen = new Map<string | undefined, Set<AccountClass>>();
  for (const { code, named } of accounts)
    if (named) seen.set(rangeOf(code), (seen.get(rangeOf(code)) ?? new Set<AccountClass>()).add(named));
  const classes = new Map<string, AccountClass>();
  for (const { code } of accounts) {
    const [only, rival] = (rangeOf(code) && seen.get(rangeOf(code))) || [];
    if (!rival && (only === 'expense' || only === 'income')) classes.set(code, only);
  }
  return classes;
}

/** Sets `accountClass` where a national chart, the account's path, its name or its range shows it. */
export function classifyAccounts(records: (PostingRecord | AccountRecord)[], known?: ChartName): void {
  const codeOf = (record: PostingRecord | AccountRecord): string =>
    (record.type === 'posting' ? record.account : record.code).value;
  const accounts = new Map<string, Account>();
  for (const record of records) {
    const code = codeOf(record);
    if (accounts.has(code)) continue;
    const name = (record.type === 'posting' ? record.accountName : record.name)?.value ?? code;
    accounts.set(code, {
      code,
      named: record.accountClass ?? classByPath(code) ?? classByPath(name) ?? classByName(name),
    });
  }
  const chart = known ?? recogniseChart([...accounts.values()]);
  const neighbours = classByNeighbours([...accounts.values()]);
  for (const record of records) {
    const code = codeOf(record);
    record.accountClass ??=
      (chart && classByChart(chart, code)) ?? accounts.get(code)?.named ?? neighbours.get(code);
  }
}
