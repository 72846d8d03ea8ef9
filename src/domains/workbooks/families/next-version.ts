import { compareText, unique } from '../../../model/collections.js';
import { addDays, latest } from '../../../model/dates.js';
import { searchTerms } from '../../../runtime/world/search-terms.js';
import type { EvidenceDocument } from '../../../tasks/evidence.js';
import { factFamily, type MiningContext, type Queue } from '../../../tasks/items/index.js';
import { listsIn } from '../sources/keyed-lists.js';
import { type Step, versionSteps } from '../sources/workbook-versions.js';
import { changesInMessage, changesInTable } from './next-version/causes.js';
import { itemOf } from './next-version/item.js';

/** With more, the workbook was rebuilt rather than brought up to date. */
const MOST_CHANGES = 150;

export const nextVersion = factFamily({
  id: 'next-version',
  title: 'Make the next version',
  divides: 'file',
  needs:
    'two versions of a workbook with a list of named rows, and the messages or tables that caused the changes',
  *queues(context) {
    const steps = versionSteps(context.evidence, context.world);
    const versions = new Set(steps.flatMap(({ before, after }) => [before.document.id, after.document.id]));
    for (const step of steps) {
      if (step.changes.length === 0 || !context.mayAsk(step.after.document)) continue;
      const sources = step.changes.length > MOST_CHANGES ? [] : sourcesOf(step, versions, context);
      if (sources.length === 0) context.drop('no message or table explains the changes');
      else yield queueOf(sources, step, context);
    }
  },
});

/** Messages and tables from between the two versions that name a changed row, oldest first. */
function sourcesOf(
  step: Step,
  versions: ReadonlySet<string>,
  { world, evidence }: MiningContext,
): EvidenceDocument[] {
  const [from, to] = [step.before.document.knownAt, step.after.document.knownAt];
  const carriers = new Set([step.before.document, ...step.successors].map(({ parent }) => parent));
  const names = step.changes.flatMap(({ list, row, values }) =>
    row === undefined
      ? (values.get(list.keyColumn) ?? [])
      : (list.rows.find(({ index }) => index === row)?.names ?? []),
  );
  const found = unique(names).flatMap((name) => {
    const terms = searchTerms(name);
    return terms.length === 0 ? [] : world.hitsFor(terms).map(({ document }) => document);
  });
  return unique(found)
    .flatMap((id) => evidence.document(id) ?? [])
    .filter(({ id, kind, knownAt }) => {
      const isBetween = !from || !to || (knownAt !== undefined && knownAt >= from && knownAt <= to);
      const isVersion = versions.has(id) || step.successors.some((later) => later.id === id);
      return (kind === 'mail' || kind === 'table') && isBetween && !isVersion && !carriers.has(id);
    })
    .sort((a, b) => compareText(a.knownAt ?? '', b.knownAt ?? '') || compareText(a.id, b.id));
}

function queueOf(
  sources: readonly EvidenceDocument[],
  step: Step,
  { world, evidence, drop }: MiningContext,
): Queue {
  const requests = sources.flatMap((source) => {
    if (evidence.sideOf(source) !== evidence.sideOf(step.after.document)) {
      drop('the request and the workbook are on different sides of the split');
      return [];
    }
    const [table, ...more] = source.kind === 'mail' ? [] : listsIn(source.id, world);
    const caused =
      table && more.length === 0 ? changesInTable(table, step) : changesInMessage(source.id, step, world);
    return caused.length > 0 ? { source, caused, isTable: table !== undefined } : [];
  });
  const claimed = requests.flatMap(({ caused }) => caused.flatMap(({ change }) => change ?? []));
  const { id, knownAt, parent } = step.before.document;
  const lastDay = knownAt && latest([knownAt, ...requests.map(({ source }) => source.knownAt)]);
  // A covering note often says what was changed.
  const later = step.successors.flatMap((document) => [
    document.id,
    ...(document.parent ? [document.parent] : []),
  ]);
  const own = new Set([id, parent, ...requests.map(({ source }) => source.id)]);
  return {
    origin: 'observed',
    items: requests.map((request) => itemOf(request, step, claimed)),
    view: {
      before: lastDay && addDays(lastDay, 1),
      hide: later.flatMap((document) => evidence.copiesOf(document)).filter((document) => !own.has(document)),
      show: [id],
    },
    tools: ['set_cell', 'insert_row'],
    bystander: id,
    brief: ({ counted }) =>
      `Please make the next version of the workbook. I have queued ${counted('message or table', 'messages or tables')} ` +
      'that it has to take in.\n\nMake the changes that each calls for under that item, and type over inputs only. ' +
      'Round a changed figure to two decimal places. Add a row for anything new that a table lists.',
  };
}
