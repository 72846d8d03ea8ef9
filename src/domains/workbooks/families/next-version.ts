import { compareText, unique } from '../../../model/collections.js';
import { addDays, latest } from '../../../model/dates.js';
import { searchTerms } from '../../../runtime/world/search-terms.js';
import type { EvidenceDocument } from '../../../tasks/evidence.js';
import type { Family, MiningContext, Wording, Worklist } from '../../../tasks/family.js';
import { changesInMessage, changesInTable } from '../solvers/requested-changes.js';
import { folded, listsIn } from '../sources/keyed-lists.js';
import { type Change, type Step, versionSteps } from '../sources/workbook-versions.js';
import { itemOf, type Request } from './next-version/item.js';

/** With more, the workbook was rebuilt rather than brought up to date. */
const MOST_CHANGES = 150;

export const nextVersion: Family = {
  id: 'next-version',
  title: 'Make the next version',
  needs:
    'two versions of a workbook with a list of named rows, and the messages or tables that caused the changes',
  *mine(context) {
    const steps = versionSteps(context.evidence, context.world);
    const versions = new Set(steps.flatMap(({ before, after }) => [before.document.id, after.document.id]));
    for (const step of steps) {
      if (step.changes.length === 0 || !context.mayAsk(step.after.document)) continue;
      const sources = step.changes.length > MOST_CHANGES ? [] : sourcesOf(step, versions, context);
      if (sources.length === 0) context.drop('no message or table explains the changes');
      const requests = requestsIn(sources, step, context);
      if (requests.length > 0) yield worklistOf(requests, step, context);
    }
  },
};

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

const nameOf = ({ list, row, values }: Change): string =>
  JSON.stringify([
    list.table,
    row,
    [...values].map(([column, value]) => [column, folded(value), value.startsWith('-')]),
  ]);

function requestsIn(sources: readonly EvidenceDocument[], step: Step, context: MiningContext): Request[] {
  const { world, evidence } = context;
  const made = new Set(step.changes.map(nameOf));
  const claimed = new Set<string>();
  return sources.flatMap((source) => {
    if (evidence.sideOf(source) !== evidence.sideOf(step.after.document)) {
      context.drop('the request and the workbook are on different sides of the split');
      return [];
    }
    const text =
      source.kind === 'mail'
        ? world
            .segmentsOf(source.id)
            .map((segment) => segment.text)
            .join('\n')
        : '';
    const [table, ...more] = text ? [] : listsIn(source.id, world);
    const changes =
      table && more.length === 0
        ? changesInTable(table, step.before.lists)
        : changesInMessage(text, step.before.lists);
    if (!context.witnessed(changes, (answer) => answer.every((change) => made.has(nameOf(change)))))
      return [];
    const names = changes.map(nameOf);
    if (unique(names).length < names.length || names.some((name) => claimed.has(name))) {
      context.drop('the same change was asked for twice');
      return [];
    }
    for (const name of names) claimed.add(name);
    return [{ source, text, changes }];
  });
}

function worklistOf(requests: readonly Request[], step: Step, { evidence }: MiningContext): Worklist {
  const explained = new Set(requests.flatMap(({ changes }) => changes.map(nameOf)));
  const unexplained = step.changes.filter((change) => !explained.has(nameOf(change)));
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
    items: requests.map((request) => itemOf(request, step, unexplained)),
    view: {
      before: lastDay && addDays(lastDay, 1),
      hide: later.flatMap((document) => evidence.copiesOf(document)).filter((document) => !own.has(document)),
      show: [id],
    },
    tools: ['set_cell', 'insert_row'],
    bystander: id,
    brief,
  };
}

function brief(wording: Wording): string {
  const requests = wording.counted('message or table', 'messages or tables');
  const opening = wording.oneOf(
    `The workbook is due to go out again, and ${requests} came in that it does not reflect yet.`,
    `Please make the next version of the workbook. I have queued ${requests} that it has to take in.`,
    `Since the workbook was last saved we have had ${requests} that affect it. Please bring it up to date.`,
  );
  return (
    `${opening}\n\nFor each, make the changes that it calls for, under that item. Type over inputs only: formulas ` +
    'look after themselves. Leave alone a figure that is already right or is said to stay. A change by a percentage ' +
    'is rounded to two decimal places. Add a row for anything new that a table lists, with its typed cells and no others.'
  );
}
