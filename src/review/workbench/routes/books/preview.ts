import { flatRecord } from '../../../../build/inspect/flat-record.js';
import type { Cache } from '../../../../build/read/cache.js';
import { type StatedFile, StatedFiles } from '../../../../build/recipe/stated-files.js';
import { reviseAlone } from '../../../../build/revise/revisions.js';
import { type Coverage, coverageOf } from '../../../../domains/books/money-lines/index.js';
import { DOMAINS } from '../../../../domains/index.js';
import { cellsOf } from '../../../../extract/tables/grid.js';
import { readBlocks } from '../../../../extract/tables/index.js';
import { unique } from '../../../../model/collections.js';
import type { Extraction } from '../../../../model/extraction.js';
import type { Document } from '../../../../model/private/document.js';
import { FileCache, Workspace } from '../../../../workspace/index.js';
import { notFound } from '../../server/requests.js';

/** How a document reads under some stated facts. */
export interface Preview {
  kind: string;
  coverage: Coverage;
  /** Of its largest table. `name` is how a description names the column. */
  columns: { name: string; label: string; readAs?: string; samples: string[] }[];
  /** Its first lines. */
  opening: string;
  fields: string[];
  rows: string[][];
  records: number;
  accounts: string[];
  warnings: string[];
}

export interface Located {
  path: string;
  hash: string;
  /** The hash of the file that holds it, or is it. */
  file: string;
}

const SHOWN = { records: 8, samples: 3, lines: 8, accounts: 300, warnings: 5, characters: 2000 };
const FIELDS = [
  'date',
  'amount',
  'total',
  'currency',
  'account',
  'number',
  'party',
  'seller',
  'text',
  'category',
  'reference',
  'balance',
];

/** The workspace is held only for this call, so a build in a terminal can still take it. */
function cachedParts(directory: string, { hash, file }: Located): ReturnType<Cache['json']> {
  const workspace = Workspace.open(directory);
  try {
    const cache: Cache = new FileCache(workspace.database);
    const position = cache.all('outline', file).findIndex((outline) => outline.hash === hash);
    if (position < 0)
      throw notFound(
        'Its text is not stored. Rebuild, and if it is still missing, export it in another format.',
      );
    return cache.json(file, position);
  } finally {
    workspace.close();
  }
}

function columnsOf(document: Document, extraction: Extraction): Preview['columns'] {
  const [block] = readBlocks(document).sort((a, b) => b.data.length - a.data.length);
  if (!block) return [];
  const roles = extraction.tables.find(({ table }) => table === block.table)?.columns;
  const rows = block.data.filter((row) => cellsOf(row).length > 1).slice(0, SHOWN.samples);
  return block.columns.map(({ column, label }) => {
    const isOwn =
      label !== '' &&
      label.length <= 200 &&
      block.columns.filter((other) => other.label === label).length === 1;
    return {
      name: isOwn ? label : String(column + 1),
      label: label || `Column ${column + 1}`,
      readAs: roles?.find((role) => role.column === column && role.role !== 'other')?.role,
      samples: rows.map((row) => row.cells.get(column)?.text.slice(0, 80) ?? ''),
    };
  });
}

/** Runs a build's own revisions on the one document, so only what its neighbours would add is missing. */
export function previewOf(directory: string, located: Located, entries: readonly StatedFile[]): Preview {
  const revisions = new StatedFiles(entries, []).around(DOMAINS.revisions);
  const { document, extraction } = reviseAlone(located.path, cachedParts(directory, located), revisions);
  const records = extraction.records.filter(({ type }) => type !== 'statement');
  const flat = records.slice(0, SHOWN.records).map(flatRecord);
  const fields = FIELDS.filter((field) => flat.some((record) => typeof record[field] === 'string'));
  return {
    kind: extraction.kind,
    coverage: coverageOf(document, extraction),
    columns: columnsOf(document, extraction),
    opening: document.text.slice(0, SHOWN.characters).split('\n').slice(0, SHOWN.lines).join('\n'),
    fields,
    rows: flat.map((record) => fields.map((field) => String(record[field] ?? ''))),
    records: records.length,
    accounts: unique(
      records.flatMap((record) => (record.type === 'posting' ? record.account.value : [])),
    ).slice(0, SHOWN.accounts),
    warnings: extraction.warnings.slice(0, SHOWN.warnings),
  };
}
