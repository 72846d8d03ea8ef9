import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { z } from 'zod';
import { sum } from '../../src/model/collections.js';
import { languageOf } from '../../src/read/ocr/language.js';
import { describeRecall, recallOf, type Transcribed, WORD } from '../ocr/recall.js';
import type { Scan } from './inputs.js';
import { timed } from './timed.js';

export interface ScanRace {
  scratch: string;
  cli: string;
  jobs: number;
  /** OCRmyPDF writes no PDF, which is the least that it can be asked to do. */
  textOnly: boolean;
}

interface Result {
  cpu: number;
  readings: Transcribed[];
}

const READ_ALL = `
  import { readFileSync, writeFileSync } from 'node:fs';
  const [cli, out, ...paths] = process.argv.slice(1);
  (await import(new URL('compiler.js', cli))).optimiseLess();
  const { readDocuments } = await import(new URL('../read/index.js', cli));
  const texts = [];
  for (const path of paths) texts.push((await readDocuments(readFileSync(path)))[0]?.text ?? '');
  writeFileSync(out, JSON.stringify(texts));`;

/** One new process reads them all, as one of a build's threads does. */
async function withDeskwork(scans: Scan[], race: ScanRace): Promise<Result> {
  const out = join(race.scratch, 'texts.json');
  const program = [process.execPath, '--input-type=module', '--eval', READ_ALL, pathToFileURL(race.cli).href];
  const { cpu } = await timed([...program, out, ...scans.map(({ path }) => path)]);
  const texts = z.array(z.string()).parse(JSON.parse(readFileSync(out, 'utf8')));
  return { cpu, readings: scans.map(({ truth }, at) => ({ text: texts[at] ?? '', truth })) };
}

/** It takes one file a call. It is told each page's language, which Deskwork has to find. */
async function withOcrmypdf(scans: Scan[], race: ScanRace): Promise<Result> {
  const result: Result = { cpu: 0, readings: [] };
  const waiting = [...scans];
  async function lane(_: unknown, index: number): Promise<void> {
    const [sidecar, pdf] = [join(race.scratch, `${index}.txt`), join(race.scratch, `${index}.pdf`)];
    const output = race.textOnly ? ['--output-type', 'none', '--optimize', '0', '-'] : [pdf];
    for (let scan = waiting.pop(); scan; scan = waiting.pop()) {
      const language = languageOf(scan.truth.split(/\s+/), 'eng');
      const options = ['--jobs', '1', '--image-dpi', '300', '--language', language, '--sidecar', sidecar];
      const { cpu } = await timed(['ocrmypdf', ...options, scan.path, ...output]);
      result.cpu += cpu;
      result.readings.push({ text: readFileSync(sidecar, 'utf8'), truth: scan.truth });
    }
  }
  await Promise.all(Array.from({ length: race.jobs }, lane));
  return result;
}

export async function raceScans(title: string, scans: Scan[], race: ScanRace): Promise<void> {
  if (scans.length === 0) return;
  const ours = await withDeskwork(scans, race);
  const peer = await withOcrmypdf(scans, race);
  const pages = sum(scans.map((scan) => scan.pages));
  const row = ({ cpu, readings }: Result): Record<string, number | string> => ({
    'CPU s': Number(cpu.toFixed(1)),
    'CPU s a page': Number((cpu / pages).toFixed(2)),
    'word recall': describeRecall(recallOf(readings, WORD)),
  });
  console.log(`\n${title}: ${scans.length} files, ${pages} pages`);
  console.table({ Deskwork: row(ours), [race.textOnly ? 'OCRmyPDF, text only' : 'OCRmyPDF']: row(peer) });
  console.log(`Deskwork takes ${(ours.cpu / peer.cpu).toFixed(2)} of its CPU time (target: 0.75).`);
}
