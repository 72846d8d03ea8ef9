import { textAt } from '../../../model/content.js';
import type { Document } from '../../../model/private/document.js';
import type { BankLineRecord, MoneyField, TextField } from '../../../model/records.js';
import { xmlDate, xmlMoney, xmlText } from '../../einvoice/fields.js';
import { find, findAll, parseXml, textOf, type XmlElement } from '../../einvoice/tree.js';
import { type Book, joined, leftOut, negated, textField } from '../fields.js';
import { type StatementParts, toStatements } from '../statement.js';
import { BROKEN_XML, elementRange } from './xml-range.js';

const MESSAGE = /<(?:[\w.-]+:)?BkToCstmr(?:Stmt|AcctRpt|DbtCdtNtfctn)[\s>]/;
const REPORTS = 'Stmt|Rpt|Ntfctn';

/** A reversal's indicator already gives the direction in which the money moved. */
function signedAmount(element: XmlElement | undefined): MoneyField | undefined {
  const amount = find(element, 'Amt');
  const [money, side] = [xmlMoney(amount, amount?.attributes.Ccy), textOf(element, 'CdtDbtInd')];
  if (!money || (side !== 'DBIT' && side !== 'CRDT')) return undefined;
  return side === 'DBIT' ? negated(money) : money;
}

function counterparty(details: XmlElement | undefined, role: 'Dbtr' | 'Cdtr'): TextField | undefined {
  return xmlText(find(details, `RltdPties/${role}/Nm`, `RltdPties/${role}/Pty/Nm`));
}

function readEntry(text: string, entry: XmlElement): BankLineRecord | undefined {
  const [at, amount] = [elementRange(text, entry), signedAmount(entry)];
  const date = xmlDate(find(entry, 'BookgDt/Dt|DtTm', 'ValDt/Dt|DtTm'));
  if (!at || !amount || !date) return undefined;
  const details = findAll(entry, 'NtryDtls/TxDtls');
  // A batch has no one party or reference.
  const only = details.length === 1 ? details[0] : undefined;
  const reversed = /^(?:true|1)$/.test(textOf(entry, 'RvslInd') ?? '');
  const party = counterparty(only, amount.value.minor > 0 !== reversed ? 'Dbtr' : 'Cdtr');
  const reference = xmlText(
    find(only, 'RmtInf/Strd/CdtrRefInf/Ref', 'RmtInf/Strd/RfrdDocInf/Nb', 'Refs/EndToEndId'),
  );
  const all = (path: string): TextField | undefined =>
    joined(details.flatMap((detail) => findAll(detail, path)).map(xmlText));
  const narrative =
    all('RmtInf/Ustrd') ??
    xmlText(find(entry, 'AddtlNtryInf')) ??
    all('AddtlTxInf') ??
    all('RmtInf/Strd/AddtlRmtInf') ??
    all('RmtInf/Strd/CdtrRefInf/Ref') ??
    party ??
    xmlText(find(entry, 'BkTxCd/Prtry/Cd'));
  return {
    type: 'bank_line',
    at,
    date,
    amount,
    text: narrative ?? textField(''),
    party,
    reference: reference?.value === 'NOTPROVIDED' ? undefined : reference,
  };
}

function balancesOf(report: XmlElement): { opening?: XmlElement; closing?: XmlElement } {
  const typed = (code: string): XmlElement[] =>
    findAll(report, 'Bal').filter((balance) => textOf(balance, 'Tp/CdOrPrtry/Cd', 'Tp/Cd') === code);
  const interim = typed('ITBD');
  const opening = typed('OPBD')[0] ?? typed('PRCD')[0];
  const closing = typed('CLBD').at(-1);
  // A statement in several pages opens or closes each with an interim balance.
  return {
    opening: opening ?? (closing || interim.length > 1 ? interim[0] : undefined),
    closing: closing ?? interim.at(-1),
  };
}

/** ISO 20022 account reports (camt.052), statements (camt.053) and notifications (camt.054). */
export function readCamt({ text, format }: Document): Book | undefined {
  if (format !== 'xml' || !MESSAGE.test(text.slice(0, 20_000))) return undefined;
  const root = parseXml(text);
  if (!root) return toStatements([], [BROKEN_XML]);
  const reports = [REPORTS, `BkToCstmrStmt|BkToCstmrAcctRpt|BkToCstmrDbtCdtNtfctn/${REPORTS}`].flatMap(
    (path) => [root, ...findAll(root, 'Document')].flatMap((from) => findAll(from, path)),
  );
  const [missed, pending]: [string[], string[]] = [[], []];
  const statements = reports.map((report): StatementParts => {
    const lines = findAll(report, 'Ntry').flatMap((entry) => {
      const booked = (textOf(entry, 'Sts/Cd', 'Sts') || 'BOOK') === 'BOOK';
      const line = booked ? readEntry(text, entry) : undefined;
      if (!line)
        (booked ? missed : pending).push(
          textAt({ text }, elementRange(text, entry) ?? { start: 0, end: 0 }).replace(/<[^<>]*>/g, ' '),
        );
      return line ?? [];
    });
    const { opening, closing } = balancesOf(report);
    return {
      lines,
      account: xmlText(find(report, 'Acct/Id/IBAN', 'Acct/Id/Othr/Id')),
      date: xmlDate(find(closing, 'Dt/Dt|DtTm') ?? find(report, 'FrToDt/ToDtTm', 'CreDtTm')),
      opening: signedAmount(opening),
      closing: signedAmount(closing),
    };
  });
  return toStatements(statements, [
    ...leftOut(missed, 'for want of a date or a signed amount', 'Export the statement again.'),
    ...leftOut(pending, 'for not being booked yet', 'A later statement will have them.'),
  ]);
}
