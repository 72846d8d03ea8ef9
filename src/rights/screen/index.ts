import { textAt } from '../../model/content.js';
import { BOOK_KINDS, type DocumentKind } from '../../model/extraction.js';
import type { Document, SourceDocument } from '../../model/private/document.js';
import { isTrade } from '../../model/records.js';
import { fold } from '../../text/folding.js';
import type { Consent } from '../schema.js';
import { screenPrivilege } from './privilege.js';
import { screenProse } from './prose.js';
import { screenSecrets } from './secrets.js';
import type { Sensitivity } from './sensitivity.js';
import { screenColumns, screenStaffPaper } from './staff-papers.js';

/** A book is about money. One line in it does not make it a document about a person. */
const BOOKS = new Set<DocumentKind>(BOOK_KINDS);
const STAFF_FOLDER =
  /^(?:\d+[\s._-]*)?(?:hr|human resources|personnel(?: files)?|(?:staff|employee) (?:files|records)|pay ?slips|rh|ressources humaines|(?:bulletins|fiches) de paie|personalakten?|(?:lohn|gehalts)abrechnungen)$/;
const PRIVATE_FOLDER = /^(?:personal|private|family|perso|prive|privat)$/;
const PRIVATE_SUBJECT =
  /^(?:(?:re|fwd?|aw|wg|tr): *)*[[(]?(?:personal|private|personnel|perso|prive|privat|personlich)(?:[\])]|\s*[:-]|\s*$)/;

/** Minutes with a list of payments are read as a book too, but their prose is screened like any other. */
export function isBookAlone({ document, extraction }: SourceDocument): boolean {
  const isAmongProse = document.tables?.some(({ layout }) => layout === 'list' || layout === 'markup');
  return BOOKS.has(extraction.kind) && !isAmongProse;
}

/** Why a document is too sensitive to deliver, even under other names. */
export function screen(
  consent: Pick<Consent, 'allow_sensitive' | 'lawyer_domains'>,
  source: SourceDocument,
): Sensitivity | undefined {
  const { document, extraction } = source;
  const findings = [...screenPlace(document), ...screenColumns(document), ...screenSecrets(document.text)];
  if (!isBookAlone(source)) {
    const text = fold(document.text);
    const trade = !document.mail && extraction.records.some(isTrade);
    // A contract's clauses speak of illness, dismissal and privilege in general, and of nobody's.
    const general = extraction.kind === 'contract' && !document.mail;
    findings.push(...screenStaffPaper(text));
    if (!general && !trade) findings.push(...screenPrivilege(document, text, consent.lawyer_domains ?? []));
    if (!general)
      findings.push(...screenProse(text, trade).map((found) => ({ ...found, inProse: true as const })));
  }
  return findings.find(({ category }) => !consent.allow_sensitive?.includes(category));
}

/** Where people filed it, and what they called it. */
function screenPlace(document: Document): Sensitivity[] {
  const folders = fold(document.path).split('/').slice(0, -1);
  const findings: Sensitivity[] = [];
  const staff = folders.find((folder) => STAFF_FOLDER.test(folder));
  if (staff) findings.push({ category: 'hr', reason: `is filed under "${staff}"` });
  const subject = document.mail?.subject ? fold(textAt(document, document.mail.subject)) : '';
  if (
    document.mail &&
    (PRIVATE_SUBJECT.test(subject) || folders.some((folder) => PRIVATE_FOLDER.test(folder)))
  ) {
    findings.push({ category: 'private', reason: 'is marked or filed as private' });
  }
  return findings;
}
