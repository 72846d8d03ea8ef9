import type { Revision } from '../../../../extract/revision.js';
import { share } from '../../../../extract/tables/grid.js';
import { groupBy } from '../../../../model/collections.js';
import type { TableReading } from '../../../../model/extraction.js';
import { isOneMonth, type Period, periodIn, periodOf } from '../../../../text/periods.js';
import { extractBooks } from '../books/index.js';

const FEWEST_AGREEING = 2;
const LEAST_SHARE_AGREEING = 0.75;

/** A month may be spread over the path, as in `2024/03.csv` or `2024/March.csv`. */
function periodOfPath(path: string): Period | undefined {
  const steps = path.replace(/\.\w+$/, '').split('/');
  const numbered = /^(?:19|20)\d\d\/\d\d$/.exec(steps.slice(-2).join('/'))?.[0];
  return numbered ? periodIn(numbered) : periodOf(steps.reverse().map((step) => step.replaceAll('_', ' ')));
}

function liesIn(tables: readonly TableReading[], { from, to }: Period): boolean {
  const days = tables.flatMap(({ rows }) => rows.flatMap(({ date }) => date ?? []));
  return days.length === 0 || share(days, (day) => day >= from && day <= to) >= 0.5;
}

/**
 * Dates without a month or a year take it from the file's name where no title gives it. The name also
 * overrules a title that was copied from another month, if the folder's other titles agree with their names.
 */
export const settlePeriods: Revision = function* (estate) {
  const files = estate.flatMap((of) => {
    const period = of.kind === 'mail' || of.kind === 'other' ? undefined : periodOfPath(of.path);
    const tables = period && of.readings();
    const states = tables?.flatMap(({ shortDates }) => shortDates ?? []) ?? [];
    if (!period || !tables || states.length === 0) return [];
    return { of, period, open: !states.includes('completed'), agrees: liesIn(tables, period) };
  });
  for (const folder of groupBy(files, ({ of }) => of.path.replace(/[^/]*$/, '')).values()) {
    const titled = folder.filter(({ open }) => !open);
    const agreeing = titled.filter(({ agrees }) => agrees).length;
    const namesHold = agreeing >= Math.max(FEWEST_AGREEING, titled.length * LEAST_SHARE_AGREEING);
    for (const { of, period, open, agrees } of folder) {
      const stale = !open && !agrees && namesHold && isOneMonth(period);
      const document = open || stale ? of.document() : undefined;
      const extraction = document && extractBooks(document, { period });
      if (!extraction?.records.length) continue;
      const month = period.from.slice(0, 7);
      if (stale)
        extraction.warnings.push(
          `Its title names another month than its file name does. Its days were read as those of ${month}, as its neighbours go by their names.`,
        );
      yield { of, extraction, tables: document?.tables };
    }
  }
};
