import { groupBy, sum } from '../../model/collections.js';
import { ORIGINS, type Origin } from '../../model/task.js';
import { counted, figure, ranked } from './figures.js';
import { bar, box, label, legend, type Part, type Shade, type Shape } from './picture.js';
import { EXCLUSION_CAUSES, type ExclusionCause, type Report } from './schema.js';
import { heldBack } from './signoff.js';

export const ORIGIN_SHADES: Record<Origin, Shade> = {
  observed: 'main',
  derived: 'second',
  injected: 'third',
};
const REASONS_SHOWN = 4;

const part = (shade: Shade, count: number, what: string): Part => ({
  shade,
  count,
  title: `${figure(count)} ${what}`,
});
const lowered = (text: string): string => text.charAt(0).toLowerCase() + text.slice(1);

function step(amount: number, unit: string, all: Part[]): Shape {
  const parts = all.filter(({ count }) => count > 0);
  const explained =
    parts.length > 0
      ? [
          bar(parts, sum(parts.map(({ count }) => count))),
          legend(parts.map(({ shade, title }) => [shade, title])),
        ]
      : [label('note', 'None')];
  return box(
    'step',
    box('total', label('amount', figure(amount)), label('unit', unit)),
    box('detail', ...explained),
  );
}

function itemStep({ halves }: Report): Shape {
  const families = halves.flatMap((half) => half.families);
  const drops = groupBy(
    families.flatMap(({ dropped }) => Object.entries(dropped)),
    ([reason]) => reason,
  );
  const reasons = ranked(
    Object.fromEntries([...drops].map(([reason, all]) => [reason, sum(all.map(([, items]) => items))])),
  );
  const rest = reasons.slice(REASONS_SHOWN);
  const kept = sum(families.map(({ items }) => items));
  return step(kept, 'items, over all families', [
    part('main', kept, 'in a task'),
    ...reasons
      .slice(0, REASONS_SHOWN)
      .map(([reason, items]) => part('dropped', items, `dropped: ${lowered(reason)}`)),
    part(
      'dropped',
      sum(rest.map(([, items]) => items)),
      `dropped for ${counted(rest.length, 'other reason')}, listed by family below`,
    ),
  ]);
}

/** From files to tasks. Each step counts in its own unit, and its bar is everything that the step was given. */
export function funnelPicture(report: Report): Shape {
  const { intake, split, halves } = report;
  const { files, documents, records } = intake;
  const delivered = intake.used + intake.duplicates;
  const { train, heldout, straddler, bridge } = split.cases;
  const families = halves.flatMap((half) => half.families);
  const causes = ranked({ ...intake.excluded, ...intake.unreadable });
  return box(
    'picture',
    step(files, 'files', [
      part('main', files, 'in the folder'),
      part('second', documents - files, 'attachments and archive members inside them'),
    ]),
    step(delivered, 'documents', [
      part('main', intake.used, 'delivered'),
      part('second', intake.duplicates, 'exact copies, also delivered'),
      ...causes.map(([cause, count]) =>
        part('dropped', count, `left out: ${lowered(EXCLUSION_CAUSES[cause as ExclusionCause])}`),
      ),
    ]),
    ...(records
      ? [
          step(records.total, 'records', [
            part('main', records.documents, 'documents gave them: invoices, bank lines, postings, messages'),
            part('dropped', delivered - records.documents, 'gave none, and are there to be read'),
          ]),
        ]
      : []),
    step(train + heldout, 'cases', [
      part('main', train, 'for training'),
      part('second', heldout, 'held out'),
      part('dropped', straddler, 'set aside: they span the cut'),
      part('dropped', bridge, 'set aside: they join the two sides'),
    ]),
    itemStep(report),
    step(sum(halves.map(({ tasks }) => tasks)), 'tasks', [
      ...ORIGINS.map((origin) =>
        part(ORIGIN_SHADES[origin], sum(families.map(({ origins }) => origins[origin])), origin),
      ),
      part('dropped', heldBack(report), 'held back until they are signed off'),
    ]),
  );
}
