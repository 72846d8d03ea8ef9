import { parentPort } from 'node:worker_threads';
import { inflateDirectly } from '../../read/pdf/inflate.js';
import { type FileJob, processFile } from '../read/process-file.js';

inflateDirectly();

// A rejection is left unhandled on purpose: it ends this thread, and the pool starts a clean one.
parentPort?.on('message', async (job: FileJob) =>
  parentPort?.postMessage(await processFile(job, (progress) => parentPort?.postMessage({ progress }))),
);
parentPort?.postMessage('ready');
