import { threads } from '../../../build/executors/index.js';
import type { Progress } from '../../../build/progress.js';
import { messageOf } from '../../../model/errors.js';
import { rebuild } from '../../batches.js';
import type { RebuildMessage } from './rebuilder.js';

const QUIET_MS = 200;

const send = (message: RebuildMessage): Promise<unknown> =>
  new Promise((sent) => process.send?.(message, sent));

let last = { stage: '', at: 0 };
function report(progress: Progress): void {
  const at = performance.now();
  if (progress.stage === last.stage && at - last.at < QUIET_MS) return;
  last = { stage: progress.stage, at };
  void send({ progress });
}

// With the workbench gone, nobody waits for this build, and it would keep the workspace locked.
process.on('disconnect', () => process.exit());
try {
  const { warnings } = await rebuild(threads(), process.argv[2] ?? '', report);
  await send({ warnings });
} catch (error) {
  await send({ error: messageOf(error) });
}
process.exit();
