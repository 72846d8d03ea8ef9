import { LICENCE_FILE } from '../../papers/licence.js';
import { LIMITS } from '../../report/caveats.js';
import type { ExportJob } from '../formats.js';
import { COLUMNS } from './rows.js';

const HELD_OUT =
  'This half holds the later documents, and the earlier ones too. A model that is trained on it can no longer be evaluated with this pack.';

/** A dataset card. Its front matter tells `datasets` which files hold the rows. */
export function datasetCard({ name, split, manifest }: ExportJob, summary: string): string {
  const columns = Object.entries(COLUMNS).map(([column, meaning]) => `| \`${column}\` | ${meaning} |`);
  return `---
license: other
configs:
  - config_name: default
    data_files:
      - split: ${split}
        path: data/${split}-*.parquet
---

# ${name}

${summary} of the pack \`${manifest.digest.slice(0, 12)}\`, pseudonymised. ${LICENCE_FILE} has the terms of use.
${split === 'heldout' ? `\n${HELD_OUT}\n` : ''}
\`\`\`sh
python -c "import datasets; print(datasets.load_dataset('.'))"
\`\`\`

\`data/\` has a row for each document, as Parquet and as JSON Lines. \`files/\` has each one rebuilt as PDF, XLSX, EML or text.

| Column | Holds |
| --- | --- |
${columns.join('\n')}

## Limits

${LIMITS.map((limit) => `- ${limit}`).join('\n')}
`;
}
