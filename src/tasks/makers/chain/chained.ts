import { evaluate } from '../../../../verifiers/derivations/index.js';
import { extended } from '../../../model/collections.js';
import { addDays } from '../../../model/dates.js';
import { derivedId } from '../../../model/ids.js';
import { type FactRow, isScored } from '../../../model/job.js';
import { periodViews } from '../../../runtime/chain.js';
import { View } from '../../../runtime/world/view.js';
import { sourcesOf } from '../../derive/sources.js';
import type { JobDraft } from '../../jobs/maker.js';
import { listed, type Setting } from '../continue/draft.js';
import { feedOf } from '../continue/feeds.js';
import type { Way } from '../continue/search.js';
import { writeUp } from '../continue/write-up.js';
import { balancesOf, balancesTable, measureOf } from './balances.js';

const FEWEST_IN_A_PERIOD = 2;

/** A way of continuing a book, with its one search over all of a chain's periods, cut at their closes. */
export function chained(way: Way): Way {
  return (setting) => {
    const { book, period, context, history } = setting;
    const { from, to, closes = [] } = period;
    const entries = book.entries.filter(({ day }) => day >= from && day <= to);
    const deliverables = [
      ...new Map(entries.map(({ part }) => [part.deliverable.document, part.deliverable])).values(),
    ];
    // Rows that arrive in a table would land among those that the agent has added, and a brief names no sheet.
    const isPlain = deliverables.every(({ document }) => history.view.file(document)?.tables.length === 1);
    if (book.kind === 'table' && (way === writeUp || !isPlain)) return undefined;
    const feed = way === writeUp ? undefined : feedOf(setting);
    const measure = measureOf(setting, feed, entries);
    const draft = measure && way(setting);
    if (!measure || !draft) return undefined;

    const periods = new Map(
      entries.flatMap(({ day, rows }) =>
        rows.map(({ id }) => [derivedId('fact', id), closes.findIndex((close) => day <= close)]),
      ),
    );
    const placed = (rows: FactRow[]): FactRow[] =>
      rows.map((row) => extended(row, { period: periods.get(row.id) }));
    const inPlace = (attempts: JobDraft['lazy']): JobDraft['lazy'] =>
      Object.fromEntries(Object.entries(attempts).map(([name, rows]) => [name, placed(rows)]));
    const rows = placed(draft.rows);
    const views = periodViews(new View(context.world, { ...draft.view, inbox: [] }), { closes });
    const sizes = closes.map((_, at) => rows.filter((row) => row.period === at && isScored(row)).length);
    if (sizes.some((size) => size < FEWEST_IN_A_PERIOD) || !arriveInTurn(rows, views, setting))
      return undefined;

    const table = balancesTable(measure);
    const balances = balancesOf(
      entries,
      closes,
      rows.filter(({ tolerated }) => !tolerated),
      measure,
    );
    const first = deliverables
      .filter(({ document }) => views[0]?.file(document))
      .map(({ path }) => `"${path}"`);
    const baselines = Object.entries(inPlace(draft.baselines)).map(([name, own]) => [
      name,
      [...own, ...balances],
    ]);
    return {
      ...draft,
      name: [...draft.name, ...closes],
      closes,
      brief:
        `Keep ${listed(first)}${book.parts.length > 1 ? ', and any file that continues it,' : ''} as it has been kept. ` +
        `${feed?.routine ?? 'Enter what each period lacks, from the other records here.'} ` +
        `The periods run from ${from}, and close on ${listed(closes)}. At each close, add to ` +
        `"${table.deliverable.path}" a row for each ${measure.label} that the book has used since ${from}: the closing date, the ` +
        `${measure.label}, and the sum of ${measure.words} from ${from} to that date. Then hand the period in, and the next ` +
        'arrives. Each close is graded on all work so far. Earlier slips may be mended.',
      view: {
        ...draft.view,
        before: addDays(to, 1),
        files: table.view.files,
        edits: [...(draft.view.edits ?? []), ...table.view.edits],
      },
      deliverables: [...deliverables, table.deliverable],
      rows: [...rows, ...balances],
      lazy: inPlace(draft.lazy),
      // A script that has every label right can add them up.
      baselines: Object.fromEntries(baselines),
    };
  };
}

/** Whether each row follows from the desk of its own period, and the amount of a new one from no earlier desk. */
function arriveInTurn(rows: readonly FactRow[], views: readonly View[], { context }: Setting): boolean {
  const desks = views.map((view) => sourcesOf(view, context.evidence));
  return rows.every(({ period = 0, facts }) =>
    facts.every(({ derivation, key }) => {
      const follows = (at: number): boolean =>
        !!derivation && !!desks[at] && evaluate(derivation, desks[at]) !== undefined;
      return !derivation || (follows(period) && !(key && follows(period - 1)));
    }),
  );
}
