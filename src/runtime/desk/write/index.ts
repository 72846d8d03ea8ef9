import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Key, Task } from '../../../model/task.js';
import { byPeriod, deliverablesOn, NEXT_PERIOD } from '../../chain.js';
import { LiveEpisode } from '../../episode.js';
import { printedPages } from '../../world/pages.js';
import { View } from '../../world/view.js';
import type { World } from '../../world/world.js';
import { FileCache } from '../cache.js';
import { type DeskFile, deliverableFiles, deskFiles, plainBytes } from '../layout.js';
import { BRIEF_FILE } from '../paths.js';
import { sealedPdf, sealedZip } from '../seal.js';

/** Every file and folder has this time, so that none tells when it was written or whether a view changed it. */
const FILE_TIME = new Date('2000-01-01T00:00:00Z');

export interface WriteOptions {
  /** The desk to write, if not the one that the task starts from. */
  view?: View;
  /** Which of a chain's periods that desk shows, from 0. */
  period?: number;
  cache?: FileCache;
  /** Makes one file. An export uses it to share equal files among its desks. */
  put?(file: string, bytes: Buffer, path: string): void;
  onlyDeliverables?: boolean;
}

/** Writes a task's desk into an empty folder, and gives the paths of its files. */
export async function writeDesk(
  world: World,
  task: Pick<Task, 'brief' | 'view' | 'handIn' | 'closes'>,
  directory: string,
  options: WriteOptions = {},
): Promise<string[]> {
  const { view = new View(world, task.view), cache = new FileCache(), onlyDeliverables } = options;
  const files = onlyDeliverables ? deliverableFiles(view, task) : deskFiles(world, view, task);
  const put = (path: string, bytes: Buffer): void =>
    options.put
      ? options.put(join(directory, path), bytes, path)
      : writeFileSync(join(directory, path), bytes);
  const folders = new Set(['.']);
  for (const { path } of files)
    for (let folder = posix.dirname(path); !folders.has(folder); folder = posix.dirname(folder))
      folders.add(folder);
  for (const folder of folders) mkdirSync(join(directory, folder), { recursive: true });
  put(BRIEF_FILE, Buffer.from(briefOf({ ...task, handIn: deliverablesOn(view, task) }, options.period)));
  for (const file of files)
    put(file.path, await bytesOf(world, file, view.isPicture(file.document.id), cache));
  const paths = [BRIEF_FILE, ...files.map(({ path }) => path)];
  for (const path of [...paths, ...folders]) utimesSync(join(directory, path), FILE_TIME, FILE_TIME);
  return paths;
}

/** The desk as the solution's calls leave it. */
export function solvedView(world: World, task: Task, key: Key, start?: View): View {
  const episode = new LiveEpisode(world, task, key, start);
  for (const call of key.solution) episode.call(call.tool, call.arguments);
  return episode.view;
}

/** The desk as the solution leaves it at each close. A job that is no chain has one. */
export function solvedViews(world: World, task: Task, key: Key, start?: View): View[] {
  const episode = new LiveEpisode(world, task, key, start);
  return byPeriod(key.solution).map((calls, period) => {
    for (const call of period > 0 ? [NEXT_PERIOD, ...calls] : calls) episode.call(call.tool, call.arguments);
    return episode.view;
  });
}

/** The task's brief, and what someone who works in its folder must also know. */
export function briefOf(
  { brief, handIn = [], closes }: Pick<Task, 'brief' | 'handIn' | 'closes'>,
  period = 0,
): string {
  if (handIn.length === 0) return `${brief}\n`;
  const turn = closes
    ? `This is period ${period + 1} of ${closes.length}, which closes on ${closes[period]}. Finish to hand it in. ` +
      'If another follows, its papers then arrive in this folder, with a new BRIEF.md.\n\n'
    : '';
  const paths = handIn.map(({ path }) => `\`${path}\``).join(', ');
  return `${brief}\n\n${turn}Save your work in ${paths}. Scratch files of your own cost nothing.\n`;
}

async function bytesOf(world: World, file: DeskFile, isPicture: boolean, cache: FileCache): Promise<Buffer> {
  const { id, tables } = file.document;
  if (file.form === 'pdf') {
    const pages = printedPages(world, file.segments);
    return cache.file(id, [pages, isPicture], async () =>
      sealedPdf(id, await (await import('./pdf.js')).pdfOf(pages, isPicture)),
    );
  }
  if (file.form !== 'xlsx') return plainBytes(world, file);
  return cache.file(id, [tables, file.segments, world.segmentsOf(id)], async () =>
    sealedZip(id, plainBytes(world, file)),
  );
}
