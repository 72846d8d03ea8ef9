import type { Extraction } from '../../../model/extraction.js';
import type { Document } from '../../../model/private/document.js';
import { readDate } from '../../../text/dates.js';
import { linesOf } from './paper/layout/lines.js';
import { containing } from './paper/layout/wording.js';
import { surveyPaper } from './paper/paper.js';

const LONGEST_TEXT = 30_000;
const HEAD_LINES = 25;

const TITLE = containing(`statement, reminder, releve de (?:compte|factures), relance, mise en demeure,
  mahnung, zahlungs erinnerung, offene posten, aanmaning`);
const INVOICES = containing('invoices?, factures?, rechnung[a-z]*, factu(?:ur|ren)');
const OWING =
  containing(`outstanding, overdue, unpaid, open items, (?:amount|balance|total) due, reste (?:du|a payer),
  impayee?s?, offene?r?, openstaand`);
/** A bank's or a card's statement may have all of the above in its narratives. */
const BANKING = containing(`(?:opening|closing|available|ending) balance, paid (?:in|out), money (?:in|out),
  withdrawals?, deposits, credit limit, minimum payment, (?:ancien|nouveau) solde, konto stand`);
const DATE_LABEL = /(?:^| {2}|statement )(?:date|datum)\W*$|\b(?:as (?:at|of)|stand|au|le)\W*$/;

/**
 * A statement of account or a dunning letter. It gets a date so that no earlier task can see it; its items
 * are found later, by the numbers of the invoices that it quotes.
 */
export function extractAccountStatement(document: Document): Extraction | undefined {
  if (!document.pages?.length || document.text.length > LONGEST_TEXT) return undefined;
  const lines = linesOf(document);
  const head = lines.slice(0, HEAD_LINES);
  const says = (words: RegExp, where = lines): boolean => where.some(({ folded }) => words.test(folded));
  if (!says(TITLE, head) || !says(INVOICES) || !says(OWING) || says(BANKING)) return undefined;
  const { dates, dateOrder } = surveyPaper(lines);
  const own = dates.find(
    ({ line, from }) => head.includes(line) && DATE_LABEL.test(line.folded.slice(0, from)),
  );
  const date = own && readDate(own.written, dateOrder);
  return date ? { kind: 'account_statement', date, records: [], tables: [], warnings: [] } : undefined;
}
