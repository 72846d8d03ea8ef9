import { groupBy, sum } from '../../model/collections.js';
import type { FamilyYield, HalfSummary } from '../../tasks/summary.js';
import { counted, figure, outOf, ranked, share } from './figures.js';
import { EXCLUSION_CAUSES, type ExclusionCause, type MoneyFacts, type Report } from './schema.js';

interface Remedy {
  text: string;
  /** The money lines, documents or items that it could bring back. */
  gain: number;
}

const MOST_REMEDIES = 3;
/** A cause that takes this share of the documents is named, whatever they hold. */
const NOTABLE_SHARE = 0.1;

const SEE_REASONS = "The operator's report gives the reason for each";
/** The causes that an operator can do something about, and what. */
const WAYS_BACK: Partial<Record<ExclusionCause, string>> = {
  sensitive: `${SEE_REASONS}. Where it is a passage, add a copy without it to the folder.`,
  'sensitive-thread': `${SEE_REASONS}. They come back when the sensitive document leaves the folder.`,
  pay: `${SEE_REASONS}. An export that gives pay as one sum can be delivered.`,
  language: 'If someone who reads the language will review them, list it under acceptLanguages in a recipe.',
  'partly-read': 'Scan or export them again, or use a recipe without withholdPartial.',
  rescan: `${SEE_REASONS}. Add the words that name nobody to never_replace in the consent file.`,
  figures: `${SEE_REASONS}. Add the words beside the figure to never_replace, if they name nobody.`,
  reviewer: 'If that was a mistake, undo the decision in the workbench.',
  unreadable: `${SEE_REASONS}. Unlock them or export them again, or raise the recipe's limits.`,
  unsupported: 'Export them as CSV, XLSX, PDF or text, and add the exports to the folder.',
};

const lowered = (text: string): string => text.charAt(0).toLowerCase() + text.slice(1);
const moneyLines = (count: number): string => counted(count, 'money line');
const inWords = (cause: string): string => lowered(EXCLUSION_CAUSES[cause as ExclusionCause]);

function withheldBooks({ withheld }: MoneyFacts): { documents: number; causes: string[] } {
  const lines = Object.fromEntries(Object.entries(withheld).map(([cause, loss]) => [cause, loss.lines]));
  return {
    documents: sum(Object.values(withheld).map(({ documents }) => documents)),
    causes: ranked(lines).map(([cause]) => cause),
  };
}

/** What was not understood, or understood and not delivered. */
export function lossesOf({ intake }: Report): string[] {
  const { money, documents, excluded, unreadable } = intake;
  const notable = ranked({ ...excluded, ...unreadable })
    .filter(([cause, count]) => cause in WAYS_BACK && count >= NOTABLE_SHARE * documents)
    .map(([cause, count]) => `${outOf(count, documents)} documents are not delivered: ${inWords(cause)}.`);
  if (!money) return notable;
  const { unread, partlyRead, unopened } = money;
  const withheld = withheldBooks(money);
  const lines = sum(Object.values(money.withheld).map((loss) => loss.lines));
  const elsewhere = money.lines - money.recorded - unread.lines - partlyRead.lines;
  return [
    unread.documents > 0 &&
      `${counted(unread.documents, 'file looks like a book', 'files look like books')} and gave no record (${moneyLines(unread.lines)}).`,
    partlyRead.documents > 0 &&
      `${counted(partlyRead.documents, 'book was', 'books were')} only partly read${partlyRead.lines > 0 ? `: ${moneyLines(partlyRead.lines)} gave no record` : ''}.`,
    elsewhere > 0 &&
      `${moneyLines(elsewhere)} outside books, as on receipts with no readable date or total, gave no record.`,
    unopened > 0 &&
      `${counted(unopened, 'file that may hold a book', 'files that may hold books')} could not be opened.`,
    withheld.documents > 0 &&
      `${counted(withheld.documents, 'book is', 'books are')} not delivered (${moneyLines(lines)}): ${withheld.causes.map(inWords).join('; ')}.`,
    ...notable,
  ].filter((loss) => loss !== false);
}

export function moneyInWords({ intake: { money } }: Report): string[] {
  return money?.lines ? [`Money lines that became records: ${share(money.recorded, money.lines)}.`] : [];
}

function readingRemedies({ intake: { money } }: Report): Remedy[] {
  if (!money) return [];
  const { documents: books, lines: gain } = money.recoverable;
  const text = `Describe the ${counted(books, 'book')} with lines that were not understood, under "books" in the workbench or "files" in a recipe. That could bring back ${moneyLines(gain)}.`;
  return gain > 0 ? [{ text, gain }] : [];
}

function deliveryRemedies({ intake }: Report): Remedy[] {
  return ranked({ ...intake.excluded, ...intake.unreadable }).flatMap(([name, documents]) => {
    const cause = name as ExclusionCause;
    const lines = intake.money?.withheld[cause]?.lines ?? 0;
    const isUnopened = cause in intake.unreadable && Boolean(intake.money?.unopened);
    if (!WAYS_BACK[cause] || !(lines > 0 || isUnopened || documents >= NOTABLE_SHARE * intake.documents))
      return [];
    const what = `${counted(documents, 'document')}${lines > 0 ? ` with ${moneyLines(lines)}` : ''}`;
    return { text: `Recover ${what} (${inWords(cause)}). ${WAYS_BACK[cause]}`, gain: lines + documents };
  });
}

/** The family that found most work and could grade none of it. */
function evidenceRemedies({ halves }: Report): Remedy[] {
  const families = groupBy(
    halves.flatMap((half) => half.families),
    ({ title }) => title,
  );
  const stalled = [...families].flatMap(([title, parts]) => {
    const [furthest] = parts.toSorted((a, b) => b.candidates - a.candidates);
    const [commonest] = ranked(furthest?.dropped ?? {});
    if (!furthest || !commonest || parts.some(({ tasks }) => tasks > 0)) return [];
    const text = `Add evidence for "${title}", which found ${counted(furthest.candidates, 'item')} and could grade none. For ${figure(commonest[1])} of them: ${commonest[0]}.`;
    return { text, gain: furthest.candidates };
  });
  return stalled.sort((a, b) => b.gain - a.gain);
}

/** The few steps that would yield most. What was lost comes before what the folder never held. */
export function remediesOf(report: Report): string[] {
  const lost = [...readingRemedies(report), ...deliveryRemedies(report)].sort((a, b) => b.gain - a.gain);
  // While most of the books are lost, a family's want of evidence says nothing about the folder.
  const wanting = areMostlyLost(report.intake.money) ? [] : evidenceRemedies(report);
  return [...lost, ...wanting].slice(0, MOST_REMEDIES).map(({ text }) => text);
}

function areMostlyLost(money: MoneyFacts | undefined): boolean {
  if (!money) return false;
  const books = money.unread.documents + money.partlyRead.documents + withheldBooks(money).documents;
  return money.lines === 0 ? money.unopened > 0 : books > 0 && money.delivered < money.lines / 2;
}

const NEEDS_BOOKS = /ledger|bank|cash[- ]book|spend list|register/;
const BOOKS_LOST =
  'Most of the books in the folder were not understood or not delivered, so it had little or nothing to work from.';

/** A family sees only its half's records, so it would ask for books that the folder has. This gives the true cause. */
export function withTrueCauses(
  halves: readonly HalfSummary[],
  money: MoneyFacts,
  families: readonly { id: string; needs: string }[],
): HalfSummary[] {
  const needsOf = new Map(families.map(({ id, needs }) => [id, needs]));
  const explained = (family: FamilyYield): FamilyYield => {
    const needs = needsOf.get(family.family) ?? '';
    if (!family.missing || !NEEDS_BOOKS.test(needs)) return family;
    if (areMostlyLost(money)) return { ...family, missing: BOOKS_LOST };
    if (money.delivered <= money.inPapers) return family;
    const read = `Books were read, but this half does not hold all that it works from: ${needs}.`;
    return { ...family, missing: family.missing.replace(`It needs ${needs}.`, read) };
  };
  return halves.map((half) => ({ ...half, families: half.families.map(explained) }));
}
