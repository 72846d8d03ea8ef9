import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from '../../model/collections.js';
import { SPLITS } from '../../model/linkage.js';
import { ORIGINS } from '../../model/task.js';
import type { HalfSummary } from '../../tasks/summary.js';
import { MANIFEST_FILE } from '../manifest.js';
import { LIMITS } from '../report/caveats.js';
import { counted, FEWEST_CASES, figure } from '../report/figures.js';
import { renderHtml } from '../report/html.js';
import { REPORT_FILES } from '../report/index.js';
import { renderMarkdown } from '../report/markdown.js';
import type { Page } from '../report/page.js';
import { HALF_NAMES } from '../report/verdict.js';
import type { Member } from './members.js';

const COMBINED_REPORT_VERSION = 1;

const COMBINED_LIMITS = [
  "Each estate has surrogates of its own, so a firm or a document that two estates share cannot be told. The rescan and the privacy figures are each estate's own.",
  ...LIMITS,
];

/** The estates' own papers stand beside a summary, since their privacy figures cannot be added up. */
export function writeCombinedReports(directory: string, members: readonly Member[]): void {
  for (const { id, pack } of members) {
    mkdirSync(join(directory, 'estates', id), { recursive: true });
    for (const file of [MANIFEST_FILE, REPORT_FILES.json, REPORT_FILES.html])
      copyFileSync(join(pack, file), join(directory, 'estates', id, file));
  }
  const estates = members.map(({ id, halves }) => ({
    id,
    report: `estates/${id}/${REPORT_FILES.json}`,
    halves: halves.map(({ split, tasks, items, cases }) => ({ split, tasks, items, cases })),
  }));
  const report = { version: COMBINED_REPORT_VERSION, verdict: 'proven', estates, limits: COMBINED_LIMITS };
  writeFileSync(join(directory, REPORT_FILES.json), `${JSON.stringify(report, null, 2)}\n`);
  const page = combinedPage(members);
  writeFileSync(join(directory, REPORT_FILES.html), renderHtml(page));
  writeFileSync(join(directory, REPORT_FILES.datasheet), renderMarkdown(page));
}

function combinedPage(members: readonly Member[]): Page {
  const ofOrigin = ({ families }: HalfSummary): number[] =>
    ORIGINS.map((origin) => sum(families.map(({ origins }) => origins[origin])));
  const rows = members.flatMap(({ id, halves }) =>
    halves.map((half) => [
      id,
      halves.length === 1 ? `${HALF_NAMES[half.split]} only` : HALF_NAMES[half.split],
      ...[...ofOrigin(half), half.items, half.cases].map(figure),
    ]),
  );
  const points = SPLITS.flatMap((split) => {
    const halves = members.flatMap((member) => member.halves.filter((half) => half.split === split));
    if (halves.length === 0) return [];
    const cases = sum(halves.map((half) => half.cases));
    const small = split === 'heldout' && cases < FEWEST_CASES ? ' That is too small to measure.' : '';
    const tasks = counted(sum(halves.map((half) => half.tasks)), 'task');
    return `${HALF_NAMES[split]} half: ${tasks} from ${counted(cases, 'independent case')} in ${counted(halves.length, 'estate')}.${small}`;
  });
  const head = ['Estate', 'Half', 'Observed', 'Derived', 'Injected', 'Items', 'Cases'];
  const text =
    "A task names its estate, and its tools show that estate alone. Each estate's batch report and signed manifest are in estates/.";
  return {
    title: 'Deskwork environment pack',
    verdict: { tone: 'good', headline: `${members.length} estates, every task proven again`, points },
    sections: [
      { title: 'Estates', blocks: [{ text }, { head, rows, figuresFrom: 2 }] },
      {
        title: 'Use',
        blocks: [
          { command: 'deskwork check .\ndeskwork serve .' },
          { text: 'LICENSE.md has the terms that all the estates share.' },
        ],
      },
      { title: 'Limits', blocks: [{ list: COMBINED_LIMITS }] },
    ],
  };
}
