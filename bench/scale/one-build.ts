import { keepHeapsSmall, optimiseLess } from '../../src/cli/compiler.js';
import { build } from '../../src/index.js';
import { sum } from '../../src/model/collections.js';
import type { Measured } from './measure.js';

// One build in a process of its own, so that CPU time and peak memory are that build's alone.

const [folder = '', out = '', keyFile = '', jobs = ''] = process.argv.slice(2);

const now = (): { wall: number; cpu: number } => {
  const { user, system } = process.cpuUsage();
  return { wall: performance.now() / 1e3, cpu: (user + system) / 1e6 };
};
keepHeapsSmall();

const stages: Measured['stages'] = {};
let current = { stage: 'Starting', wall: 0, cpu: 0 };

function enter(stage: string): void {
  const [time, earlier = { wall: 0, cpu: 0 }] = [now(), stages[current.stage]];
  stages[current.stage] = {
    wall: earlier.wall + time.wall - current.wall,
    cpu: earlier.cpu + time.cpu - current.cpu,
    peak: process.resourceUsage().maxRSS / 1024,
  };
  console.error(
    `  ${time.wall.toFixed(0).padStart(5)} s  ${time.cpu.toFixed(0).padStart(5)} CPU-s  ${stages[current.stage]?.peak.toFixed(0).padStart(5)} MB  after: ${current.stage}`,
  );
  current = { stage, ...time };
}

optimiseLess();
const { report } = await build(folder, {
  ...{ out, keyFile, jobs: Number(jobs) },
  onProgress: ({ stage }) => stage === current.stage || enter(stage),
});
enter('');
const measured: Measured = {
  ...now(),
  peak: process.resourceUsage().maxRSS / 1024,
  stages,
  documents: report.intake.documents,
  tasks: sum(report.halves.map(({ tasks }) => tasks)),
};
console.log(JSON.stringify(measured));
