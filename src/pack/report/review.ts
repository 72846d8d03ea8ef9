import { z } from 'zod';
import { boundInPercent } from './bound.js';
import { counted, figure, outOf } from './figures.js';
import { type Block, type Section, tableOf } from './page.js';

const count = z.int().nonnegative();

const sampleSchema = z.object({
  /** All that the delivered documents have. */
  passages: count,
  read: count,
  /** Of `read`. */
  readByModel: count,
  /** Of `read`, those in which something identifying stood, even if it has been replaced since. */
  missed: count,
  /** Of `missed`, those where no marked name stands and whose document is still delivered. */
  unmended: count.optional(),
  /** Of `read`, those that a person has found clean since the last miss. */
  clean: count.optional(),
  /** No delivered passage is left for a person to read. */
  isComplete: z.boolean().optional(),
  /** On the share of all passages with a miss: exact, one-sided, 95%. Left out while none is read. */
  bound: z.number().optional(),
});
export type SampleFacts = z.infer<typeof sampleSchema>;

export const reviewSchema = z.object({
  sample: sampleSchema,
  /** By kind, and by who decided. */
  decisions: z.record(z.string(), z.object({ person: count, model: count })),
  /** What nobody has looked at: high-risk terms left standing, records with an unsure value, and unsure links. */
  open: z.object({ terms: count, values: count, links: count }),
});
export type ReviewFacts = z.infer<typeof reviewSchema>;

const DECISIONS: Record<string, string> = {
  name: 'Missed names marked',
  harmless: 'Suspect terms found harmless',
  release: 'False hits released',
  keep: 'Replacements confirmed',
  merge: 'Names merged',
  withhold: 'Documents withheld',
  read: 'Documents read through',
  values: 'Records confirmed',
  corrected: 'Records corrected',
  link: 'Links settled',
  file: 'Files described',
};

/** The checks that did not run, less the random sample once people alone have read one. */
export function unlessSampled(checks: readonly string[], { sample }: ReviewFacts): string[] {
  const isRead = sample.read > 0 && sample.readByModel === 0;
  return checks.filter((check) => !isRead || !check.includes('random sample'));
}

export function sampleInWords(sample: SampleFacts | undefined): string {
  if (sample?.bound === undefined)
    return 'Unreviewed: nobody has read a random sample of the delivered text.';
  const { read, readByModel, missed, bound } = sample;
  const partly = `Partly model-labelled sample (${outOf(readByModel, read)} by a model)`;
  const label =
    readByModel === 0
      ? 'Random sample, read by a person'
      : readByModel === read
        ? 'Model-labelled sample'
        : partly;
  return `${label}: something identifying was missed in ${outOf(missed, read)} passages, so at most ${boundInPercent(bound)} of all passages hold a miss (95% confidence).`;
}

export function reviewSection({ review }: { review?: ReviewFacts }): Section {
  const blocks: Block[] = [{ text: sampleInWords(review?.sample) }];
  if (!review) return { title: 'Review', blocks };
  const { sample, open, decisions } = review;
  if (sample.read > 0) {
    blocks.push({
      text: `They were drawn at random from ${counted(sample.passages, 'passage')} of about 800 characters. The bound is exact (Clopper-Pearson, one-sided). A miss that was then replaced still counts, and one that the reader overlooked does not.`,
    });
  }
  const rows = Object.entries(DECISIONS).flatMap(([kind, title]) => {
    const made = decisions[kind];
    return made ? [[title, figure(made.person), figure(made.model)]] : [];
  });
  const facts: [string, string][] = [
    ['High-risk terms left standing', `${figure(open.terms)} unreviewed`],
    ['Records with an unsure value', `${figure(open.values)} unreviewed`],
    ['Unsure links, which make no task', `${figure(open.links)} unreviewed`],
  ];
  return {
    title: 'Review',
    blocks: [
      ...blocks,
      { facts },
      ...tableOf('Decisions', ['Decision', 'By a person', 'Model-labelled'], rows, 1),
    ],
  };
}
