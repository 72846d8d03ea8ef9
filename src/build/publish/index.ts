import { writeFileSync } from 'node:fs';
import { z } from 'zod';
import { createAnonymiser, type Lexicon } from '../../anonymise/index.js';
import { RecordingStore } from '../../workspace/recordings.js';
import { publishDraftIndex, stampDraftIndex } from '../../workspace/review-index.js';
import { SignoffStore } from '../../workspace/signoff.js';
import type { BuildResult, Running } from '../context.js';
import type { Linked } from '../link/index.js';
import { saveSplit } from '../link/stored-split.js';
import { publish } from '../output/publication.js';
import type { Pseudonymised, Surrogates } from '../pseudonymise/index.js';
import { type BookCoverage, Books } from '../report/books.js';
import type { Reported } from '../report/index.js';
import { operatorReport } from '../report/operator.js';
import type { Reenacted, SignedOff } from '../review.js';
import type { Companions } from '../screen/companions.js';
import type { Compared } from '../tasks/index.js';

interface Packed
  extends Running,
    Pseudonymised,
    Surrogates,
    BookCoverage,
    Linked,
    Reenacted,
    SignedOff,
    Compared,
    Reported {
  lexicon: Lexicon;
  companions: Companions;
  isDivided: boolean;
}

const DIVIDED =
  "The estate is large, so its tasks were made in parts. Work that spans more than a part, such as a quarter's tax return, gives fewer tasks. With more memory, raise windowDocuments in the recipe.";

/** Makes the staged pack the next batch, and stores what later batches and the workbench depend on. */
export function publishBatch(packed: Packed): BuildResult {
  const { output, workspace, settings, consent, estate, report, manifest } = packed;
  const batch = packed.dryRun ? undefined : workspace.history.nextBatch();
  const misfits = estate.misfits().map(({ summary }) => `${summary} Your report gives the details.`);
  const warnings = [...misfits, ...(packed.isDivided ? [DIVIDED] : []), ...packed.warnings];
  const page = operatorReport({ ...packed, batch, folder: settings.folder, books: new Books(packed) });
  if (batch === undefined) {
    writeFileSync(output.operatorFiles.dryRun, page, { mode: 0o600 });
    return { operatorReport: output.operatorFiles.dryRun, report, warnings };
  }

  // A withdrawal or a narrower consent sets this, so that no original is kept that the estate no longer needs.
  const sweep = workspace.state('sweep', z.boolean());
  const needed = sweep ? originalsNeeded(packed) : packed.surrogates;
  storeForWorkbench(packed);
  publish(packed, page, () => {
    workspace.setSurrogates(
      [...packed.surrogates].filter(
        ([original]) => needed.has(original) && !packed.tombstones.names(original),
      ),
    );
    saveSplit(workspace, packed.spool, packed.generation, packed.storedSplit);
    workspace.setState('settings', settings);
    workspace.setState('allowed', consent.allow_sensitive ?? []);
    workspace.setState('companions', packed.companions);
    recordBatch(packed, batch, manifest.digest);
  });
  publishDraftIndex(output.private);
  if (sweep) workspace.scrub();
  // It is cleared only now, so that the next build scrubs if this one was killed first.
  workspace.setState('sweep', false);
  return { batch, pack: output.pack, operatorReport: output.operatorFiles.report, report, warnings };
}

/** The originals that a first build of this estate would store. */
function originalsNeeded({ key, lexicon }: Packed): ReadonlyMap<string, string> {
  const store = new Map<string, string>();
  createAnonymiser({ key, lexicon, store });
  return store;
}

/** This comes before the batch is recorded, since it can run out of space. */
function storeForWorkbench({
  output,
  manifest: { digest: pack },
  heldTasks,
  signoffCount,
  outcomes,
}: Packed): void {
  const signoffs = new SignoffStore(output.private);
  signoffs.held.set(heldTasks.map((held) => ({ pack, ...held })));
  signoffs.taken.set(signoffCount > 0 ? [{ pack, count: signoffCount }] : []);
  new RecordingStore(output.private).outcomes.set(outcomes);
  stampDraftIndex(output.private, pack);
}

function recordBatch(
  { workspace, cache, estate, selection, lineage }: Packed,
  number: number,
  digest: string,
): void {
  const delivered = new Set(selection.kept.map(({ file }) => file));
  const files = estate.entries.flatMap(({ file, holder }) =>
    holder ? [] : { ...file, delivered: delivered.has(file) },
  );
  workspace.history.addBatch({ number, digest, files, lineage });
  // A file that was once delivered stays cached, since a withdrawal must still be able to search it.
  const known = new Set(workspace.history.files().map(({ hash }) => hash));
  for (const hash of cache.files()) if (!known.has(hash)) cache.remove(hash);
}
