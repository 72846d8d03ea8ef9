import { writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

// Loaded before a command of any version, it prints what the whole process cost as the last line.

if (isMainThread) {
  process.on('exit', () => {
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    const cost = { wall: process.uptime(), cpu: (userCPUTime + systemCPUTime) / 1e6, peak: maxRSS / 1024 };
    writeSync(1, `\n${JSON.stringify(cost)}\n`);
  });
}
