/** The process exit codes. Scripts rely on them. */
export const EXIT = { done: 0, fault: 1, input: 2, rights: 3, verification: 4, noTasks: 5 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** A failure that we can explain. Its message names the thing, the cause and what to do. */
export class DeskworkError extends Error {
  constructor(
    message: string,
    readonly exitCode: ExitCode,
    options?: ErrorOptions,
  ) {
    super(message, options);
    this.name = new.target.name;
  }
}

export class InputError extends DeskworkError {
  constructor(message: string, options?: ErrorOptions) {
    super(message, EXIT.input, options);
  }
}

export class RightsError extends DeskworkError {
  constructor(message: string, options?: ErrorOptions) {
    super(message, EXIT.rights, options);
  }
}

export class VerificationError extends DeskworkError {
  constructor(message: string, options?: ErrorOptions) {
    super(message, EXIT.verification, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
