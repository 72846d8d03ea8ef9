import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Lexicon } from '../../anonymise/index.js';
import { flatMapped, unique } from '../../model/collections.js';
import { VerificationError } from '../../model/errors.js';
import type { Entry } from '../../model/private/entry.js';
import { watchLookups } from '../../model/reads.js';
import { filesIn } from '../../pack/manifest.js';
import type { Context, Running } from '../context.js';
import { type Chunk, inOrder } from '../executors/in-order.js';
import { defineKeptJob } from '../executors/kept.js';
import type { Pseudonymised } from '../pseudonymise/index.js';
import type { Exclusion } from '../scope/files.js';
import { type Selection, withhold } from '../screen/selection.js';
import { wordsOf } from './decode.js';
import { leakExclusion, type PackHit, Rescan, withoutPieces } from './index.js';
import { type Content, partsOf } from './parts.js';

const MOST_ROUNDS = 3;

interface Part {
  file: string;
  content: Content;
}

/**
 * A part's verdict holds while its content is the same, and so is what the lexicon says of each word, number and address
 * that the scan looked up. So a new original sends back every part in which it could stand.
 */
export const rescanJob = defineKeptJob(
  import.meta.url,
  'rescanJob',
  (lexicon: Lexicon) => {
    const rescan = new Rescan(lexicon);
    return { stateOf: watchLookups(lexicon), run: (content: Content) => rescan.part(content) };
  },
  () => undefined,
);

export async function rescanPack(
  batch: Running & Pseudonymised & { lexicon: Lexicon },
): Promise<{ leaks: PackHit[] }> {
  const { output, lexicon, selection, delivery, executor, kept, onProgress } = batch;
  const files = filesIn(output.staged);
  const report = (done: number): void =>
    onProgress?.({ stage: 'Rescanning the pack', done, total: files.length });
  function* chunks(): Iterable<Chunk<Part>> {
    for (const [done, file] of files.entries()) {
      report(done);
      for (const content of partsOf(join(output.staged, file)))
        yield { members: [{ file, content }], weight: 1 };
    }
  }
  const scan = async ({ file, content }: Part): Promise<PackHit[]> =>
    (await kept.run({ kind: rescanJob, setup: lexicon, input: content })).map((hit) => ({ ...hit, file }));
  const hits: PackHit[] = [];
  for await (const hit of inOrder(chunks(), executor.slots, async (parts) =>
    (await Promise.all(parts.map(scan))).flat(),
  ))
    hits.push(hit);
  report(files.length);
  const deliveredTexts = flatMapped(selection.kept, (entry) => wordsOf(delivery.get(entry)));
  return { leaks: withoutPieces(hits, deliveredTexts) };
}

/**
 * A leak is the fault of the document that its row names or, in a row that names none, of all that hold its text.
 * Throws if no document is to blame, or after the last round.
 */
export function withholdLeaks(batch: Context & Pseudonymised, leaks: PackHit[], round: number): Selection {
  const { output, selection, delivery } = batch;
  const named = new Map(leaks.flatMap((leak) => leak.documents.map((id) => [id, leak.text] as const)));
  const placed = new Set(named.values());
  const loose = unique(leaks.map(({ text }) => text)).filter((text) => !placed.has(text));
  const blame = (entry: Entry): [Entry, Exclusion][] => {
    const own = named.get(entry.id);
    const words = !own && loose.length > 0 ? [...wordsOf(delivery.get(entry))].join('\n') : '';
    const held = own ? [own] : loose.filter((text) => words.includes(text));
    return held.length > 0 ? [[entry, leakExclusion(held)]] : [];
  };
  const blamed = round < MOST_ROUNDS ? selection.kept.flatMap(blame) : [];
  if (blamed.length > 0) return withhold(selection, blamed);

  const lines = unique(leaks.map(({ file, type, text }) => `${file}\t${type}\t${JSON.stringify(text)}\n`));
  writeFileSync(output.operatorFiles.rescan, lines.join(''), { mode: 0o600 });
  const files = unique(leaks.map(({ file }) => file)).join(', ');
  throw new VerificationError(
    `The rescan still finds originals in ${files}, so no pack was written. ${output.operatorFiles.rescan} lists them. Add those that name nobody to never_replace in the consent file, and report the others as a fault.`,
  );
}
