import { groupBy, sum } from '../../model/collections.js';
import { counted, figure, intervalInWords, outOf, ranked, share } from './figures.js';
import { type Block, type Section, tableOf } from './page.js';
import { EXCLUSION_CAUSES, type ExclusionCause, type Report } from './schema.js';

export const ENTITY_NAMES: Record<string, string> = {
  PERSON: 'People',
  ORG: 'Organisations',
  NAME: 'Other name-like words',
  PLACE: 'Places',
  ADDRESS: 'Postal addresses',
  EMAIL: 'E-mail addresses',
  URL: 'Web addresses',
  IP: 'IP addresses',
  PHONE: 'Phone numbers',
  IBAN: 'IBANs',
  BIC: 'BICs',
  CARD: 'Card numbers',
  ACCOUNT: 'Account numbers',
  TAX_ID: 'Tax and company numbers',
  ID_NUMBER: 'Other identifying numbers',
  HANDLE: 'User names and handles',
  RECORD_ID: 'Transaction and record ids',
  BIRTH_DATE: 'Birth dates',
  SECRET: 'Passwords and keys',
  REFERENCE: 'Document references',
};

export function intakeSection({ intake }: Report): Section {
  const { files, documents, used, duplicates } = intake;
  const delivered = used + duplicates;
  const causes = (outcome: string, counts: Report['intake']['excluded']): string[][] =>
    ranked(counts).map(([cause, count]) => [
      outcome,
      EXCLUSION_CAUSES[cause as ExclusionCause],
      outOf(count, documents),
    ]);
  const rows = [
    ['Used', 'Delivered', outOf(used, documents)],
    ['Duplicate', 'An exact copy, also delivered', outOf(duplicates, documents)],
    ...causes('Excluded', intake.excluded),
    ...causes('Unreadable', intake.unreadable),
  ];
  const tally = (counts: Record<string, number>): string =>
    ranked(counts)
      .map(([name, count]) => `${name.replaceAll('_', ' ')} ${figure(count)}`)
      .join(', ');
  const held = counted(documents - files, 'attachment or archive member', 'attachments and archive members');
  const facts: [string, string][] = [
    [`Kinds, of ${figure(delivered)} delivered`, tally(intake.kinds)],
    [`Formats, of ${figure(delivered)} delivered`, tally(intake.formats)],
    ['Only partly read', outOf(intake.partlyRead, delivered)],
    ['Months covered', coverage(Object.keys(intake.months))],
  ];
  return {
    title: 'Intake',
    blocks: [
      {
        text: `The folder has ${counted(files, 'file')} and ${held}: ${counted(documents, 'document')} in all.`,
      },
      { head: ['Outcome', 'Why', 'Documents'], rows, figuresFrom: 2 },
      ...(delivered > 0 ? [{ heading: 'What was delivered' }, { facts }] : []),
    ],
  };
}

export function privacySection({ privacy, intake }: Report): Section {
  const all = sum(Object.values(privacy.replacements));
  const replaced = ranked(privacy.replacements).map(([type, count]) => [
    ENTITY_NAMES[type] ?? type,
    outOf(count, all),
  ]);
  const facts: [string, string][] = [
    ['Words replaced', share(privacy.wordsReplaced, privacy.words)],
    [
      'Rescan',
      'Every file of the finished pack was read decoded and as raw bytes. No known original is in it.',
    ],
    [
      'Pay lines merged',
      `in ${outOf(privacy.payMergedDocuments, intake.used + intake.duplicates)} documents`,
    ],
  ];
  if (privacy.figuresCompared !== undefined) {
    const compared = `Compared before and after replacement in ${counted(privacy.figuresCompared, 'document')}`;
    facts.push([
      'Dates and amounts',
      `${compared}. Withheld because one changed: ${intake.excluded.figures ?? 0}.`,
    ]);
  }
  if (privacy.reissuedSurrogates > 0) {
    const reissued = `${counted(privacy.reissuedSurrogates, 'surrogate')} of earlier batches matched a real name in this one`;
    facts.push(['Reissued', reissued]);
  }
  return {
    title: 'Privacy',
    blocks: [
      {
        text: 'The documents are pseudonymised. Names and identifiers are replaced by consistent surrogates, while business dates and amounts are kept, so the records can still be linked to outside ones.',
      },
      { facts },
      ...plantedBlocks(privacy.planted),
      ...tableOf('Replacements', ['Type', 'Replacements'], replaced, 1),
    ],
  };
}

export function rightsSection({ rights }: Report): Section {
  const recorded = (yes: boolean): string => (yes ? 'recorded in the consent' : 'not recorded');
  const neverOnline = rights.neverOnline ? 'attested by the grantor; we cannot test it' : 'not attested';
  const facts: [string, string][] = [
    ['Rights id', rights.rights_id],
    ['Source', rights.source],
    ['Uses', rights.uses.join(', ')],
    ['Recipients', rights.recipients.join(', ') || 'none named'],
    ['Last day of use', rights.expires ?? 'none set'],
    ['Never online', neverOnline],
    ["The signed paper's hash", recorded(rights.recorded.signedPaper)],
    ['Lawful basis', recorded(rights.recorded.lawfulBasis)],
    ['Notice to the people concerned', recorded(rights.recorded.notice)],
  ];
  return { title: 'Rights', blocks: [{ facts }] };
}

export function limitsSection({ notRun, limits }: Report): Section {
  return {
    title: 'Limits',
    blocks: [{ list: limits }, { heading: 'Checks that did not run' }, { list: notRun }],
  };
}

export function identitySection({ tool, recipe, outputs }: Report): Section {
  const lists = `${figure(recipe.alwaysReplace)} always replaced, ${figure(recipe.neverReplace)} never replaced`;
  const facts: [string, string][] = [
    ['Made by', `${tool.name} ${tool.version}`],
    ['Recipe', `${recipe.name}, held-out share ${recipe.heldOutShare}`],
    ['OCR engine', recipe.ocrEngine],
    ['Other models', recipe.models.join(', ') || 'none'],
    ["Names on the operator's lists", lists],
    ['Seed', "the estate's secret key, which stays with the operator"],
  ];
  return {
    title: 'Identity',
    blocks: [
      { text: 'This repeats the hashes and the proof, offline:' },
      { command: 'deskwork check <pack>' },
      { facts },
      ...tableOf('Files', ['File', 'SHA-256'], Object.entries(outputs)),
    ],
  };
}

function plantedBlocks(planted: Report['privacy']['planted']): Block[] {
  const heading = { heading: 'Recall on planted identifiers' };
  if (!planted) return [heading, { text: 'Not run: there was no document to plant them in.' }];
  const rows = planted.types.map(({ type, planted, found }) => [
    ENTITY_NAMES[type] ?? type,
    share(found, planted),
    intervalInWords(found, planted),
  ]);
  const text = `Fresh identifiers were planted in copies of ${counted(planted.documents, 'document')} of this batch, in its own fields and habits. Each is seen once, so a name that recurs is found more often. One of a shape that was not planted may be missed.`;
  const places = plantedPlaces(planted).map(({ place, found, planted }) => [
    place,
    share(found, planted),
    intervalInWords(found, planted),
  ]);
  return [
    heading,
    { text },
    { head: ['Type', 'Found', '95% interval'], rows, figuresFrom: 1 },
    ...tableOf('By where they were planted', ['Place', 'Found', '95% interval'], places, 1),
  ];
}

/** Over all types, the weakest place first. */
export function plantedPlaces({
  types,
}: NonNullable<Report['privacy']['planted']>): { place: string; planted: number; found: number }[] {
  const byPlace = groupBy(
    types.flatMap(({ places = [] }) => places),
    ({ place }) => place,
  );
  return [...byPlace]
    .map(([place, all]) => ({
      place,
      planted: sum(all.map(({ planted }) => planted)),
      found: sum(all.map(({ found }) => found)),
    }))
    .filter(({ planted }) => planted > 0)
    .sort((a, b) => a.found / a.planted - b.found / b.planted);
}

/** Runs of months, so that the gaps show: `2024-01 to 2024-05, 2024-08`. */
function coverage(months: string[]): string {
  const serial = (month: string): number => Number(month.slice(0, 4)) * 12 + Number(month.slice(5));
  const runs: [first: string, last: string][] = [];
  for (const month of months.toSorted()) {
    const run = runs.at(-1);
    if (run && serial(month) === serial(run[1]) + 1) run[1] = month;
    else runs.push([month, month]);
  }
  const [first, last] = [runs[0]?.[0], runs.at(-1)?.[1]];
  if (!first || !last) return 'nothing is dated';
  const listed = runs.map(([from, to]) => (from === to ? from : `${from} to ${to}`)).join(', ');
  return `${outOf(months.length, serial(last) - serial(first) + 1)}: ${listed}`;
}
