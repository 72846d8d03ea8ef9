/** A refusal that the agent reads. It concerns the call's form, never whether the answer is right. */
export class ToolError extends Error {}
