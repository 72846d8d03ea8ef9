import { type Book, leftOut } from '../../../../../extract/fields.js';
import { type TextRange, textAt } from '../../../../../model/content.js';
import type { Document } from '../../../../../model/private/document.js';
import { xmlDate, xmlText } from '../../einvoice/fields.js';
import { find, findAll, parseXml, textOf, type XmlElement } from '../../einvoice/tree.js';
import { type StatementParts, toStatements } from '../statement.js';
import { holderOf, readEntry, signedAmount } from './camt-entries.js';
import { BROKEN_XML, elementRange } from './xml-range.js';

const MESSAGE = /<(?:[\w.-]+:)?BkToCstmr(?:Stmt|AcctRpt|DbtCdtNtfctn)[\s>]/;
const REPORTS = 'Stmt|Rpt|Ntfctn';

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
  const [missed, pending, batches]: [string[], string[], string[]] = [[], [], []];
  const wordsAt = (at: TextRange = { start: 0, end: 0 }): string =>
    textAt({ text }, at).replace(/<[^<>]*>/g, ' ');
  const statements = reports.map((report): StatementParts => {
    const holder = holderOf(report);
    const lines = findAll(report, 'Ntry').flatMap((entry) => {
      const booked = (textOf(entry, 'Sts/Cd', 'Sts') || 'BOOK') === 'BOOK';
      const read = booked ? readEntry(text, entry, holder) : { lines: [] };
      if (read.lines.length === 0) (booked ? missed : pending).push(wordsAt(elementRange(text, entry)));
      if (read.whole) batches.push(`${read.lines[0]?.date.value}`);
      return read.lines;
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
    ...batches
      .slice(0, 1)
      .map(
        (day) =>
          `A batch is kept as one line where its transactions do not add up to its amount: ${batches.length} in all, the first on ${day}.`,
      ),
  ]);
}
