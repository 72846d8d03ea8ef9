import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Hono } from 'hono';
import { InputError } from '../../../model/errors.js';
import { REPORT_FILES } from '../../../pack/report/index.js';
import { type Overview, overviewOf } from '../../../pack/report/overview.js';
import type { Page } from '../../../pack/report/page.js';
import { type Circumstances, obstaclesOf } from '../../../pack/report/readiness.js';
import type { SampleFacts } from '../../../pack/report/review.js';
import { type Report, reportSchema } from '../../../pack/report/schema.js';
import { dropRows } from '../../../pack/report/task-sections.js';
import { verdictOf } from '../../../pack/report/verdict.js';
import { HIGH_RISK, LIKELY_FALSE_HIT } from '../../decisions/queues.js';
import { sampleOf } from '../../decisions/sample.js';
import type { Workbench } from '../server/workbench.js';
import { countOpenQuestions } from './extraction/questions.js';
import { tryIndex } from './indexed.js';
import { countOpenTerms } from './privacy/terms.js';

export interface OverviewView extends Overview {
  verdict: Page['verdict'];
  /** Where the verdict's next step is taken. */
  screen?: string[];
  drops: string[][];
  families: { all: number; signed: number };
}

/** What is left to review, as of this moment. */
export interface OpenWork {
  highRisk: number;
  standing: number;
  falseHits: number;
  values: number;
  links: number;
  sample: SampleFacts;
}

/** The report has its own style sheet, and no script. */
const REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";

function reportOf(workbench: Workbench): Report {
  const file = join(workbench.batchFolder, REPORT_FILES.json);
  try {
    return reportSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch (cause) {
    throw new InputError(`${file} is missing, damaged or from a later Deskwork. Rebuild.`, { cause });
  }
}

/** With no decision waiting, the verdict is the stored report's own. */
function circumstancesOf(workbench: Workbench): Circumstances {
  const { pending, rebuild } = workbench.status();
  const isRevoked = rebuild.state !== 'running' && !existsSync(workbench.output.pack);
  if (pending === 0) return { isRevoked };
  const now = tryIndex(workbench, (index) => ({
    sample: sampleOf(index, workbench.store.inForce()).facts,
    openTerms: countOpenTerms(index, 'standing', HIGH_RISK),
  }));
  return { isRevoked, review: { pending, ...now } };
}

export function overviewRoutes(workbench: Workbench): Hono {
  return new Hono()
    .get('/', (c) => {
      const report = reportOf(workbench);
      const states = report.signoff?.families.map(({ state }) => state) ?? [];
      const families = { all: states.length, signed: states.filter((state) => state === 'signed').length };
      const circumstances = circumstancesOf(workbench);
      const view = {
        ...overviewOf(report),
        verdict: verdictOf(report, circumstances),
        screen: obstaclesOf(report, circumstances)[0]?.screen,
        drops: dropRows(report.halves),
        families,
      };
      return c.json(view satisfies OverviewView);
    })
    .get('/open', (c) => {
      const open = tryIndex(
        workbench,
        (index): OpenWork => ({
          highRisk: countOpenTerms(index, 'standing', HIGH_RISK),
          standing: countOpenTerms(index, 'standing'),
          falseHits: countOpenTerms(index, 'replaced', LIKELY_FALSE_HIT),
          values: countOpenQuestions(index, 'values'),
          links: countOpenQuestions(index, 'links'),
          sample: sampleOf(index, workbench.store.inForce()).facts,
        }),
      );
      return c.json(open ?? null);
    })
    .get('/report', (c) =>
      c.html(readFileSync(join(workbench.batchFolder, REPORT_FILES.html), 'utf8'), 200, {
        'Content-Security-Policy': REPORT_POLICY,
      }),
    );
}
