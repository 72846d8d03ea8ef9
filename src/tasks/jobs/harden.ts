import type { Knobs } from '../../model/task.js';
import type { Segment } from '../../model/world.js';
import { View } from '../../runtime/world/view.js';
import type { World } from '../../runtime/world/world.js';
import type { MiningContext } from '../family.js';
import { says } from '../job-files/showing.js';
import { amountsIn, inCents } from '../makers/echoes.js';
import { seeded } from '../seeded.js';
import { levelsAt } from '../settings.js';
import { evidenceOf } from './evidence.js';
import type { JobDraft } from './maker.js';
import { withEvidenceWithheld } from './routes.js';

/** The settings that every maker takes. One that can give other jobs for another seed declares them as its own. */
export const HARDENING = {
  distractors: ['hidden', 'kept'],
  /** The days before the period from which a fact's precedents are taken away. */
  gap: [0, 31, 92],
  route: ['cheapest', 'longer'],
} as const;

/** An agent that cannot see images could not do a job with pictures, so only a recipe turns them on. */
export const ALL_HARDENING = { ...HARDENING, pages: ['text', 'pictures'] } as const;

/** Where no level is asked for, a maker's jobs take these in turn. To withhold evidence costs another search. */
const SPREAD: readonly Knobs[] = [
  {},
  { distractors: 'kept', route: 'longer' },
  { distractors: 'kept' },
  { gap: 31 },
  {},
  { distractors: 'kept', gap: 92 },
];

/**
 * Each draft as it was and at its levels, since the harder one may fail its proof. A setting that finds nothing
 * to work on is recorded at its gentlest level.
 */
export function* hardened(
  maker: string,
  drafts: Iterable<JobDraft>,
  context: MiningContext,
): Iterable<{ draft: JobDraft; harder?: JobDraft }> {
  const { seed = '', tasks, settings: asked } = context.generate?.[maker] ?? {};
  let made = 0;
  let turn = seeded(`${maker}/${seed}`)(SPREAD.length);
  for (const draft of drafts) {
    const { route, gap, distractors, pages } = levelsAt(ALL_HARDENING, 0, {
      ...SPREAD[turn++ % SPREAD.length],
      ...asked,
    });
    let job = draft;
    const reached: Knobs = {};
    const take = (setting: Knobs, harder: JobDraft | undefined | false): void => {
      if (!harder) return;
      job = harder;
      Object.assign(reached, setting);
    };
    take({ gap }, gap > 0 && withEvidenceWithheld(job, gap));
    take({ route }, route === 'longer' && withEvidenceWithheld(job));
    take({ distractors }, distractors === 'kept' && withDistractors(job, context.world));
    take({ pages }, pages === 'pictures' && withPictures(job, context));
    const recorded = (own: JobDraft, levels: Knobs): JobDraft => ({
      ...own,
      name: [...own.name, ...Object.entries(levels).flat().map(String)],
      settings: { ...own.settings, ...levelsAt(ALL_HARDENING, 0, levels) },
    });
    yield { draft: recorded(draft, {}), harder: job === draft ? undefined : recorded(job, reached) };
    if (++made === tasks) return;
  }
}

/** Makers hide every other version of a document. Those that were there that morning, and show no answer, come back. */
function withDistractors(draft: JobDraft, world: World): JobDraft | undefined {
  const { view, rows, subjects } = draft;
  const documents = view.before ? view.hide.filter((id) => world.file(id)) : [];
  if (documents.length === 0 || draft.answersInProse) return undefined;
  const whole = new View(world, { before: view.before, hide: [], show: [], inbox: [] });
  const facts = rows.flatMap((row) => row.facts.filter(({ state, value }) => state !== 'open' && value));
  const amounts = new Set(
    facts.flatMap(({ type, value }) => (type === 'number' && inCents(Number(value))) || []),
  );
  const taken = new Set([...subjects, ...view.hide].flatMap((id) => world.segment(id)?.text.trim() || []));
  const tells = (segment: Segment): boolean =>
    taken.has(segment.text.trim()) ||
    amountsIn(segment).some((cents) => amounts.has(cents)) ||
    // A book's earlier rows are bound to share its names and accounts. Prose that has one may be giving the answer.
    (!segment.line && facts.some((fact) => says(segment.text, fact)));
  const kept = documents.filter((id) => whole.file(id) && !whole.segmentsOf(id).some(tells));
  const isHidden = (id: string): boolean => !kept.includes(id);
  return kept.length > 0
    ? {
        ...draft,
        view: { ...view, hide: view.hide.filter(isHidden) },
        concealed: draft.concealed.filter(isHidden),
      }
    : undefined;
}

/** The printed papers that the derivations read lose their text, and so do their neighbours, so that it marks none. */
function withPictures(draft: JobDraft, context: MiningContext): JobDraft | undefined {
  const { world } = context;
  const view = new View(world, { ...draft.view, inbox: [] });
  const folderOf = (id: string): string | undefined => view.file(id)?.path.replace(/[^/]*$/, '');
  const isPrinted = (id: string): boolean =>
    !draft.deliverables.some(({ document }) => document === id) && view.pagesOf(id).length > 0;
  const read = evidenceOf(draft, view, context.evidence).map(
    ({ source }) => world.documentOf(source) ?? source,
  );
  const folders = new Set(read.filter(isPrinted).map(folderOf));
  const pictures = view
    .filesUnder('')
    .flatMap(({ id }) => (folders.has(folderOf(id)) && isPrinted(id) ? id : []));
  return pictures.length > 0 ? { ...draft, view: { ...draft.view, pictures } } : undefined;
}
