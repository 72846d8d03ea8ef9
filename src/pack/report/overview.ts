import { groupBy, sum } from '../../model/collections.js';
import type { Split } from '../../model/linkage.js';
import { ORIGINS } from '../../model/task.js';
import type { FamilyYield } from '../../tasks/summary.js';
import { coveragePicture } from './coverage.js';
import { figure } from './figures.js';
import { funnelPicture, ORIGIN_SHADES } from './funnel.js';
import type { Block, Section } from './page.js';
import { bar, box, label, legend, type Shape } from './picture.js';
import { furtherRemedies } from './readiness.js';
import type { Report } from './schema.js';
import { HALF_NAMES } from './verdict.js';

export interface Overview {
  funnel: Shape;
  coverage?: Shape;
  yield?: Shape;
  remedies: string[];
  /** The families that lack tasks in some half, grouped by cause. Those with none at all come first. */
  locked: { title: string; where: string; missing: string }[];
}

function familiesOf({
  halves,
}: Report): { title: string; parts: (FamilyYield & { split: Split })[]; tasks: number }[] {
  const all = halves.flatMap(({ split, families }) => families.map((family) => ({ ...family, split })));
  return [...groupBy(all, ({ title }) => title)].map(([title, parts]) => ({
    title,
    parts,
    tasks: sum(parts.map(({ tasks }) => tasks)),
  }));
}

function yieldPicture(report: Report): Shape | undefined {
  const families = familiesOf(report)
    .filter(({ tasks }) => tasks > 0)
    .sort((a, b) => b.tasks - a.tasks);
  const most = families[0]?.tasks;
  if (!most) return undefined;
  const rows = families.map(({ title, parts }) => {
    const origins = ORIGINS.map((origin) => {
      const count = sum(parts.map((part) => part.origins[origin]));
      return { shade: ORIGIN_SHADES[origin], count, title: `${figure(count)} ${origin}` };
    });
    const counts = report.halves.map(({ split }) => parts.find((part) => part.split === split)?.tasks ?? 0);
    return box(
      'yield',
      label('name', title),
      bar(origins, most),
      ...counts.map((count) => label('count', figure(count))),
    );
  });
  const head = box(
    'yield head',
    box('name'),
    box('bar'),
    ...report.halves.map(({ split }) => label('count', HALF_NAMES[split])),
  );
  return box(
    'picture whole',
    head,
    ...rows,
    legend(ORIGINS.map((origin) => [ORIGIN_SHADES[origin], origin])),
  );
}

export function overviewOf(report: Report): Overview {
  const lacks = familiesOf(report)
    .sort((a, b) => Math.sign(a.tasks) - Math.sign(b.tasks))
    .flatMap(({ title, parts, tasks }) => {
      const lacking = parts.findLast(({ missing }) => missing);
      const where = tasks === 0 ? 'No task' : `No ${lacking && HALF_NAMES[lacking.split].toLowerCase()} task`;
      return lacking?.missing ? [{ title, where, missing: lacking.missing }] : [];
    });
  const locked = [...groupBy(lacks, ({ where, missing }) => `${where} ${missing}`).values()].flatMap((like) =>
    like.slice(0, 1).map((first) => ({ ...first, title: like.map(({ title }) => title).join(', ') })),
  );
  return {
    funnel: funnelPicture(report),
    coverage: coveragePicture(report),
    yield: yieldPicture(report),
    remedies: furtherRemedies(report),
    locked,
  };
}

export function overviewSection(report: Report): Section {
  const { remedies, ...overview } = overviewOf(report);
  const titled = (heading: string, picture?: Shape): Block[] => (picture ? [{ heading }, { picture }] : []);
  const rows = overview.locked.map(({ title, where, missing }) => [title, where, missing]);
  return {
    title: 'Overview',
    blocks: [
      ...(remedies.length > 0 ? [{ heading: 'What would yield more' }, { steps: remedies }] : []),
      ...titled('From files to tasks', overview.funnel),
      ...titled('Documents over time', overview.coverage),
      ...titled('Tasks by family', overview.yield),
      ...(rows.length > 0
        ? [
            {
              folded: 'Why each other family has no task',
              blocks: [{ head: ['Family', 'State', 'Why'], rows }],
            },
          ]
        : []),
    ],
  };
}
