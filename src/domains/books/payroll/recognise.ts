import { isNeutral, isOrdinary } from '../../../anonymise/words/dictionary.js';
import { isPersonName } from '../../../anonymise/words/gazetteer.js';
import { wordSet } from '../../../anonymise/words/tokens.js';
import type { TextField } from '../../../model/records.js';
import { fold } from '../../../text/folding.js';
import { LEGAL_FORMS } from '../../../text/legal-forms.js';
import { MONTH_PATTERN } from '../../../text/months.js';
import type { BankLineRecord, ListRowRecord, PostingRecord } from '../records.js';

export type BookRecord = BankLineRecord | PostingRecord | ListRowRecord;

const PAY_WORDS = [
  'salar(?:y|ies|is)|sala|wages?|payroll|overtime|honorari(?:ums?|a)|stipends?',
  `(?:net|gross|staff|sick|holiday|maternity|redundancy|back|weekly|monthly|${MONTH_PATTERN}) pay`,
  'salaires?|paie|paye de|remunerations?|appointements',
  '(?:netto|brutto|monats|stunden|aushilfs)?(?:lohn|lohne|loehne|gehalt|gehalter|gehaelter)(?:zahlung)?|bezuge|bezuege|ausbildungsvergutung',
  'nominas?|sueldos?|salarios?|stipendio?|(?<!van )loon',
];
export const PAY = new RegExp(`\\b(?:${PAY_WORDS.join('|')})\\b`);
/** Posts that one person holds. */
export const POSTS =
  wordSet(`clerk caretaker cleaner treasurer secretary director manager administrator bookkeeper
  warden groundsman president ceo cfo coordinator officer assistant secretaire gardien tresorier tresoriere gerant
  gerante directeur directrice hausmeister hausmeisterin geschaftsfuhrer geschaftsfuhrerin sekretarin`);
/** The French chart's accounts for pay that is owed to staff, or advanced to them. */
const STAFF_ACCOUNT = /^42[15]\w{3,}$/;

const AFTER_INITIAL = /(?:^|\s)\p{L}\.? (\p{L}{3,})/u;

/** Payments about pay that go to the state, a fund or a supplier. */
const BODIES = wordSet(`ag kg sas hmrc revenue irs urssaf finanzamt council agency
  trust nhs services service bureau software solutions pension pensions sacrifice deductions recharge recharged
  secondment university fund fee fees tax taxes krankenkasse retraite mutuelle gusto adp paychex`);
const ABOUT_PAY =
  wordSet(`bacs fps fpo sepa vir virement virt od dd so ref run batch total monthly weekly staff employee
  employees personnel pers dues net gross week wk month mois monat janv fev fevr avr juil sept dec cs pp und fur de du
  mr mrs ms mme herr frau directors director verbindlichkeiten aus control expenses liabilities operating`);

const textsOf = (...fields: (TextField | undefined)[]): string =>
  fold(fields.map((field) => field?.value ?? '').join(' '));

/** The words that may name a person, sorted so that "Reed A" and "A Reed" are one payee. */
function nameIn(text: string): string {
  const words = text.match(/\p{L}{2,}/gu) ?? [];
  // A legal form of two letters may be somebody's initials.
  if (words.some((word) => BODIES.has(word) || (word.length > 2 && LEGAL_FORMS.has(word)))) return '';
  const isName = (word: string): boolean => !PAY.test(word) && !ABOUT_PAY.has(word) && !isNeutral(word);
  const names = words.filter(isName);
  const afterInitial = AFTER_INITIAL.exec(text)?.[1];
  if (names.length === 0 && afterInitial && !PAY.test(afterInitial) && isPersonName(afterInitial))
    names.push(afterInitial);
  const personal = names.filter(
    (word) => word === afterInitial || isPersonName(word) || !isOrdinary(word, ['fr', 'de']),
  );
  const named = personal.length > 0 ? personal : words.filter((word) => POSTS.has(word));
  return [...new Set(named)].sort().join(' ');
}

/** The name that stands on a row, whether or not the row is pay. */
export function payeeOf(record: BookRecord): string {
  const account = record.type === 'posting' && personOfAccount(record);
  const tag = record.type === 'posting' ? undefined : record.category;
  // A cash file may have nothing but a tag, such as "salary:ada".
  const text = textsOf(record.party ?? record.text) || (PAY.test(textsOf(tag)) ? textsOf(tag) : '');
  const name = nameIn(text);
  // Ledgers and lists are full of house abbreviations, so there one unknown word is not yet a person.
  const plain =
    record.type === 'bank_line' ||
    name.includes(' ') ||
    isPersonName(name) ||
    POSTS.has(name) ||
    AFTER_INITIAL.test(text);
  return account || (plain ? name : '');
}

/** Whether the row says that it is pay. It may still be a total that names nobody. */
export function saysPay(record: BookRecord): boolean {
  if (record.type === 'posting') {
    if (record.accountClass === 'receivable') return false;
    return (
      STAFF_ACCOUNT.test(record.account.value) ||
      PAY.test(textsOf(record.account, record.accountName, record.text))
    );
  }
  // Pay that comes in counts too: it is the account holder's own.
  return Boolean(record.amount) && PAY.test(textsOf(record.text, record.category, record.reference));
}

/** The person whose own pay account this is, as in "421003 REED ADA" or "Expenses:Salary:Ada". */
export function personOfAccount({ account, accountName }: PostingRecord): string {
  const path = fold(account.value).split(':');
  if (path.length > 1) return PAY.test(path.slice(0, -1).join(' ')) ? nameIn(path.at(-1) ?? '') : '';
  const name = textsOf(accountName ?? account);
  return STAFF_ACCOUNT.test(account.value) || PAY.test(name) ? nameIn(name) : '';
}

export function namesSomebody(field: TextField | undefined): boolean {
  return nameIn(textsOf(field)) !== '';
}
