import { groupBy, sum } from '../../model/collections.js';
import { counted, figure, outOf, ranked } from '../../pack/report/figures.js';
import { type Section, tableOf } from '../../pack/report/page.js';
import { inWords } from '../eval/report.js';
import { EVOLUTION_FILE, type Evolution, type Finding } from './record.js';
import { REWORDED } from './reword.js';

const HELDOUT: Record<Evolution['heldout'], string> = {
  copied: 'The held-out half is copied byte for byte.',
  absent: 'The parent had no held-out half here, so this pack has none.',
  damaged:
    "Warning: the parent's held-out half could not be read or does not match its manifest, so it is left out.",
};

const FILTER: Record<Evolution['filter'], string> = {
  applied: 'Only those that are sometimes solved are kept, except to fill a floor.',
  unmeasured:
    "Warning: no pass rate was measured, so none is filtered. Give --base-url to play the eval's model again.",
  'none-passed':
    'Warning: none at first was sometimes solved, so those nearest to half the reward are kept. They may teach little.',
};

const listed = (counts: Record<string, number>): string =>
  ranked(counts)
    .map(([name, count]) => `${figure(count)} ${name}`)
    .join(', ');

/** The round in plain sentences, for the terminal and the pack's pages. */
export function pointsOf(evolution: Evolution): string[] {
  const { diagnosis, arena, new_tasks: fresh, carried, floor, rewording, lineage } = evolution;
  const some = (test: (task: (typeof fresh)[number]) => boolean): number => fresh.filter(test).length;
  const withNew = some((task) => task.new_items > 0);
  const aimed = some(({ aims }) => aims.length > 0);
  const { [REWORDED]: reworded = 0, ...refused } = rewording ?? {};
  const points = [
    `Diagnosed on ${counted(diagnosis.rollouts, 'rollout')} of ${outOf(diagnosis.tasks, arena.tasks)} arena tasks, trying ${counted(diagnosis.causes_tried, 'cause')}.`,
    ...diagnosis.weaknesses.map((found) => `Weak at ${findingInWords(found)}`),
    diagnosis.weaknesses.length === 0 &&
      'No kind of item fails clearly more than the others, so the new tasks are spread over the families.',
    ...diagnosis.suspected.map(
      (found) =>
        `Too little evidence to aim at ${findingInWords(found)} An eval with more --rollouts may settle it.`,
    ),
    `New tasks: ${figure(fresh.length)}${diagnosis.weaknesses.length > 0 ? `, of which ${figure(aimed)} aim at a weakness` : ''}. ` +
      (withNew > 0
        ? `${figure(fresh.length - withNew)} only regroup known items, and ${figure(withNew)} hold ${counted(sum(fresh.map((task) => task.new_items)), 'new item')}.`
        : 'None holds an item that no earlier task had.'),
    `Candidates: ${listed(evolution.candidates) || 'none could be made'}. ${FILTER[evolution.filter]}`,
    `The parent's tasks that stay: ${figure(carried.tasks)} for training, and ${figure(arena.tasks)} in the arena.`,
    'Do not train on the arena. Exports and servers leave it out, but a script that reads train/tasks.jsonl must skip the lines with "arena": true.',
    lineage.closed.length > 0 &&
      `A reviewer rejected work in these families, so they get no item that the first pack did not have: ${lineage.closed.join(', ')}.`,
    `Training tasks that share a case with the arena: ${figure(some((task) => task.near_arena))} new and ${figure(carried.near_arena)} old.`,
    floor.short_in.length > 0 &&
      `Too few items for a floor of ${counted(floor.tasks, 'task')}: ${floor.short_in.join(', ')}.`,
    rewording &&
      `Briefs reworded by a model: ${outOf(reworded, sum(Object.values(rewording)))} candidates.` +
        ranked(refused)
          .map(([reason, count]) => ` The old brief stays in ${figure(count)}, because ${reason}.`)
          .join(''),
    HELDOUT[evolution.heldout],
  ];
  return points.filter((point) => typeof point === 'string');
}

function findingInWords({ name, failure_rate, expected, tasks, failed_checks, alike }: Finding): string {
  const [reason] = ranked(failed_checks);
  return (
    `${name}: its items fail at ${inWords(failure_rate)} in ${counted(tasks, 'task')}, against ${expected.toFixed(3)} expected.` +
    (reason ? ` Commonest failed check: ${reason[0].replace(/\.$/, '')}.` : '') +
    (alike.length > 0 ? ` The evidence fits these as well: ${alike.join('; ')}.` : '')
  );
}

export function evolutionSection(evolution: Evolution): Section {
  const { round, parent, agent, diagnosis } = evolution;
  const fresh = groupBy(evolution.new_tasks, ({ family }) => family);
  const made = [...fresh].map(([family, own]) => [
    family,
    ...[
      own.length,
      own.filter(({ aims }) => aims.length > 0).length,
      own.filter((task) => task.new_items === 0).length,
      own.filter((task) => task.new_items > 0).length,
    ].map(figure),
  ]);
  const failures = Object.entries(diagnosis.by_family).map(([family, own]) => [
    family,
    ranked(own.failed_checks)[0]?.[0] ?? 'None',
    figure(own.tasks),
    inWords(own.failure_rate),
  ]);
  const facts: [string, string][] = [
    ['Round', figure(round)],
    ['Aimed at', agent],
    ["Parent's digest", parent.digest],
    ["Parent's signer", parent.signer],
    ["Parent's signature", parent.signature],
  ];
  return {
    title: 'Evolution',
    blocks: [
      {
        text: `"deskwork evolve" made this pack from another. ${EVOLUTION_FILE} lists each new task. The parent's manifest is in parent/, with its report, which has any sign-off.`,
      },
      { facts },
      { list: pointsOf(evolution) },
      ...tableOf('New tasks', ['Family', 'Tasks', 'Aimed', 'Known items only', 'With new items'], made, 1),
      ...tableOf('In the arena', ['Family', 'Commonest failed check', 'Tasks', 'Items failed'], failures, 2),
    ],
  };
}
