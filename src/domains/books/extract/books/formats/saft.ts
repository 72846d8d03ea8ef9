import { type Book, leftOut, negated } from '../../../../../extract/fields.js';
import type { Document } from '../../../../../model/private/document.js';
import type { MoneyField, TextField } from '../../../../../model/records.js';
import type { AccountRecord, PostingRecord } from '../../../records.js';
import { addedUp, xmlDate, xmlMoney, xmlText } from '../../einvoice/fields.js';
import { find, findAll, parseXml, rootName, textOf, type XmlElement } from '../../einvoice/tree.js';
import { type ChartName, classifyAccounts } from '../accounts/charts.js';
import { checkEntries } from '../entries.js';
import { BROKEN_XML, elementRange } from './xml-range.js';

const LINES = 'Line|TransactionLine|DebitLine|CreditLine';

const CHARTS: [namespace: RegExp, chart: ChartName][] = [
  [/Taxation-Financial:NO/, 'nordic'],
  [/StandardAuditFile-Tax:PT/, 'snc'],
];

/** Where both ids are required, the one that does not apply is written as 0. */
function partyIn(element: XmlElement): { supplier?: TextField; customer?: TextField } | undefined {
  const [supplier, customer] = ['SupplierID', 'CustomerID']
    .map((name) => xmlText(find(element, name)))
    .map((id) => (id?.value === '0' ? undefined : id));
  return (supplier ?? customer) && { supplier, customer };
}

/** The master files by id: account names, and the names of customers and suppliers. */
function namesIn(
  root: XmlElement,
  paths: string[],
  id: string,
  ...names: string[]
): Map<string | undefined, TextField | undefined> {
  return new Map(
    paths
      .flatMap((path) => findAll(root, `MasterFiles/${path}`))
      .map((element) => [textOf(element, id), xmlText(find(element, ...names))]),
  );
}

function debitOf(line: XmlElement, currency: string | undefined): MoneyField | undefined {
  const [debit, credit] = ['DebitAmount', 'CreditAmount'].map((side) =>
    xmlMoney(find(line, `${side}/Amount`, side), currency),
  );
  if (!credit?.value.minor) return debit ?? credit;
  return debit?.value.minor ? addedUp([debit, negated(credit)]) : negated(credit);
}

/** The OECD's audit file, in its Norwegian, Portuguese and like forms. */
export function readSaft({ text, format }: Document): Book | undefined {
  if (format !== 'xml' || rootName(text) !== 'AuditFile') return undefined;
  const root = parseXml(text);
  if (!root) return { kind: 'ledger', records: [], warnings: [BROKEN_XML] };
  const currency = textOf(root, 'Header/DefaultCurrencyCode|CurrencyCode');
  const accountPaths = ['GeneralLedgerAccounts/Account', 'GeneralLedger'];
  const accountNames = namesIn(root, accountPaths, 'AccountID', 'AccountDescription');
  const partyNames = (kind: string) =>
    namesIn(root, [`${kind}s/${kind}`, kind], `${kind}ID`, 'Name|CompanyName', 'CompanyStructure/Name');
  const [suppliers, customers] = [partyNames('Supplier'), partyNames('Customer')];
  const accounts = accountPaths
    .flatMap((path) => findAll(root, `MasterFiles/${path}`))
    .flatMap((element): AccountRecord[] => {
      const [at, code] = [elementRange(text, element), xmlText(find(element, 'AccountID'))];
      return at && code ? [{ type: 'account', at, code, name: accountNames.get(code.value) }] : [];
    });
  const transactions = findAll(root, 'GeneralLedgerEntries/Journal').flatMap((journal) => {
    const name = xmlText(find(journal, 'JournalID'));
    return findAll(journal, 'Transaction').map((transaction) => ({ journal: name, transaction }));
  });
  const missed: string[] = [];
  const postings = transactions.flatMap(({ journal, transaction }, entry) => {
    const whole = elementRange(text, transaction);
    const date = xmlDate(find(transaction, 'TransactionDate', 'GLPostingDate'));
    const description = find(transaction, 'Description');
    const lines = [...findAll(transaction, LINES), ...findAll(transaction, `Lines/${LINES}`)];
    // The Portuguese form names the party once, for the whole transaction.
    const named = partyIn(transaction);
    return lines.flatMap((line, position): PostingRecord[] => {
      const [own, amount, account] = [
        elementRange(text, line),
        debitOf(line, currency),
        xmlText(find(line, 'AccountID')),
      ];
      if (!own || !whole || !date || !amount || !account) {
        missed.push(`transaction ${textOf(transaction, 'TransactionID') ?? entry + 1}, line ${position + 1}`);
        return [];
      }
      const { supplier, customer } = partyIn(line) ?? named ?? {};
      return [
        {
          type: 'posting',
          at: {
            start: (position === 0 ? whole : own).start,
            end: (position === lines.length - 1 ? whole : own).end,
          },
          entry,
          date,
          amount,
          account,
          accountName: accountNames.get(account.value),
          journal,
          party: (supplier && suppliers.get(supplier.value)) ?? (customer && customers.get(customer.value)),
          partyCode: supplier ?? customer,
          reference: xmlText(find(line, 'ReferenceNumber', 'SourceDocumentID')),
          text: xmlText(find(line, 'Description') ?? description),
          taxCode: xmlText(find(line, 'TaxInformation/TaxCode')),
          clearing: xmlText(find(line, 'CrossReference')),
        },
      ];
    });
  });
  const records = [...accounts, ...postings];
  classifyAccounts(records, CHARTS.find(([namespace]) => namespace.test(text.slice(0, 5000)))?.[1]);
  const warnings = [
    ...leftOut(missed, 'for want of a date, an account or an amount', 'Export the file again.'),
    ...checkEntries(postings),
    ...(transactions.length === 0 && find(root, 'SourceDocuments')
      ? [
          'It holds source documents but no ledger entries, and only those are read. Export the accounting SAF-T.',
        ]
      : []),
  ];
  return {
    kind: postings.length > 0 || accounts.length === 0 ? 'ledger' : 'chart_of_accounts',
    records,
    warnings,
  };
}
