import { groupBy, sum } from '../../model/collections.js';
import { DIFFICULTIES, ORIGINS } from '../../model/task.js';
import { PROPOSED } from '../../tasks/job-files/family.js';
import { addFactCounts, type FactCounts } from '../../tasks/jobs/facts.js';
import type { FamilyYield, HalfSummary, ProofTally } from '../../tasks/summary.js';
import { counted, FEWEST_CASES, figure, outOf, ranked, share } from './figures.js';
import { type Block, type Section, tableOf } from './page.js';
import type { Report } from './schema.js';
import { HALF_NAMES } from './verdict.js';

const PROOF_GROUPS: Record<ProofTally['group'], string> = {
  solution: 'The solution scores 1',
  view: 'The evidence is visible and the answer is not',
  lazy: 'Lazy policies fail, and earn nothing or next to nothing',
  guesser: 'Blind guessers get next to nothing',
  mutant: 'Near misses never score in full',
  collateral: 'A right answer with collateral damage scores 0',
  equivalent: 'Equivalent answers score 1',
  checks: 'The checks themselves',
};

export function yieldTable({ families }: HalfSummary): Block {
  const rows = families.map((family) => [
    family.title,
    ...ORIGINS.map((origin) => figure(family.origins[origin])),
    DIFFICULTIES.map((level) => figure(family.difficulties[level])).join(' / '),
    outOf(family.shortTasks, family.tasks),
    outOf(family.items, family.candidates),
    figure(family.cases),
    family.agreement.answered ? outOf(family.agreement.agreed, family.agreement.answered) : 'not run',
  ]);
  const head = ['Family', 'Observed', 'Derived', 'Injected', 'Easy / medium / hard', 'Short tasks'];
  return { head: [...head, 'Items kept', 'Cases', 'Derivation agrees'], rows, figuresFrom: 1 };
}

export const ORIGINS_EXPLAINED =
  'A task is a queue of items, or a job, whose items are the rows that it is scored on. It is observed if people did the work, derived if it is computed from their records, and injected if we planted the fault. A short task has under five items. "Derivation agrees" counts the items where a derivation or a second reading gave what people did. A task is easy if a baseline script does well on it, and hard only if models have mostly failed jobs with its settings.';

export function missingEvidence({ families }: HalfSummary): string[] {
  return [...groupBy(families, ({ missing }) => missing)].map(
    ([missing, like]) => `${like.map(({ title }) => title).join(', ')}: ${missing}`,
  );
}

/** Family, reason and count. */
export function dropRows(halves: HalfSummary[]): string[][] {
  return byFamily(halves).flatMap(([title, parts]) => {
    const reasons = groupBy(
      parts.flatMap((part) => Object.entries(part.dropped)),
      ([reason]) => reason,
    );
    const totals = Object.fromEntries(
      [...reasons].map(([reason, all]) => [reason, sum(all.map(([, items]) => items))]),
    );
    const candidates = sum(parts.map((part) => part.candidates));
    return ranked(totals).map(([reason, items]) => [title, reason, outOf(items, candidates)]);
  });
}

const FACTS_EXPLAINED =
  'A job is graded on facts: the cells that people later wrote. A fact is graded if a derivation leads to it from the desk, and open if none was found, so that it neither earns nor costs. It is unknowable, and must be flagged, if we took its only evidence away. Decoys are wrong answers that were given to the same search, which should explain under 1 in 100.';

function factBlocks(halves: HalfSummary[]): Block[] {
  const rows = byFamily(halves).flatMap(([title, parts]) => {
    const facts = parts
      .flatMap((part) => part.facts ?? [])
      .reduce<FactCounts | undefined>(addFactCounts, undefined);
    if (!facts) return [];
    const { graded, open, unknowable, decoys } = facts;
    const jobs = sum(parts.map((part) => part.tasks));
    const rate = decoys.tried > 0 ? outOf(decoys.explained, decoys.tried) : 'not run';
    return [
      [
        title,
        figure(jobs),
        outOf(graded, graded + open + unknowable),
        figure(open),
        figure(unknowable),
        rate,
      ],
    ];
  });
  const head = ['Maker', 'Jobs', 'Facts graded', 'Open', 'Unknowable', 'Decoys explained'];
  return rows.length > 0
    ? [...tableOf('The facts of the jobs', head, rows, 1), { text: FACTS_EXPLAINED }]
    : [];
}

const KINDS_EXPLAINED =
  'A proposed job comes from a job file that the named model wrote with the outcome in view. It passed the same guards and proof as any other, and no model grades it. Its brief is model-written.';

function kindBlocks(halves: HalfSummary[]): Block[] {
  const rows = byFamily(halves).flatMap(([title, parts]) =>
    [
      ...groupBy(
        parts.flatMap((part) => Object.entries(part.kinds ?? {})),
        ([kind]) => kind,
      ),
    ].map(([kind, all]) => [title, kind, figure(sum(all.map(([, jobs]) => jobs)))]),
  );
  const isProposed = halves.some(({ families }) =>
    families.some(({ family }) => family.startsWith(PROPOSED)),
  );
  return [
    ...tableOf('The kinds of jobs', ['Made by', 'Kind', 'Jobs'], rows, 2),
    ...(isProposed ? [{ text: KINDS_EXPLAINED }] : []),
  ];
}

export function tasksSection({ halves }: Report): Section {
  const blocks = halves.flatMap((half): Block[] => {
    const period = half.period ? `, ${half.period.from} to ${half.period.to}` : '';
    return [
      { heading: `${HALF_NAMES[half.split]} half: ${counted(half.documents, 'document')}${period}` },
      ...(half.split === 'heldout'
        ? [{ text: 'It keeps the documents from before the cut, as precedent.' }]
        : []),
      ...(half.tasks > 0 ? [yieldTable(half)] : []),
    ];
  });
  const dropped = tableOf('Items that were dropped', ['Family', 'Why', 'Items'], dropRows(halves), 2);
  return {
    title: 'Tasks',
    blocks: [
      { text: ORIGINS_EXPLAINED },
      ...blocks,
      ...factBlocks(halves),
      ...kindBlocks(halves),
      ...dropped,
    ],
  };
}

export function proofSection({ halves }: Report): Section {
  const tallies = halves.flatMap((half) => half.proof);
  if (!tallies.some((tally) => tally.runs > 0)) {
    return { title: 'Proof', blocks: [{ text: 'Not run: there is no task to prove.' }] };
  }
  const byGroup = Object.entries(PROOF_GROUPS).map(([group, title]) => ({
    title,
    members: tallies.filter((tally) => tally.group === group),
  }));
  const overview = byGroup.map(({ title, members }) => {
    const runs = sum(members.map((tally) => tally.runs));
    return [title, runs === 0 ? 'not run' : outOf(sum(members.map((tally) => tally.passed)), runs)];
  });
  const groups = byGroup.flatMap(({ title, members }) => {
    const rows = [...groupBy(members, (tally) => tally.name)].map(([name, parts]) => {
      const runs = sum(parts.map((part) => part.runs));
      if (runs === 0) return [name, 'not run', ''];
      const played = parts.some((part) => part.meanReward !== undefined);
      const reward = sum(parts.map((part) => (part.meanReward ?? 0) * part.runs)) / runs;
      return [
        name,
        outOf(sum(parts.map((part) => part.passed)), runs),
        played ? reward.toFixed(3) : 'no episode',
      ];
    });
    return tableOf(title, ['Test', 'Runs that passed', 'Mean reward'], rows, 1);
  });
  const head = ['Family', 'Heuristic', 'Items right', 'Mean reward'];
  return {
    title: 'Proof',
    blocks: [
      {
        text: 'Every task was played through the shipped tools on the shipped files. One that failed was dropped.',
      },
      { head: ['Requirement', 'Runs that passed'], rows: overview, figuresFrom: 1 },
      ...tableOf('What cheap heuristics score', head, heuristicRows(halves), 2),
      ...groups,
    ],
  };
}

export function splitSection({ split, halves }: Report): Section {
  const heldOut = halves.find((half) => half.split === 'heldout');
  const { train, heldout, straddler, bridge } = split.cases;
  const all = train + heldout + straddler + bridge;
  const { overlap, memorised } = split;
  const facts: [string, string][] = [
    ['First held-out day', split.cut ?? 'none: cases are placed by a keyed hash'],
    ['Training cases', outOf(train, all)],
    ['Held-out cases', outOf(heldout, all)],
    ['Set aside', `${outOf(straddler, all)} span the cut, and ${outOf(bridge, all)} join the two sides`],
    [
      'Overlap',
      overlap
        ? `${outOf(overlap.readableInTraining, overlap.subjects)} held-out subjects can be read in the training half`
        : 'not run: the pack has one half',
    ],
    [
      'Memorising the training answers',
      memorised
        ? `solves ${outOf(memorised.solved, memorised.tasks)} held-out tasks, with a mean reward of ${memorised.meanReward.toFixed(3)}`
        : 'not run: it needs both halves and a held-out task',
    ],
  ];
  if (heldOut) {
    const small = heldOut.cases < FEWEST_CASES ? ': too small to measure' : '';
    facts.push(
      ['Held-out cases with a task', `${outOf(heldOut.cases, heldout)}${small}`],
      ['Unseen counterparty', `${outOf(heldOut.unseenCounterpartyTasks, heldOut.tasks)} held-out tasks`],
    );
  }
  if (split.canary) facts.push(['Canary', split.canary]);
  const retired = split.generation > 1 ? '. Held-out halves of earlier generations are retired' : '';
  return {
    title: 'Held-out split',
    blocks: [{ facts: [...facts, ['Generation', `${split.generation}${retired}`]] }],
  };
}

function byFamily(halves: HalfSummary[]): [string, FamilyYield[]][] {
  return [
    ...groupBy(
      halves.flatMap((half) => half.families),
      (family) => family.title,
    ),
  ];
}

function heuristicRows(halves: HalfSummary[]): string[][] {
  return byFamily(halves).flatMap(([title, families]) =>
    [
      ...groupBy(
        families.flatMap((family) => family.heuristics),
        (tally) => tally.name,
      ),
    ].map(([name, parts]) => {
      const tasks = sum(parts.map((part) => part.tasks));
      if (tasks === 0) return [title, name, 'not run', ''];
      const reward = sum(parts.map((part) => part.meanReward * part.tasks)) / tasks;
      const right = share(sum(parts.map((part) => part.itemsRight)), sum(parts.map((part) => part.items)));
      return [title, name, right, `${reward.toFixed(3)} over ${counted(tasks, 'task')}`];
    }),
  );
}
