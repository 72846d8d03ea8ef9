import { DeskworkError, InputError, messageOf, RightsError, VerificationError } from '../../model/errors.js';

/** An error as it crosses between threads, which would lose its class and its code. */
export interface Failure {
  name: string;
  message: string;
  stack?: string;
  code?: unknown;
}

const OURS = [InputError, RightsError, VerificationError];

export function describeFailure(error: unknown): Failure {
  if (!(error instanceof Error)) return { name: 'Error', message: messageOf(error) };
  const name = OURS.find((kind) => error instanceof kind)?.name ?? error.name;
  return { name, message: error.message, stack: error.stack, ...('code' in error && { code: error.code }) };
}

export function errorFrom(failure: Failure): Error {
  const kind = OURS.find(({ name }) => name === failure.name) ?? Error;
  return Object.assign(new kind(failure.message), failure);
}

/** For the end of a thread itself. */
export function explainDeath(error: Error): Error {
  if (!('code' in error) || error.code !== 'ERR_WORKER_OUT_OF_MEMORY') return error;
  return new DeskworkError(
    'The estate needs more memory than this machine has, or than --max-old-space-size in NODE_OPTIONS allows. Build it with more, or in parts. Finished files are not read twice.',
    1,
    { cause: error },
  );
}
