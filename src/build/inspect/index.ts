import { statSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { findSpans } from '../../anonymise/index.js';
import { compareText } from '../../model/collections.js';
import { InputError } from '../../model/errors.js';
import type { DocumentKind } from '../../model/extraction.js';
import type { ReadStatus } from '../../model/private/document.js';
import type { Span } from '../../model/private/span.js';
import { FileCache, Workspace } from '../../workspace/index.js';
import { type ExecutorFor, threads } from '../executors/index.js';
import { realPath } from '../output/index.js';
import { explained } from '../output/system-errors.js';
import type { OnProgress } from '../progress.js';
import type { Cache } from '../read/cache.js';
import { takeIn, withExecutor } from '../read/index.js';
import { loadRecipe } from '../recipe/index.js';
import { Estate } from '../revise/estate.js';
import { lexiconOf } from '../revise/names.js';
import { withBundles } from '../scope/bundles.js';
import type { EstateFile } from '../scope/files.js';
import { CONSENT_FILE, consentIfInForce, listFiles } from '../scope/index.js';
import { uniquePaths } from '../unique-paths.js';
import { type FlatRecord, flatRecord } from './flat-record.js';

/** One document, as a build would read it. It holds originals. */
export interface Inspection {
  path: string;
  status: ReadStatus;
  /** For every status but `read`. */
  reason?: string;
  format: string;
  kind: DocumentKind;
  text: string;
  records: FlatRecord[];
  /** All that a build would replace in `text`. */
  entities: Span[];
  warnings: string[];
}

export interface InspectOptions {
  /** A recipe's name or path, as for a build. */
  pipeline?: string;
  onProgress?: OnProgress;
  /** Hears of each entry under the recipe's `files` that does not fit. It may quote an original. */
  onWarning?: (warning: string) => void;
}

/** Reads files and folders as one estate and yields each document. It needs no consent and stores nothing. */
export function inspect(paths: readonly string[], options: InspectOptions = {}): AsyncIterable<Inspection> {
  return inspectOn(threads(), paths, options);
}

export async function* inspectOn(
  executorFor: ExecutorFor,
  paths: readonly string[],
  { pipeline, onProgress, onWarning }: InspectOptions = {},
): AsyncIterable<Inspection> {
  const workspace = Workspace.temporary();
  try {
    const recipe = loadRecipe(pipeline);
    const cache: Cache = new FileCache(workspace.database);
    const files = withBundles(filesAt(paths, recipe.file));
    const taken = await withExecutor(executorFor, recipe, (executor) =>
      takeIn(files, { cache, executor, recipe, onProgress }),
    );
    // No id is shown, so any key will do.
    const estate = new Estate({ taken, cache, key: new Uint8Array(32), recipe });
    for (const {
      summary,
      details: [first],
    } of estate.misfits())
      onWarning?.(`${summary} ${first?.path}: ${first?.message}`);
    const consent = paths.map((path) => consentIfInForce(join(path, CONSENT_FILE))).find(Boolean);
    const lexicon = lexiconOf(estate, recipe, consent);
    for (const item of [...estate.entries, ...estate.skipped].sort((a, b) => compareText(a.path, b.path))) {
      const { path, reason } = item;
      if ('cause' in item) {
        const status = item.cause === 'unreadable' ? 'unreadable' : 'unsupported';
        yield {
          path,
          status,
          reason,
          format: 'unknown',
          kind: 'other',
          text: '',
          records: [],
          entities: [],
          warnings: [],
        };
        continue;
      }
      const source = estate.source(item);
      const { kind, records, warnings } = source.extraction;
      const { status, format, text } = source.document;
      const entities = findSpans(source, estate.harvest(item), lexicon);
      yield {
        path,
        status,
        reason,
        format,
        kind,
        text,
        records: records.map(flatRecord),
        entities,
        warnings,
      };
    }
  } catch (error) {
    throw explained(error);
  } finally {
    workspace.close();
  }
}

/** Paths are from the folder given, and a file given alone goes by its name. Where two clash, both are as typed. */
function filesAt(paths: readonly string[], recipe: string): EstateFile[] {
  const found = paths.flatMap((given) => {
    const stats = statSync(given, { throwIfNoEntry: false });
    if (stats?.isDirectory())
      return listFiles(given, [recipe]).map((file) => ({ file, typed: posix.join(given, file.path) }));
    if (!stats?.isFile()) throw new InputError(`There is no file or folder ${given}. Check the path.`);
    return { file: { path: basename(given), location: Buffer.from(realPath(given)) }, typed: given };
  });
  const seen = new Set<string>();
  const clashing = new Set<string>();
  for (const { file } of found) (seen.has(file.path) ? clashing : seen).add(file.path);
  const unique = uniquePaths();
  return found.map(({ file, typed }) => ({
    ...file,
    path: unique(clashing.has(file.path) ? typed : file.path),
  }));
}
