import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unique } from '../../model/collections.js';
import { HALF_FILES } from '../../runtime/half-files.js';
import type { Terms } from '../manifest.js';
import type { Report } from '../report/schema.js';
import { CROISSANT_FILE, croissantText, type Dataset } from './croissant.js';
import { LICENCE_FILE, licenceText } from './licence.js';

const TASK_FIELDS = {
  id: "The task's id.",
  family: 'The kind of work.',
  origin: 'Where its answer comes from: observed, derived or injected.',
  brief: 'What the agent is asked to do.',
};

export function writePapers(directory: string, dataset: Dataset): void {
  writeFileSync(join(directory, LICENCE_FILE), licenceText(dataset.terms));
  writeFileSync(join(directory, CROISSANT_FILE), croissantText(dataset));
}

export function packDataset({
  rights,
  outputs,
  halves,
}: Pick<Report, 'outputs' | 'halves'> & { rights: Terms }): Dataset {
  return {
    name: 'deskwork-pack',
    description:
      "Office work as tasks with programmatic verifiers, from one organisation's pseudonymised documents.",
    terms: rights,
    files: outputs,
    records: unique(halves.filter(({ tasks }) => tasks > 0).map(({ split }) => split)).map((split) => ({
      name: `${split}_tasks`,
      file: `${split}/${HALF_FILES.tasks}`,
      fields: TASK_FIELDS,
    })),
  };
}
