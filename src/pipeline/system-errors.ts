import { InputError } from '../model/errors.js';

const FULL =
  'The disk is full. Free some space and run the command again: finished files are not read twice.';
const DENIED = 'Check the permissions, or choose another place.';
const WRONG_PATH = 'Check the path.';

const ADVICE: Record<string, string> = {
  ENOSPC: FULL,
  EDQUOT: FULL,
  SQLITE_FULL: FULL,
  EACCES: DENIED,
  EPERM: DENIED,
  EROFS: DENIED,
  ENOENT: WRONG_PATH,
  ENOTDIR: WRONG_PATH,
  EISDIR: WRONG_PATH,
  EEXIST: WRONG_PATH,
  ELOOP: WRONG_PATH,
  ENAMETOOLONG: WRONG_PATH,
};

/** Turns what the file system refuses into advice. Any other error is given back as it is. */
export function explained(error: unknown): unknown {
  if (!(error instanceof Error && 'code' in error)) return error;
  const advice = ADVICE[String(error.code)];
  return advice ? new InputError(`${error.message}. ${advice}`, { cause: error }) : error;
}
