import { writeFileSync } from 'node:fs';
import type { Lexicon } from '../anonymise/index.js';
import { familiesWith } from '../domains/families.js';
import type { StoredSplit } from '../link/index.js';
import { compareText, unique } from '../model/collections.js';
import { VerificationError } from '../model/errors.js';
import { keyedId } from '../model/ids.js';
import type { Split } from '../model/linkage.js';
import { hashesIn, type Manifest, writeManifest } from '../pack/manifest.js';
import { packDataset, writePapers } from '../pack/papers/index.js';
import { LIMITS, NOT_RUN } from '../pack/report/caveats.js';
import { withTrueCauses } from '../pack/report/diagnosis.js';
import { writeReports } from '../pack/report/index.js';
import { unlessSampled } from '../pack/report/review.js';
import { REPORT_VERSION, type Report } from '../pack/report/schema.js';
import { stillNotRun } from '../pack/report/signoff.js';
import type { Review } from '../review/decisions/index.js';
import type { DeskWork } from '../review/signoff/index.js';
import type { Consent } from '../rights/index.js';
import type { Parked } from '../workspace/spool.js';
import type { Crew } from './crew/index.js';
import type { Linked } from './link/index.js';
import type { Output } from './output/index.js';
import { VERSION } from './package-root.js';
import { type OnProgress, tracked } from './progress.js';
import type { Delivery } from './pseudonymise/delivery.js';
import type { Exclusion } from './read/index.js';
import type { Recipe } from './recipe/index.js';
import type { Books } from './report/books.js';
import { casesBySide, intakeFacts, privacyFacts, recipeFacts, rightsFacts } from './report/facts.js';
import { wordsOf } from './rescan/decode.js';
import { type PackHit, partsOfPack, Rescan, withoutPieces } from './rescan/index.js';
import type { Entry, Estate } from './revise/estate.js';
import { allowedSplits, termsOf } from './scope/index.js';
import type { Selection } from './screen/selection.js';
import { compareHalves, writeHalves } from './tasks/index.js';

export interface Assembly {
  output: Output;
  consent: Consent;
  recipe: Recipe;
  key: Uint8Array;
  estate: Estate;
  lexicon: Lexicon;
  selection: Selection;
  books: Books;
  delivery: Delivery;
  crew: Crew;
  desk: DeskWork;
  review: Review;
  split: { generation: number; earlier?: StoredSplit };
  keptQueues?: Record<string, string[][]>;
  onProgress?: OnProgress;
}

export interface StagedPack {
  manifest: Manifest;
  report: Report;
  stored: Parked<StoredSplit>;
  lineage: { document: string; split: Split; tasks: string[] }[];
}

const MOST_ROUNDS = 3;
const PLANTED_DOCUMENTS = 40;

/** Stages a pack in which the rescan finds nothing, withholding each document that it finds something in. */
export async function assemble(assembly: Assembly): Promise<StagedPack> {
  const { output, selection, delivery, onProgress } = assembly;
  const rescan = new Rescan(assembly.lexicon);
  const withhold = (entry: Entry, hits: { text: string }[]): void => {
    const names = unique(hits.map(({ text }) => `"${text}"`))
      .slice(0, 5)
      .join(', ');
    const reason = `${names} still stood in it. If that names nobody, add it to never_replace in the consent file.`;
    selection.excluded.set(entry, { cause: 'rescan', reason });
  };

  // Most hits show in the document itself. Finding them now saves mining and proving twice.
  const { kept } = selection;
  let done = 0;
  onProgress?.({ stage: 'Pseudonymising', done, total: kept.length });
  for await (const [entry, hits, changed] of delivery.addAll(kept)) {
    if (hits.length > 0) withhold(entry, hits);
    else if (changed.length > 0) selection.excluded.set(entry, changedFigures(changed));
    onProgress?.({ stage: 'Pseudonymising', done: ++done, total: kept.length });
  }
  let planted: Report['privacy']['planted'];
  for (let round = 1; ; round++) {
    onProgress?.({ stage: 'Linking records' });
    const linking = linkAndSplit(assembly);
    // Linking takes one thread, so another is free for this.
    if (round === 1) planted = await plantedRecall(assembly);
    const staged = await stage(assembly, await linking, rescan, planted);
    const hits = await rescanPack(assembly);
    if (hits.length === 0) return staged;
    selection.restoreUnshipped();
    const blamed = round < MOST_ROUNDS ? blame(hits, assembly) : [];
    if (blamed.length === 0) throw survivors(hits, output);
    for (const [entry, own] of blamed) withhold(entry, own);
  }
}

function changedFigures(figures: readonly string[]): Exclusion {
  const quoted = figures.slice(0, 5).map((figure) => `"${figure}"`);
  const reason = `Replacing its names changed the date or amount ${quoted.join(', ')}. Add the words beside it to never_replace in the consent file if they name nobody, and report it as a fault.`;
  return { cause: 'figures', reason };
}

function linkAndSplit({ crew, selection, desk, key, recipe, consent, split }: Assembly): Promise<Linked> {
  const options = {
    key,
    heldOutShare: recipe.heldOutShare,
    distress: consent.distress_date,
    earlier: split.earlier,
  };
  return crew.shift(
    'split',
    crew.spool.handle,
  )({ ...selection.linkJob(), split: options, folders: desk.reenactments.begin() });
}

async function stage(
  assembly: Assembly,
  { linkage, plan, stored, questions }: Linked,
  rescan: Rescan,
  planted: Report['privacy']['planted'],
): Promise<StagedPack> {
  const { output, consent, recipe, key, estate, selection, delivery, crew, desk, split, onProgress } =
    assembly;
  const directory = output.emptyStage();
  const distress = consent.distress_date;
  const { families, extension, generate } = recipe;
  const documents = selection.kept.map((entry) => ({
    ...delivery.placeOf(entry),
    parent: selection.parentOf(entry)?.id,
    isUndated: desk.reenactments.isUndated(entry),
  }));
  const splits = allowedSplits(consent);
  const canary = splits.includes('heldout')
    ? `deskwork_${keyedId('canary', key, `${split.generation}`)}`
    : undefined;
  const halves = await writeHalves(
    { crew, directory, documents, linkage, plan, deskFor: (half) => desk.mining(half, plan.cut), onProgress },
    splits.map((half) => ({
      ...{ split: half, cut: plan.cut, distress, families, extension, generate },
      keptQueues: assembly.keptQueues,
      canary: half === 'heldout' ? canary : undefined,
    })),
  );
  onProgress?.({ stage: 'Writing the reports' });
  const { lineage, overlap, memorised } = await compareHalves(crew, directory, splits);
  selection.excludeUnshipped(new Set(lineage.map(({ document }) => document)));

  const terms = termsOf(consent, key, (name) => rescan.text(name).length > 0);
  const signoff = desk.facts();
  const review = assembly.review.facts({ estate, selection, links: questions });
  const money = assembly.books.facts();
  const report: Report = {
    version: REPORT_VERSION,
    verdict: halves.some((half) => half.tasks > 0) ? 'proven' : 'no-tasks',
    tool: { name: 'deskwork', version: VERSION },
    recipe: recipeFacts(recipe, consent),
    rights: rightsFacts(terms, consent),
    intake: { ...intakeFacts(estate, selection, delivery), money },
    halves: withTrueCauses(halves, money, familiesWith(extension)),
    split: {
      generation: split.generation,
      cut: plan.cut,
      cases: casesBySide(plan),
      canary,
      overlap,
      memorised,
    },
    privacy: { ...privacyFacts(selection, delivery), planted },
    signoff,
    review,
    outputs: hashesIn(directory),
    notRun: stillNotRun(unlessSampled(NOT_RUN, review), signoff),
    limits: LIMITS,
  };
  writeReports(directory, report);
  writePapers(directory, packDataset(report));
  return { manifest: writeManifest(directory, { ...terms, splits }, key), report, stored, lineage };
}

function* deliveredTexts({ selection, delivery }: Assembly): Iterable<string> {
  for (const entry of selection.kept) yield* wordsOf(delivery.get(entry));
}

async function rescanPack(assembly: Assembly): Promise<PackHit[]> {
  const { crew, lexicon, output, onProgress } = assembly;
  const results = partsOfPack(output.staged).map(crew.shift('rescan', lexicon));
  const hits: PackHit[][] = [];
  for (const result of tracked(results, 'Rescanning the pack', onProgress)) hits.push(await result);
  return withoutPieces(hits.flat(), deliveredTexts(assembly));
}

/** Ids are keyed, so their order is a random one that repeats. */
async function plantedRecall(assembly: Assembly): Promise<Report['privacy']['planted']> {
  const { estate, selection, key, lexicon, crew } = assembly;
  const sample = selection.kept.toSorted((a, b) => compareText(a.id, b.id)).slice(0, PLANTED_DOCUMENTS);
  const measure = crew.shift('recall', { key, lexicon, hindsight: estate.hindsight });
  const types = (await measure(sample.map((entry) => estate.stored(entry)))).filter(
    ({ planted }) => planted > 0,
  );
  return types.length > 0 ? { documents: sample.length, types } : undefined;
}

/** A hit is the fault of the document that its row names or, in a row that names none, of all that hold its text. */
function blame(hits: PackHit[], { selection, delivery }: Assembly): [Entry, { text: string }[]][] {
  const named = new Map(hits.flatMap((hit) => hit.documents.map((id) => [id, hit] as const)));
  const placed = new Set([...named.values()].map(({ text }) => text));
  const loose = unique(hits.map(({ text }) => text)).filter((text) => !placed.has(text));
  return selection.kept.flatMap((entry): [Entry, { text: string }[]][] => {
    const hit = named.get(entry.id);
    if (hit) return [[entry, [hit]]];
    const words = loose.length > 0 ? [...wordsOf(delivery.get(entry))].join('\n') : '';
    const held = loose.filter((text) => words.includes(text)).map((text) => ({ text }));
    return held.length > 0 ? [[entry, held]] : [];
  });
}

function survivors(hits: PackHit[], output: Output): VerificationError {
  const lines = unique(hits.map(({ file, type, text }) => `${file}\t${type}\t${JSON.stringify(text)}\n`));
  writeFileSync(output.operatorFiles.rescan, lines.join(''), { mode: 0o600 });
  const files = unique(hits.map(({ file }) => file)).join(', ');
  return new VerificationError(
    `The rescan still finds originals in ${files}, so no pack was written. ${output.operatorFiles.rescan} lists them. Add those that name nobody to never_replace in the consent file, and report the others as a fault.`,
  );
}
