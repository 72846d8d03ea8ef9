import { counted, FEWEST_CASES, figure, outOf } from '../../pack/report/figures.js';
import { renderMarkdown } from '../../pack/report/markdown.js';
import { type Block, type Section, tableOf } from '../../pack/report/page.js';
import type { Estimate } from './metrics.js';
import type { EvalSummary, Figures, Gap } from './summary.js';

const MOST_REASONS = 15;

export function inWords(estimate?: Estimate | null): string {
  if (!estimate) return 'none';
  return `${estimate.value.toFixed(3)} (${estimate.low.toFixed(3)} to ${estimate.high.toFixed(3)})`;
}

export function titleOf({ agent, split }: EvalSummary): string {
  const weakness = agent.kind === 'policy' && agent.weakness ? `, weak at ${agent.weakness},` : '';
  return `The ${agent.kind === 'desks' ? 'desks of' : agent.kind} ${agent.name}${weakness} on the ${split === 'train' ? 'training' : 'held-out'} half`;
}

export function headlineOf({ overall }: EvalSummary): string {
  if (!overall.reward) return 'No rollout was scored.';
  const scored = counted(overall.rollouts - overall.masked, 'rollout');
  return `Mean reward ${inWords(overall.reward)} over ${scored} of ${counted(overall.tasks, 'task')}.`;
}

/** What a reader must know before trusting the headline. */
export function pointsOf({ overall, planned, gap, trend, rescored, faults }: EvalSummary): string[] {
  const points = [
    overall.rollouts < planned && `Unfinished: ${outOf(overall.rollouts, planned)} rollouts were played.`,
    overall.masked > 0 &&
      `Masked for faults, and not scored: ${outOf(overall.masked, overall.rollouts)} rollouts. The commonest: ${Object.keys(faults)[0]}`,
    gap && `Training less held-out: ${inWords(gap.overall.gap)}.`,
    trend &&
      `Since the earlier evals, reward changed by ${inWords(trend.arena.change)} on ${counted(trend.arena.tasks, 'training task')}, and by ${inWords(trend.heldout.change)} on ${counted(trend.heldout.tasks, 'held-out task')}.`,
    trend?.overfitting &&
      'Warning: training scores rose and held-out scores did not. The agent may be learning this training half and not the work, so stop evolving it, or add another estate.',
    rescored &&
      `In the replay, ${counted(rescored.changed, 'reward')} changed, and tools replied differently in ${counted(rescored.diverged, 'rollout')}.`,
    `Brackets hold 95% intervals, clustered by case. The tasks are worth ${overall.clusters.toFixed(1)} independent ones` +
      (overall.clusters < FEWEST_CASES ? ', so small differences say little.' : '.'),
  ];
  return points.filter((point) => typeof point === 'string');
}

/** A row for each group, with pass@k and pass^k at the largest k that the run has. */
export function groupTable(
  name: string,
  groups: Record<string, Figures>,
  { overall }: EvalSummary,
): { head: string[]; rows: string[][] } {
  const k = overall.pass.at(-1)?.k ?? 1;
  return {
    head: [name, 'Tasks', 'Masked', 'Mean reward', 'pass@1', ...(k > 1 ? [`pass@${k}`, `pass^${k}`] : [])],
    rows: Object.entries(groups).map(([group, { tasks, masked, reward, pass }]) => {
      const last = pass.find((entry) => entry.k === k);
      const estimates = [reward, pass[0]?.pass_at_k, ...(k > 1 ? [last?.pass_at_k, last?.pass_all_k] : [])];
      return [group, figure(tasks), figure(masked), ...estimates.map(inWords)];
    }),
  };
}

export function reportOf(summary: EvalSummary): string {
  const { overall, gap, calls, tokens } = summary;
  const grouped = (name: string, groups: Record<string, Figures>): Block[] => {
    const { head, rows } = groupTable(name, groups, summary);
    return tableOf(`By ${name.toLowerCase()}`, head, rows, 1);
  };
  const tallied = (heading: string, head: string[], counts: Record<string, number> = {}): Block[] =>
    tableOf(
      heading,
      head,
      Object.entries(counts)
        .slice(0, MOST_REASONS)
        .map(([name, count]) => [name, figure(count)]),
      1,
    );
  const gapRow = ([name, own]: [string, Gap]): string[] => [
    name,
    ...[own.train, own.heldout, own.gap].map(inWords),
  ];
  const passRows = overall.pass.map(({ k, tasks, pass_at_k, pass_all_k }) => [
    figure(k),
    figure(tasks),
    inWords(pass_at_k),
    inWords(pass_all_k),
  ]);
  const sections: Section[] = [
    {
      title: 'Scores',
      blocks: [
        ...tableOf(
          'One of k rollouts succeeds, and all of them',
          ['k', 'Tasks', 'pass@k', 'pass^k'],
          passRows,
          0,
        ),
        ...grouped('Family', summary.by_family),
        ...grouped('Origin', summary.by_origin),
        ...grouped('Difficulty', summary.by_difficulty),
      ],
    },
    {
      title: 'Training against held-out',
      blocks: gap
        ? [
            { text: "The halves have different mixes of families, so read the families' rows too." },
            {
              head: ['Family', 'Training', 'Held-out', 'Gap'],
              rows: [gapRow(['all', gap.overall]), ...Object.entries(gap.by_family).map(gapRow)],
              figuresFrom: 1,
            },
          ]
        : [{ text: 'Give --compare an eval of the other half to see the gap.' }],
    },
    {
      title: 'What happened',
      blocks: [
        {
          facts: [
            ['Pack', summary.pack_digest],
            [
              'Tool calls',
              `${figure(calls.made)}, of which ${figure(calls.refused)} refused and ${figure(calls.malformed)} malformed`,
            ],
            ['Tokens', `${figure(tokens.prompt)} read, ${figure(tokens.completion)} generated`],
          ],
        },
        ...tallied('Endings', ['Ending', 'Rollouts'], summary.endings),
        ...tallied('Commonest reasons for a failed check', ['Reason', 'Checks'], summary.failed_checks),
        ...tallied('Commonest faults', ['Fault', 'Rollouts'], summary.faults),
        ...tallied('Files for trainers', ['File', 'Examples'], summary.signals),
      ],
    },
  ];
  const verdict = {
    tone: overall.reward && !summary.trend?.overfitting ? 'good' : 'bad',
    headline: headlineOf(summary),
    points: pointsOf(summary),
  } as const;
  return renderMarkdown({ title: titleOf(summary), verdict, sections });
}
