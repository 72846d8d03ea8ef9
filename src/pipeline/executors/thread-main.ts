import { parentPort } from 'node:worker_threads';
import { type FileJob, processFile } from '../process-file.js';

// A rejection is left unhandled on purpose: it ends this thread, and the pool starts a clean one.
parentPort?.on('message', async (job: FileJob) => parentPort?.postMessage(await processFile(job)));
parentPort?.postMessage('ready');
