import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { closeReaders, readDocuments } from '../../src/read/index.js';
import { languageOf } from '../../src/read/ocr/language.js';
import { describeRecall, recallOf, type Transcribed, WORD } from '../ocr/recall.js';
import type { Scan } from './inputs.js';
import { timed } from './timed.js';

export interface ScanRace {
  scratch: string;
  jobs: number;
  /** OCRmyPDF writes no PDF, which is the least that it can be asked to do. */
  textOnly: boolean;
}

interface Result {
  cpu: number;
  readings: Transcribed[];
}

/** From a cold engine, threads included. */
async function withDeskwork(scans: Scan[]): Promise<Result> {
  const before = process.cpuUsage();
  const readings: Transcribed[] = [];
  for (const { path, truth } of scans) {
    const [document] = await readDocuments(readFileSync(path));
    readings.push({ text: document?.text ?? '', truth });
  }
  await closeReaders();
  const { user, system } = process.cpuUsage(before);
  return { cpu: (user + system) / 1e6, readings };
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
  const ours = await withDeskwork(scans);
  const peer = await withOcrmypdf(scans, race);
  const row = ({ cpu, readings }: Result): Record<string, number | string> => ({
    'CPU s': Number(cpu.toFixed(1)),
    'CPU s a page': Number((cpu / scans.length).toFixed(2)),
    'word recall': describeRecall(recallOf(readings, WORD)),
  });
  console.log(`\n${title}: ${scans.length} pages`);
  console.table({ Deskwork: row(ours), [race.textOnly ? 'OCRmyPDF, text only' : 'OCRmyPDF']: row(peer) });
  console.log(`Deskwork takes ${(ours.cpu / peer.cpu).toFixed(2)} of its CPU time (target: 0.70).`);
}
