/** Why a job file, or a part of one, makes no job. The lab's report counts these, so they quote nothing. */
export const CAUSES = {
  form: 'its job file cannot be applied',
  wrong: 'its derivation does not give what people wrote',
  future: 'its evidence was not on the desk that day',
  brief: 'its answer stands in the brief',
  shown: 'the desk shows its answer already worked out',
  coincidence: 'its derivation could be a coincidence',
  trivial: 'its answer needs no work',
  side: 'its outcome does not belong to this half alone',
  twice: 'another job file asks for it',
  proof: 'its job failed the proof',
} as const;
export type Cause = keyof typeof CAUSES;

/** Its message says what to mend, and may quote the pseudonymised records. */
export class Refusal extends Error {
  constructor(
    readonly reason: Cause,
    message: string,
  ) {
    super(message);
  }
}

/** The result, or the refusal that was thrown in its place. */
export function orRefusal<T>(work: () => T): T | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** Stops at a fault in how the file is written, or in what it names. */
export function malformed(message: string): never {
  throw new Refusal('form', message);
}
