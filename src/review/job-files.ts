import { join } from 'node:path';
import type { Lexicon } from '../anonymise/index.js';
import { isOrdinary } from '../anonymise/words/dictionary.js';
import { tokenise } from '../anonymise/words/tokens.js';
import type { JobText } from '../build/recipe/job-files.js';
import { Rescan } from '../build/rescan/index.js';
import { isOwnWording } from '../build/rescan/own-wording.js';
import type { MinedHalf } from '../build/tasks/index.js';
import { groupBy } from '../model/collections.js';
import { loadOwnEvidence } from '../pack/world/evidence-file.js';
import { openWorld } from '../pack/world/open.js';
import type { Tombstones } from '../rights/withdrawal/tombstones.js';
import { HALF_FILES } from '../runtime/half-files.js';
import { searchTerms } from '../runtime/world/search-terms.js';
import type { World } from '../runtime/world/world.js';
import { Evidence } from '../tasks/evidence.js';
import { familyOf } from '../tasks/job-files/family.js';
import { type JobFile, parseJobFile } from '../tasks/job-files/file.js';
import { applyJobFile } from '../tasks/job-files/gate.js';
import { CAUSES, malformed, orRefusal, Refusal } from '../tasks/job-files/refusal.js';
import type { ProvenTask } from '../tasks/mine.js';
import { YieldCounter } from '../tasks/tally.js';

interface Privacy {
  lexicon: Lexicon;
  tombstones: Tombstones;
}

/**
 * Puts each job file through the gate again, on this batch's worlds, so that its jobs follow every change to the
 * estate. A file that makes no job costs a warning, and never the batch.
 */
export function withJobFiles(
  mined: MinedHalf[],
  texts: readonly JobText[],
  privacy: Privacy,
): { halves: MinedHalf[]; warnings: string[] } {
  if (texts.length === 0) return { halves: mined, warnings: [] };
  const rescan = new Rescan(privacy.lexicon);
  const [causes, used] = [new Map<string, string>(), new Set<string>()];
  const files = texts.flatMap(({ file: path, text }) => {
    const file = orRefusal(() => withoutOriginals(parseJobFile(text), rescan, privacy));
    if (!(file instanceof Refusal)) return { path, file };
    causes.set(path, file.message);
    return [];
  });

  const halves = mined.map((half) => {
    const { directory, options } = half;
    const own = files.filter(({ file }) => file.half === 'train' || options.split === 'heldout');
    if (own.length === 0) return half;
    const evidence = new Evidence(loadOwnEvidence(join(directory, HALF_FILES.evidence)));
    const world = openWorld(join(directory, HALF_FILES.world));
    const taken = new Set<string>();
    try {
      const families = [...groupBy(own, ({ file }) => familyOf(file.by).id).values()].map((written) => {
        const counter = new YieldCounter();
        const proven = written.flatMap(({ path, file }): ProvenTask[] => {
          const applied = orRefusal(() =>
            applyJobFile(withKnownNames(file, world, privacy), { ...options, world, evidence }, taken),
          );
          const verdicts = applied instanceof Refusal ? [] : applied.verdicts;
          const refusals = verdicts.flatMap(({ refused }) => refused.map(([, refusal]) => refusal));
          for (const { reason } of refusals) counter.drop(CAUSES[reason]);
          const cause = applied instanceof Refusal ? applied : refusals.at(-1);
          if (cause && (file.half === options.split || !causes.has(path))) causes.set(path, cause.message);
          return verdicts.flatMap(({ job, graded }) => {
            if (!job) return [];
            used.add(path);
            for (const one of graded) taken.add(one.written.place);
            return { ...job, task: { ...job.task, canary: options.canary } };
          });
        });
        return { family: familyOf(written[0]?.file.by), result: { proven, counts: counter.miningCounts() } };
      });
      return { ...half, families: [...half.families, ...families] };
    } finally {
      world.close();
    }
  });
  const warnings = texts
    .filter(({ file }) => !used.has(file))
    .map(
      ({ file }) => `The job file ${file} made no job. ${causes.get(file) ?? 'Its half is not in the pack.'}`,
    );
  return { halves, warnings };
}

/** The words of a job file that a pack may come to hold. */
const wordsOf = ({ kind, by = '', brief, deliverable, given, answers }: JobFile): string[] => [
  ...[kind.replaceAll('-', ' '), by, brief, deliverable, ...Object.keys(given)],
  ...answers.flatMap(({ ask, from = '' }) => [ask, from]),
];

function withoutOriginals(file: JobFile, rescan: Rescan, { tombstones }: Privacy): JobFile {
  const text = wordsOf(file).join('\n');
  if (tombstones.names(text))
    malformed('It names someone who has withdrawn. Delete it, or take the name out.');
  const hit = rescan.text(text).find((one) => !isOwnWording(one.text));
  return hit
    ? malformed(
        `It holds "${hit.text}", which the originals have as a name or an identifier. Use the pack's words.`,
      )
    : file;
}

/** A capitalised word that is neither ordinary nor in the half is a real name, or a surrogate that has gone. */
function withKnownNames(file: JobFile, world: World, { lexicon }: Privacy): JobFile {
  const text = [file.brief, ...Object.keys(file.given), ...file.answers.map(({ ask }) => ask)].join('\n');
  const unknown = tokenise(text).find(
    ({ key, shape }) =>
      shape === 'title' &&
      !isOrdinary(key, lexicon.languages) &&
      world.hitsFor(searchTerms(key)).length === 0,
  );
  return unknown
    ? malformed(
        `It names "${text.slice(unknown.start, unknown.end)}", which no delivered document does. Use the pack's words.`,
      )
    : file;
}
