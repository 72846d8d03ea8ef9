import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { datasheet } from './datasheet.js';
import {
  identitySection,
  intakeSection,
  limitsSection,
  privacySection,
  rightsSection,
} from './estate-sections.js';
import { renderHtml } from './html.js';
import { renderMarkdown } from './markdown.js';
import { measuredSections } from './measured.js';
import { overviewSection } from './overview.js';
import type { Page, Section } from './page.js';
import type { Circumstances } from './readiness.js';
import { reviewSection } from './review.js';
import { type Report, reportSchema } from './schema.js';
import { signoffSection } from './signoff.js';
import { proofSection, splitSection, tasksSection } from './task-sections.js';
import { verdictOf } from './verdict.js';

export const REPORT_FILES = { json: 'report.json', html: 'report.html', datasheet: 'README.md' } as const;

const SECTIONS = [
  overviewSection,
  tasksSection,
  signoffSection,
  intakeSection,
  privacySection,
  reviewSection,
  splitSection,
  rightsSection,
  limitsSection,
  proofSection,
  identitySection,
];

export function labPage(report: Report, circumstances?: Circumstances): Page {
  return {
    title: 'Deskwork batch report',
    verdict: verdictOf(report, circumstances),
    sections: [...measuredSections(report.measured), ...SECTIONS.map((section) => section(report))],
  };
}

/** Both pages are made from the JSON alone, but for the `opening` of a pack that was made from another. */
export function writeReports(directory: string, facts: Report, opening: Section[] = []): void {
  const opened = (page: Page): Page => ({ ...page, sections: [...opening, ...page.sections] });
  const report = reportSchema.parse(facts);
  writeFileSync(join(directory, REPORT_FILES.json), `${JSON.stringify(report, null, 2)}\n`);
  writeFileSync(join(directory, REPORT_FILES.html), renderHtml(opened(labPage(report))));
  writeFileSync(join(directory, REPORT_FILES.datasheet), renderMarkdown(opened(datasheet(report))));
}
