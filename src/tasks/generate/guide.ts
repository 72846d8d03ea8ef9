import type { Column } from './columns.js';
import type { ToolGraph } from './graph.js';
import type { Move } from './moves.js';
import type { Refusal } from './necessity.js';
import type { Read, Step } from './query.js';

/** What steers a walk. All guides share the moves, the tests and the budget. */
export interface Guide {
  move(move: Move): number;
  output(move: Move, output: Column): number;
  /** Told of every call that was tried. */
  saw?(move: Move, output: Column, outcome: Read | Refusal): void;
  /** Told of every walk that became a task. */
  kept?(last: Step): void;
}

export const UNIFORM: Guide = { move: () => 1, output: () => 1 };

/** Follows the edges by their weights, and prefers outputs from which a strong edge leads. */
export function weightedGuide(graph: ToolGraph): Guide {
  return {
    // A short table has few questions in it, so fewer walks start there.
    move: ({ edge, tool }) => edge?.weight ?? Math.min(tool.register.rows.length, 100),
    output: (_, { field }) =>
      graph.edgesOf(field.type).reduce((best, { weight }) => Math.max(best, weight), 1),
  };
}
