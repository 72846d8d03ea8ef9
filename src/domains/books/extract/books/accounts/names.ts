import { fold } from '../../../../../text/folding.js';
import type { AccountClass } from '../../../records.js';

/** In order: "Bank charges" is an expense, and "Sales tax" a tax. */
const BY_NAME: [RegExp, AccountClass][] = [
  [
    /\b(?:accrued|accruals?|prepaid|prepayments?|accumulated|provisions?|deferred|suspense|retained|equity|loans?|share capital|paye|net wages)\b|(?:wages|salaries|payroll|pensions?) (?:payable|control|liabilit)/,
    'other',
  ],
  [
    /\b(?:vat|tva|gst|hst|mwst|mva|btw|iva|(?:sales|input|output|purchase) tax)\b(?<!\d ?% ?\w+)|^(?:abziehbare )?(?:vorsteuer|umsatzsteuer)|merverdiavgift/,
    'tax',
  ],
  [
    /\b(?:receivables?|debtors?|sales ledger)\b|^(?:clients?|customers)$|forderungen|debitoren|kundefordringer/,
    'receivable',
  ],
  [
    /\b(?:payables?|creditors?|purchase ledger)\b|^(?:fournisseurs?|suppliers)$|verbindlichkeiten aus l|kreditoren|leverand.rgjeld/,
    'payable',
  ],
  [
    /\bcosts? of (?:sales|goods)|\b(?:expenses?|expenditure|overheads?|charges|costs?|frais|achats?)\b|aufwand|aufwendungen|kosten|gebuhren/,
    'expense',
  ],
  [
    /\b(?:sales|revenues?|income(?! tax)|turnover|ventes?|produits|interest (?:received|earned))\b|erlose|ertrage/,
    'income',
  ],
  [
    /\b(?:purchases|rent|wages|salaries|insurance|utilities|electricity|telephone|postage|stationery|advertising|travel|repairs|maintenance|depreciation|subscriptions|fuel|interest paid|(?:bank|legal|professional|accountancy|audit) fees|loyers?|miete)\b|wareneingang/,
    'expense',
  ],
  [
    /\b(?:bank|banque|cash|caisse|kasse|checking|chequing|savings|current account|girokonto|bankkonto|paypal|bankinnskudd)\b/,
    'bank',
  ],
];

/** What an account's name, or its type in a chart, says that it is. */
export function classByName(name: string): AccountClass | undefined {
  const folded = fold(name.slice(0, 120)).trim();
  return BY_NAME.find(([pattern]) => pattern.test(folded))?.[1];
}

/** For a path such as `Assets:Bank:Checking`. Its first step says what kind of account it is. */
export function classByPath(path: string): AccountClass | undefined {
  const [top = '', ...rest] = fold(path).split(':');
  const below = rest.join(' ').replace(/accounts?(?=\p{L})/gu, ' ');
  if (/^(?:expenses?|charges|depenses|aufwand|aufwendungen|ausgaben)$/.test(top)) return 'expense';
  if (/^(?:incomes?|revenues?|produits|recettes|revenus|ertrage?|erlose|einnahmen)$/.test(top))
    return 'income';
  if (/^(?:equity|capitaux|eigenkapital)$/.test(top)) return 'other';
  const owned = /^(?:assets?|actifs?|aktiva|vermogen)$/.test(top);
  if (!owned && !/^(?:liabilit(?:y|ies)|passifs?|passiva|verbindlichkeiten)$/.test(top)) return undefined;
  if (!owned && /reimburs/.test(below)) return 'payable';
  if (!owned && /credit ?card/.test(below)) return 'bank';
  const named = classByName(below);
  return named && named !== 'expense' && named !== 'income' ? named : 'other';
}
