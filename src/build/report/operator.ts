import { groupBy } from '../../model/collections.js';
import { counted, figure, outOf } from '../../pack/report/figures.js';
import { renderHtml } from '../../pack/report/html.js';
import { labPage } from '../../pack/report/index.js';
import { type Block, type Section, tableOf } from '../../pack/report/page.js';
import { EXCLUSION_CAUSES, type ExclusionCause, type Report } from '../../pack/report/schema.js';
import type { Consent } from '../../rights/index.js';
import type { Delivery } from '../pseudonymise/delivery.js';
import type { Estate } from '../revise/estate.js';
import type { Selection } from '../screen/selection.js';
import { type Book, type Books, linesLost } from './books.js';

export interface OperatorFacts {
  /** Left out for a dry run. */
  batch?: number;
  folder: string;
  consent: Consent;
  report: Report;
  estate: Estate;
  selection: Selection;
  books: Books;
  delivery: Delivery;
}

/** What the operator can act on comes first. Withdrawn documents are never named again. */
const CAUSE_ORDER: ExclusionCause[] = [
  'rescan',
  'figures',
  'reviewer',
  'unreadable',
  'unsupported',
  'sensitive',
  'sensitive-thread',
  'pay',
  'language',
  'partly-read',
  'empty',
  'reenactment',
  'out-of-scope',
  'split',
  'not-a-document',
  'container',
];

/** A browser becomes too slow on a table with many more rows than this. */
const MOST_ROWS = 5000;
const MOST_WARNINGS = 5;

/** The lab's report, with the real file names, reasons and warnings that it may not hold. */
export function operatorReport(facts: OperatorFacts): string {
  const lab = labPage(facts.report, { isDryRun: facts.batch === undefined });
  const run = facts.batch ? `the pack made in batch ${facts.batch}` : 'dry run, no pack was written';
  return renderHtml({
    title: `Operator's report on ${facts.consent.organisation}: ${run}`,
    verdict: lab.verdict,
    warning: 'This page holds real names. Never deliver it, or anything else in this folder.',
    sections: [
      ...misfits(facts),
      ...lostBooks(facts),
      notDelivered(facts),
      toLookAt(facts),
      ...lab.sections,
      consentSection(facts),
      delivered(facts),
    ],
  });
}

function misfits({ estate }: OperatorFacts): Section[] {
  const blocks = estate.misfits().flatMap(({ summary, details }) =>
    listing(
      summary,
      ['Path', 'What is wrong'],
      details.map(({ path, message }) => [path, message]),
    ),
  );
  return blocks.length > 0 ? [{ title: 'Descriptions that do not fit', blocks }] : [];
}

function lostBooks({ books }: OperatorFacts): Section[] {
  const withLine = (book: Book): string[] => [
    book.entry.path,
    book.example ? `Line ${book.example.line}: ${book.example.text}` : (book.entry.reason ?? ''),
    outOf(linesLost(book), book.lines),
  ];
  const head = ['Document', 'First line that gave no record', 'Money lines lost'];
  const withheld = books
    .withheld()
    .map(({ entry, withheld, lines }) => [entry.path, withheld?.reason ?? '', figure(lines)]);
  const unopened = books.unopened().map(({ path, reason }) => [path, reason]);
  const blocks = [
    ...listing('Look like books, and gave no record', head, books.unread().map(withLine), 2),
    ...listing('Books that were only partly read', head, books.partlyRead().map(withLine), 2),
    ...listing('Books that are not delivered', ['Document', 'Reason', 'Money lines'], withheld, 2),
    ...listing('May hold books, and could not be opened', ['Document', 'Reason'], unopened),
  ];
  return blocks.length > 0 ? [{ title: 'Lost books', blocks }] : [];
}

function notDelivered({ estate, selection, report }: OperatorFacts): Section {
  const read = [...selection.excluded].map(([{ path }, exclusion]) => ({ path, ...exclusion }));
  const all = [...estate.skipped, ...read];
  const byCause = groupBy(all, ({ cause }) => cause);
  const { documents } = report.intake;
  const withdrawn = byCause.get('withdrawn')?.length;
  const unnamed = withdrawn
    ? ` Of those, ${outOf(withdrawn, all.length)} were withdrawn and are not named here.`
    : '';
  const tables = CAUSE_ORDER.flatMap((cause) => {
    const rows = (byCause.get(cause) ?? []).map(({ path, reason }) => [path, reason]);
    return listing(
      `${EXCLUSION_CAUSES[cause]}: ${outOf(rows.length, documents)}`,
      ['Document', 'Reason'],
      rows,
    );
  });
  const text = `${outOf(all.length, documents)} documents are not in the pack.${unnamed}`;
  return { title: 'Not delivered', blocks: [{ text }, ...tables] };
}

function toLookAt({ selection: { kept }, delivery }: OperatorFacts): Section {
  const partial = kept
    .filter(({ status }) => status === 'partial')
    .map(({ path, reason = '' }) => [path, reason]);
  const warned = kept.flatMap((entry) => {
    const { warnings } = delivery.factsOf(entry);
    const more = warnings.length > MOST_WARNINGS ? [`And ${warnings.length - MOST_WARNINGS} more.`] : [];
    return warnings.length > 0
      ? [[entry.path, [...warnings.slice(0, MOST_WARNINGS), ...more].join(' ')]]
      : [];
  });
  const blocks = [
    ...listing(`Only partly read: ${outOf(partial.length, kept.length)}`, ['Document', 'Reason'], partial),
    ...listing(`Read with a warning: ${outOf(warned.length, kept.length)}`, ['Document', 'Warning'], warned),
  ];
  const none = { text: `${outOf(0, kept.length)} delivered documents have a warning.` };
  return { title: 'Warnings', blocks: blocks.length > 0 ? blocks : [none] };
}

function consentSection({ consent, folder, report }: OperatorFacts): Section {
  const facts: [string, string][] = [
    ['Folder', folder],
    ['Organisation', consent.organisation],
    ['Grantor', `${consent.grantor.name}, ${consent.grantor.capacity}`],
    ['Granted', consent.granted],
    ['Found in force on', consent.checkedOn],
    ['Known to the lab as', report.rights.rights_id],
  ];
  for (const [position, name] of (consent.recipients ?? []).entries()) {
    const shown = report.rights.recipients[position];
    if (shown !== name)
      facts.push([`Recipient ${name}`, `is named in the estate, so the pack says ${shown}`]);
  }
  return { title: 'Consent', blocks: [{ facts }] };
}

function delivered({ selection: { kept }, delivery }: OperatorFacts): Section {
  const rows = kept.slice(0, MOST_ROWS).map((entry) => {
    const [{ path }, { kind, words, wordsReplaced }] = [delivery.placeOf(entry), delivery.factsOf(entry)];
    return [entry.path, path, kind.replaceAll('_', ' '), outOf(wordsReplaced, words)];
  });
  const head = ['Document', 'Path in the pack', 'Kind', 'Words replaced'];
  const blocks = listing(counted(kept.length, 'document'), head, rows, 3, kept.length);
  return { title: 'Delivered', blocks: blocks.length > 0 ? blocks : [{ text: 'Nothing.' }] };
}

function listing(
  heading: string,
  head: string[],
  rows: string[][],
  figuresFrom?: number,
  total = rows.length,
): Block[] {
  const cut = total > MOST_ROWS ? [{ text: `The first ${outOf(MOST_ROWS, total)} are shown.` }] : [];
  return [...tableOf(heading, head, rows.slice(0, MOST_ROWS), figuresFrom), ...cut];
}
