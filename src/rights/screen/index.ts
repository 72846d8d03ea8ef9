import type { Catalogue } from '../../model/catalogue.js';
import { textAt } from '../../model/content.js';
import type { Document, SourceDocument } from '../../model/private/document.js';
import { fold } from '../../text/folding.js';
import type { Consent } from '../schema.js';
import { screenPrivilege } from './privilege.js';
import { screenProse } from './prose.js';
import { screenSecrets } from './secrets.js';
import type { Sensitivity } from './sensitivity.js';
import { screenColumns, screenStaffPaper } from './staff-papers.js';

const STAFF_FOLDER =
  /^(?:\d+[\s._-]*)?(?:hr|human resources|personnel(?: files)?|(?:staff|employee) (?:files|records)|pay ?slips|rh|ressources humaines|(?:bulletins|fiches) de paie|personalakten?|(?:lohn|gehalts)abrechnungen)$/;
const PRIVATE_FOLDER = /^(?:personal|private|family|perso|prive|privat)$/;
const PRIVATE_SUBJECT =
  /^(?:(?:re|fwd?|aw|wg|tr): *)*[[(]?(?:personal|private|personnel|perso|prive|privat|personlich)(?:[\])]|\s*[:-]|\s*$)/;

/** Minutes with a list of payments are read as a book too, but their prose is screened like any other. */
export function isBookAlone({ document, extraction }: SourceDocument, { kinds }: Catalogue): boolean {
  const isAmongProse = document.tables?.some(({ layout }) => layout === 'list' || layout === 'markup');
  return kinds[extraction.kind]?.impersonal === 'figures' && !isAmongProse;
}

/** Why a document is too sensitive to deliver, even under other names. */
export function screen(
  consent: Pick<Consent, 'allow_sensitive' | 'lawyer_domains'>,
  source: SourceDocument,
  catalogue: Catalogue,
): Sensitivity | undefined {
  const { document, extraction } = source;
  const findings = [...screenPlace(document), ...screenColumns(document), ...screenSecrets(document.text)];
  if (!isBookAlone(source, catalogue)) {
    const text = fold(document.text);
    const trade =
      !document.mail && extraction.records.some(({ type }) => catalogue.records[type]?.commercial);
    // A contract's clauses speak of illness, dismissal and privilege in general, and of nobody's.
    const general = catalogue.kinds[extraction.kind]?.impersonal === 'terms' && !document.mail;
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
