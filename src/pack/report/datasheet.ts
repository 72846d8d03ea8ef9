import { limitsSection, rightsSection } from './estate-sections.js';
import { measuredSections } from './measured.js';
import type { Block, Page } from './page.js';
import type { Report } from './schema.js';
import { signoffSection } from './signoff.js';
import { missingEvidence, ORIGINS_EXPLAINED, splitSection, yieldTable } from './task-sections.js';
import { HALF_NAMES, verdictOf } from './verdict.js';

const FILES = [
  ['manifest.json', 'The format version, the terms of use and the SHA-256 of every other file, signed.'],
  ['LICENSE.md, croissant.json', 'The terms of use in words, and the metadata for catalogues.'],
  ['report.html, report.json', 'The full batch report: intake, drops, proof and privacy.'],
  ['world.sqlite', "A half's documents. An agent sees them only through the tools, as of its task's date."],
  ['tasks.jsonl', "A half's tasks. It holds no answer."],
  ['keys.jsonl, evidence.sqlite', "A half's answers, and the records behind them. Keep both from the agent."],
];

const STEPS = [
  'Collection: the files come from one folder, under the consent that the rights id stands for. ',
  "Changes: each document was rebuilt from its text, with names and identifiers replaced and people's pay merged. Sensitive threads were withheld.",
  'Tasks: mined from what the records show was done, split by time before mining, and each proven on the shipped files.',
];

export function datasheet(report: Report): Page {
  const tasks = report.halves.flatMap((half): Block[] => {
    const missing = missingEvidence(half);
    return [
      { heading: `${HALF_NAMES[half.split]} half` },
      yieldTable(half),
      ...(missing.length ? [{ list: missing }] : []),
    ];
  });
  const serve = report.halves.map(({ split }) => `deskwork serve . --split ${split}`);
  return {
    title: 'Deskwork environment pack',
    verdict: verdictOf(report),
    sections: [
      {
        title: 'Use',
        blocks: [
          { command: ['deskwork check .', ...serve].join('\n') },
          { head: ['File', 'What it is'], rows: FILES },
        ],
      },
      { title: 'Tasks', blocks: [{ text: ORIGINS_EXPLAINED }, ...tasks] },
      ...measuredSections(report.measured),
      { title: 'How it was made', blocks: [{ list: STEPS }] },
      signoffSection(report),
      splitSection(report),
      rightsSection(report),
      limitsSection(report),
    ],
  };
}
