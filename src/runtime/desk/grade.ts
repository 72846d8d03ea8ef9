import type { CheckResult, Score } from '../../model/checks.js';
import type { Call, Key, Task } from '../../model/task.js';
import { NEXT_PERIOD } from '../chain.js';
import { LiveEpisode } from '../episode.js';
import type { View } from '../world/view.js';
import type { World } from '../world/world.js';
import { journalCalls, plainLines } from './changes/journal.js';
import { tableChanges } from './changes/tables.js';
import { excerpts } from './excerpts.js';
import { type DeskFile, deliverableFiles, deskFiles, plainBytes, tableRows } from './layout.js';
import { readText } from './read/csv.js';
import { BadFile, Folder } from './read/folder.js';
import { type Allowance, type SavedSheet, weightOf } from './read/saved.js';
import { readBack } from './read-back.js';
import { isSealed } from './seal.js';

/** A file may hold so much more than it did on the desk. */
const ROOM = { bytes: 16 << 20, cells: 300_000 };
const BYTES_PER_CELL = 200;

const CHANGED = "it is not the job's to change, and it was changed or removed";
const AMBIGUOUS_DATE = 'a date in it can be read with its day or its month first: write dates as YYYY-MM-DD';

interface Job {
  task: Task;
  key: Pick<Key, 'checks'>;
  /** The desk before the work. */
  view: View;
}

interface Entered {
  /** What may explain a miss. */
  notes: CheckResult[];
  /** Why the files could not be taken. */
  refusal?: CheckResult;
}

type Reader = Pick<Folder, 'read'> & {
  /** A workbook's sheets, where they can be had without its bytes. */
  sheets?(path: string, allowance: Allowance): SavedSheet[] | undefined;
};

/**
 * Scores a job's folder. Its differences from the desk become calls of the job's own tools, and an ordinary episode
 * grades those, so that work in files and work through tools cannot be judged differently.
 */
export function gradeDesk(
  world: World,
  task: Task,
  key: Pick<Key, 'checks'>,
  directory: string,
  earlierPeriods: readonly Call[] = [],
): Score {
  const episode = replayed(world, task, key, earlierPeriods);
  return scoreAfter(episode, enterFolder(world, task, episode, directory));
}

export function replayed(
  world: World,
  task: Task,
  key: Pick<Key, 'checks'>,
  calls: readonly Call[],
): LiveEpisode {
  const episode = new LiveEpisode(world, task, key);
  for (const call of calls) episode.call(call.tool, call.arguments);
  return episode;
}

/** Makes the calls that bring an episode's desk to the state of a folder. */
export function enterFolder(world: World, task: Task, episode: LiveEpisode, directory: string): Entered {
  return enterFiles(world, episode, deskFiles(world, episode.view, task), new Folder(directory));
}

/**
 * What the deliverables earn once they have been written as `work` shows them at each close and read back, all in
 * memory. A desk's other files are left out, since they would come back byte for byte. So are a long book's
 * other rows, once each has been seen to come back.
 */
export function gradeAsFiles(world: World, { task, key, view }: Job, ...work: View[]): Score {
  const episode = new LiveEpisode(world, task, key, view);
  let entered: Entered = { notes: [] };
  for (const [period, done] of work.entries()) {
    if (period > 0) episode.call(NEXT_PERIOD.tool);
    const written = new Map(deliverableFiles(done, task).map((file) => [file.path, file]));
    const files = deliverableFiles(episode.view, task).map((file) => {
      const [before, after] = excerpts(file, written.get(file.path) ?? file);
      if (written.has(file.path)) written.set(file.path, after);
      return before;
    });
    entered = enterFiles(world, episode, files, {
      read(path) {
        const file = written.get(path);
        return file ? plainBytes(world, file) : Buffer.alloc(0);
      },
      sheets(path, allowance) {
        const file = written.get(path);
        return file?.form === 'xlsx'
          ? readBack(file.document.tables, tableRows(world, file), allowance)
          : undefined;
      },
    });
    if (entered.refusal) break;
  }
  return scoreAfter(episode, entered);
}

function scoreAfter(episode: LiveEpisode, { notes, refusal }: Entered): Score {
  if (refusal) return { reward: 0, success: false, checks: [refusal] };
  const score = episode.score();
  return score.success ? score : { ...score, checks: [...score.checks, ...notes] };
}

function enterFiles(world: World, episode: LiveEpisode, files: readonly DeskFile[], folder: Reader): Entered {
  const calls: Call[] = [];
  const notes: CheckResult[] = [];
  let unsupported: string | undefined;
  const refused = (id: string, { status, message }: BadFile): Entered => ({
    notes,
    refusal: { id, status, reason: message },
  });

  for (const file of files.filter(({ deliverable }) => deliverable)) {
    try {
      const allowance = allowanceOf(file);
      const bytes = (): Buffer => folder.read(file.path, allowance.bytes);
      if (file.form === 'txt') {
        calls.push(...journalCalls(file.document.id, file.segments, readText(bytes())));
        continue;
      }
      const isNew = !world.file(file.document.id);
      const saved = folder.sheets?.(file.path, allowance) ?? bytes();
      const changes = tableChanges(file, tableRows(world, file), saved, { allowance, isNew });
      calls.push(...changes.calls);
      if (changes.hasAmbiguousDate) notes.push({ id: file.path, status: 'wrong', reason: AMBIGUOUS_DATE });
      if (changes.unsupported) unsupported ??= `${file.path}, ${changes.unsupported}`;
    } catch (error) {
      if (error instanceof BadFile) return refused(file.path, error);
      throw error;
    }
  }
  const changed = files.find((file) => !file.deliverable && !isUnchanged(world, file, folder));
  if (changed) {
    calls.unshift({
      tool: 'add_lines',
      arguments: { file: changed.document.id, lines: [{ text: 'changed' }] },
    });
    notes.push({ id: changed.path, status: 'wrong', reason: CHANGED });
  } else if (unsupported)
    throw new Error(
      `The formula in ${unsupported.slice(0, 300)} has no saved result, and Deskwork cannot work it out, so this ` +
        'folder has no fair score. Save the file from a spreadsheet program, and grade it again.',
    );

  for (const call of calls) {
    const reply = episode.call(call.tool, call.arguments);
    if ('error' in reply)
      return refused('files', new BadFile(`what was written cannot be taken: ${reply.error}`));
  }
  return { notes };
}

function allowanceOf({ segments }: DeskFile): Allowance {
  let [cells, characters] = [0, 0];
  for (const { row, text } of segments) {
    characters += text.length;
    if (row) for (const cell of row.cells) cells += weightOf(cell);
    else cells += 1;
  }
  return { bytes: ROOM.bytes + BYTES_PER_CELL * cells + 8 * characters, cells: ROOM.cells + 2 * cells };
}

/** Whether a file that the job does not hand in still says what it did, however it was saved. */
function isUnchanged(world: World, file: DeskFile, folder: Reader): boolean {
  try {
    const allowance = allowanceOf(file);
    const bytes = folder.read(file.path, allowance.bytes);
    const isCompressed = file.form === 'pdf' || file.form === 'xlsx';
    const written = isCompressed ? undefined : plainBytes(world, file);
    if (written ? written.equals(bytes) : isSealed(file.document.id, bytes)) return true;
    if (file.form === 'xlsx' || file.form === 'csv') {
      const { calls, hasNewSheet } = tableChanges(file, tableRows(world, file), bytes, {
        allowance,
        isNew: false,
      });
      return calls.length === 0 && !hasNewSheet;
    }
    return (
      written !== undefined &&
      plainLines(written.toString()).join('\n') === plainLines(readText(bytes)).join('\n')
    );
  } catch (error) {
    if (error instanceof BadFile) return false;
    throw error;
  }
}
