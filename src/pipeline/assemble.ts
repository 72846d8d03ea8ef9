import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Lexicon, measureRecall } from '../anonymise/index.js';
import { planSplit, type StoredSplit } from '../link/index.js';
import { compareText, unique } from '../model/collections.js';
import type { DeliveredDocument } from '../model/delivered.js';
import { VerificationError } from '../model/errors.js';
import { keyedId } from '../model/ids.js';
import { memorisedBaseline, splitOverlap, writeHalf } from '../pack/half.js';
import { tasksByDocument } from '../pack/lineage.js';
import { hashesIn, type Manifest, writeManifest } from '../pack/manifest.js';
import { packDataset, writePapers } from '../pack/papers/index.js';
import { LIMITS, NOT_RUN } from '../pack/report/caveats.js';
import { writeReports } from '../pack/report/index.js';
import { REPORT_VERSION, type Report } from '../pack/report/schema.js';
import { stillNotRun } from '../pack/report/signoff.js';
import { HALF_NAMES } from '../pack/report/verdict.js';
import type { Consent } from '../rights/index.js';
import type { Delivery } from './delivery.js';
import type { Entry, Estate } from './estate.js';
import type { Output } from './output.js';
import { VERSION } from './package-root.js';
import { type OnProgress, tracked } from './progress.js';
import type { Recipe } from './recipe.js';
import { casesBySide, intakeFacts, privacyFacts, recipeFacts, rightsFacts } from './reports/facts.js';
import { wordsOf } from './rescan/decode.js';
import { type PackHit, Rescan } from './rescan/index.js';
import { allowedSplits, termsOf } from './rights.js';
import type { Selection } from './selection.js';
import type { DeskWork } from './signoff/index.js';

export interface Assembly {
  output: Output;
  consent: Consent;
  recipe: Recipe;
  key: Uint8Array;
  estate: Estate;
  lexicon: Lexicon;
  selection: Selection;
  delivery: Delivery;
  desk: DeskWork;
  split: { generation: number; earlier?: StoredSplit };
  keptQueues?: Record<string, string[][]>;
  onProgress?: OnProgress;
}

export interface StagedPack {
  manifest: Manifest;
  report: Report;
  stored: StoredSplit;
}

const MOST_ROUNDS = 3;
const PLANTED_DOCUMENTS = 40;

/** Stages a pack in which the rescan finds nothing, withholding each document that it finds something in. */
export function assemble(assembly: Assembly): StagedPack {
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
  for (const entry of tracked(selection.kept, 'Pseudonymising', onProgress)) {
    const hits = rescan.document(delivery.add(entry));
    if (hits.length > 0) withhold(entry, hits);
  }
  const planted = plantedRecall(assembly);
  for (let round = 1; ; round++) {
    const staged = stage(assembly, rescan, planted);
    const hits = rescan.pack(output.staged, (done, total) =>
      onProgress?.({ stage: 'Rescanning the pack', done, total }),
    );
    if (hits.length === 0) return staged;
    selection.restoreUnshipped();
    const blamed = round < MOST_ROUNDS ? blame(hits, assembly) : [];
    if (blamed.length === 0) throw survivors(hits, output);
    for (const [entry, own] of blamed) withhold(entry, own);
  }
}

function stage(assembly: Assembly, rescan: Rescan, planted: Report['privacy']['planted']): StagedPack {
  const { output, consent, recipe, key, estate, selection, delivery, desk, split, onProgress } = assembly;
  const directory = output.emptyStage();
  onProgress?.({ stage: 'Linking records' });
  const { inputs, linkage } = desk.reenactments.linked(selection.link());
  const distress = consent.distress_date;
  const { heldOutShare, families, extension } = recipe;
  const { plan, stored } = planSplit(inputs, linkage, {
    key,
    heldOutShare,
    distress,
    earlier: split.earlier,
  });

  function* documents(): Iterable<DeliveredDocument> {
    for (const entry of selection.kept)
      yield desk.reenactments.placed({ ...delivery.get(entry), parent: selection.parentOf(entry)?.id });
  }
  const splits = allowedSplits(consent);
  const canary = splits.includes('heldout')
    ? `deskwork_${keyedId('canary', key, `${split.generation}`)}`
    : undefined;
  const halves = splits.map((half) => {
    const progress = { stage: `${HALF_NAMES[half]} half, mining and proving` };
    onProgress?.(progress);
    return writeHalf(join(directory, half), {
      ...{ split: half, documents, linkage, plan, distress, families, extension },
      generate: recipe.generate,
      ...desk.mining(half, plan.cut),
      keptQueues: assembly.keptQueues,
      canary: half === 'heldout' ? canary : undefined,
      onProgress: (done, total) => onProgress?.({ ...progress, done, total }),
    });
  });
  selection.excludeUnshipped(
    new Set(splits.flatMap((half) => [...tasksByDocument(join(directory, half)).keys()])),
  );
  const overlap = splits.length === 2 ? checkedOverlap(directory) : undefined;

  const memorised =
    overlap && overlap.subjects > 0
      ? memorisedBaseline(join(directory, 'train'), join(directory, 'heldout'))
      : undefined;

  const terms = termsOf(consent, key, (name) => rescan.text(name).length > 0);
  const signoff = desk.facts();
  const report: Report = {
    version: REPORT_VERSION,
    verdict: halves.some((half) => half.tasks > 0) ? 'proven' : 'no-tasks',
    tool: { name: 'deskwork', version: VERSION },
    recipe: recipeFacts(recipe, consent),
    rights: rightsFacts(terms, consent),
    intake: intakeFacts(estate, selection, delivery),
    halves,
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
    outputs: hashesIn(directory),
    notRun: stillNotRun(NOT_RUN, signoff),
    limits: LIMITS,
  };
  writeReports(directory, report);
  writePapers(directory, packDataset(report));
  return { manifest: writeManifest(directory, { ...terms, splits }, key), report, stored };
}

function checkedOverlap(directory: string): Report['split']['overlap'] {
  const overlap = splitOverlap(join(directory, 'train'), join(directory, 'heldout'));
  if (overlap.readableInTraining === 0) return overlap;
  throw new VerificationError(
    `${overlap.readableInTraining} of ${overlap.subjects} held-out subjects can be read in the training half, so no pack was written. Build again with --new-split.`,
  );
}

/** Ids are keyed, so their order is a random one that repeats. */
function plantedRecall({
  estate,
  selection,
  key,
  lexicon,
  onProgress,
}: Assembly): Report['privacy']['planted'] {
  const sample = selection.kept.toSorted((a, b) => compareText(a.id, b.id)).slice(0, PLANTED_DOCUMENTS);
  function* sources(): Iterable<ReturnType<Estate['source']>> {
    for (const entry of tracked(sample, 'Measuring recall', onProgress)) yield estate.source(entry);
  }
  const types = measureRecall(sources(), { key, lexicon }).filter(({ planted }) => planted > 0);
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
