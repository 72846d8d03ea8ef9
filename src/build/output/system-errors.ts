import { InputError } from '../../model/errors.js';

const AGAIN = 'run the command again: nothing is lost, and finished files are not read twice.';
const PLACES = 'in the output folder or the temporary one (SQLITE_TMPDIR or TMPDIR, else /var/tmp)';
const FULL = `The disk is full. Free some space ${PLACES}, and ${AGAIN}`;
const FAILING = `The disk may be full, failing or read-only. Check the space, limits and permissions ${PLACES}, and ${AGAIN}`;
const DENIED = 'Check the permissions, or choose another place.';
const WRONG_PATH = 'Check the path.';

const ADVICE: Record<string, string> = {
  ENOSPC: FULL,
  EDQUOT: FULL,
  SQLITE_FULL: FULL,
  EFBIG: `A file has reached the size that the system allows. Raise the limit, and ${AGAIN}`,
  EIO: FAILING,
  SQLITE_IOERR: FAILING,
  SQLITE_CANTOPEN: FAILING,
  SQLITE_READONLY: DENIED,
  EXDEV: 'Keep pack, batches and private on one file system, so that a pack can appear in one step.',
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
  const advice = ADVICE[String(error.code).replace(/^(SQLITE_[A-Z]+)_.*/, '$1')];
  return advice ? new InputError(`${error.message}. ${advice}`, { cause: error }) : error;
}
