import { unique } from '../../model/collections.js';
import type { BusinessRecord } from '../../model/records.js';
import { foldWords } from '../../text/folding.js';
import type { BankLineRecord, ListRowRecord, PostingRecord, TradeRecord } from './records.js';

// In a large half, a family finds records outside its part by these keys, with `evidence.elsewhere`.

const SHORTEST_NUMBER = 3;
/** A whole number is filed under at most so many of its last characters. */
const ENDING = 6;

export const sizeKey = (minor: number): string => `size ${Math.abs(minor)}`;
export const wordKey = (word: string): string => `word ${word}`;
export const wordingKey = (text: string): string => `wording ${wordsOf(text).join(' ')}`;
export const lineKey = (account: string, minor: number): string => `line ${account} ${minor}`;
export const CODED_KEY = 'coded';

const wordsOf = (text: string): string[] => foldWords(text).filter((word) => !/\d/.test(word));
const withoutZeros = (digits: string): string => digits.replace(/^0+/, '');

/** The words that name a movement on a statement or in a ledger. */
export function namingWords(texts: readonly (string | undefined)[]): string[] {
  return unique(wordsOf(texts.join(' ')).filter((word) => word.length > 2));
}

export const namingKey = (words: readonly string[]): string => `named ${words.join(' ')}`;

/** Of a line on a customer's or a supplier's account. */
export function accountKey({ accountClass, account, partyCode, party }: PostingRecord): string | undefined {
  const isPersonal = accountClass === 'payable' || accountClass === 'receivable';
  return isPersonal ? `account ${account.value}/${(partyCode ?? party)?.value}` : undefined;
}

/** A payer quotes a number whole, or by its last group of digits. */
function numberKeys(number = ''): string[] {
  const [core, whole] = [withoutZeros(number.match(/\d+/g)?.at(-1) ?? ''), foldWords(number).join('')];
  const isYear = /^(19|20)\d\d$/.test(core) && core !== whole;
  return [
    ...(core.length >= SHORTEST_NUMBER && !isYear ? [`number ${core}`] : []),
    ...(whole.length > SHORTEST_NUMBER ? [`ending ${whole.slice(-ENDING)}`] : []),
  ];
}

/** The keys of the numbers that a document lists, each as a word of its own. */
export function listedKeys(text: string): string[] {
  return unique(text.split(/\s+/).flatMap((word) => (/\d/.test(word) ? numberKeys(word) : [])));
}

/** The keys of every number that a narrative may quote. */
export function quotedKeys(narrative: string): string[] {
  const text = foldWords(narrative).join('');
  const endings = [...text].flatMap((_, at) =>
    [ENDING - 2, ENDING - 1, ENDING].map((length) => `ending ${text.slice(at, at + length)}`),
  );
  const cores = (narrative.match(/\d+/g) ?? []).map((digits) => `number ${withoutZeros(digits)}`);
  return unique([...cores, ...endings]);
}

function codingKeys({ party, text }: BusinessRecord & Pick<ListRowRecord, 'party' | 'text'>): string[] {
  const texts = [party?.value ?? [], text?.value ?? []].flat();
  return [CODED_KEY, ...texts.map(wordingKey), ...texts.flatMap(wordsOf).map(wordKey)];
}

function wordingSeries({ party, text }: Pick<ListRowRecord, 'party' | 'text'>): string | undefined {
  const words = namingWords([party?.value, text?.value]);
  return words.length > 0 ? namingKey(words) : undefined;
}

export const DEBT_KEYS = {
  keys: ({ number, total, payable }: TradeRecord): string[] => [
    ...numberKeys(number?.value),
    ...[total, payable].flatMap((field) => (field ? sizeKey(field.value.minor) : [])),
  ],
};

export const ROW_KEYS = {
  series: wordingSeries,
  keys: (row: BankLineRecord | ListRowRecord): string[] => [
    ...(row.amount ? [sizeKey(row.amount.value.minor)] : []),
    ...(row.type === 'bank_line' ? [wordingSeries(row) ?? []].flat() : []),
    ...(row.category ? codingKeys(row) : []),
  ],
};

export const BANK_LINE_KEYS = {
  ...ROW_KEYS,
  side: ({ amount }: BankLineRecord): string => (amount.value.minor < 0 ? 'seller' : 'buyer'),
};

const SIDES: Record<string, string> = {
  payable: 'seller',
  expense: 'seller',
  receivable: 'buyer',
  income: 'buyer',
};

export const POSTING_KEYS = {
  side: ({ accountClass }: PostingRecord): string | undefined => SIDES[accountClass ?? ''],
  series: (line: PostingRecord): string | undefined => accountKey(line) ?? wordingSeries(line),
  keys(line: PostingRecord): string[] {
    const account = accountKey(line);
    return [
      sizeKey(line.amount.value.minor),
      ...(account
        ? [account, ...numberKeys(line.reference?.value)]
        : [lineKey(line.account.value, line.amount.value.minor)]),
      ...(line.accountClass === 'income' || line.accountClass === 'expense' ? codingKeys(line) : []),
    ];
  },
};
