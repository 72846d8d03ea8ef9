/** A refusal that the agent reads. It concerns the call's form, never whether the answer is right. */
export class ToolError extends Error {
  constructor(message: string) {
    // Nobody reads a refusal's stack, and taking it costs more than the call.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(message);
    Error.stackTraceLimit = stackTraceLimit;
  }
}
