import type { MessagePort } from 'node:worker_threads';
import { InputError, messageOf, RightsError, VerificationError } from '../../model/errors.js';
import type { FileProgress } from '../../read/progress.js';

/** A job as a thread gets it. A setup can be large, so a thread asks for it only when `setupId` is new to it. */
export interface ThreadJob {
  module: string;
  name: string;
  setupId: number;
  input: unknown;
  port: MessagePort;
}

/** What a thread says on the job's port before the result. */
export type ThreadMessage = 'needs setup' | 'started' | { progress: FileProgress } | { error: SentError };

/** An error as plain data, since copying one between threads loses its class and its code. */
export interface SentError {
  name: string;
  message: string;
  stack?: string;
  code?: unknown;
}

const OURS = [InputError, RightsError, VerificationError];

export function sentError(error: unknown): SentError {
  if (!(error instanceof Error)) return { name: 'Error', message: messageOf(error) };
  const name = OURS.find((kind) => error instanceof kind)?.name ?? error.name;
  return { name, message: error.message, stack: error.stack, ...('code' in error && { code: error.code }) };
}

export function receivedError(sent: SentError): Error {
  const kind = OURS.find(({ name }) => name === sent.name) ?? Error;
  return Object.assign(new kind(sent.message), sent);
}
