import type { Column } from './columns.js';
import type { Dice } from './dice.js';
import type { ToolGraph } from './graph.js';
import type { Guide } from './guide.js';
import { type Move, movesFrom, outputsOf, queryFor } from './moves.js';
import { areApart, combination, necessaryStep } from './necessity.js';
import type { GeneratorOptions } from './options.js';
import type { Read, Step } from './query.js';

const TRIES_FOR_A_STEP = 10;
const TRIES_FOR_A_BRANCH = 2;
/** For each step of a walk. It stops one hopeless walk from using up the budget. */
const MOST_CALLS = 25;
/** A value on the way must be one of this many, and an answer one of that many, or guessing would do. */
const FEWEST_VALUES = { passing: 4, answer: 20 };

type Wanted = (output: Column, move: Move) => boolean;

export interface WalkerSettings extends Pick<GeneratorOptions, 'weights'> {
  budget: number;
  branching: number;
}

/** Grows walks on the tool graph, running each step on the records as it goes. */
export class Walker {
  calls = 0;
  #limit = 0;
  #found: Read[] = [];

  constructor(
    readonly graph: ToolGraph,
    readonly guide: Guide,
    readonly dice: Dice,
    readonly settings: WalkerSettings,
  ) {}

  /** The last step of a walk of this size or, failing that, of the longest on the way that ends in an answer. */
  walk(size: number): Step | undefined {
    this.#limit = Math.min(this.settings.budget, this.calls + size * MOST_CALLS);
    this.#found = [];
    const { branching, weights } = this.settings;
    // Adding up is no read, and a task has at least three.
    const combines = size > 3 && this.dice.chance(branching * (weights?.kinds?.combine ?? 1));
    const whole = combines ? this.#combined(size) : this.#grow(size, isAnswer);
    return (
      whole ?? this.#found.filter((read) => isAnswer(read.output, read)).sort((a, b) => b.size - a.size)[0]
    );
  }

  #combined(size: number): Step | undefined {
    const share = 1 + this.dice.below(size - 2);
    const left = this.#grow(share, (output) => output.additive);
    const right =
      left &&
      this.#grow(size - 1 - share, (output) => output.additive && output.field.type === left.value.type);
    return left && right && combination(this.dice.chance(0.7) ? '-' : '+', left, right);
  }

  #grow(size: number, wanted: Wanted): Read | undefined {
    if (size === 1) return this.#extend([], wanted);
    for (let tries = 0; tries < TRIES_FOR_A_BRANCH && this.calls < this.#limit; tries++) {
      const aside =
        size > 2 && this.dice.chance(this.settings.branching)
          ? 1 + this.dice.below(Math.min(3, size - 2))
          : 0;
      const main = this.#grow(size - 1 - aside, leadsOn);
      if (!main) return undefined;
      const bounds: Wanted = (output, move) =>
        output.field.form !== 'text' && output.field.type !== main.value.type && leadsOn(output, move);
      const side = aside > 0 ? this.#grow(aside, bounds) : undefined;
      if (aside > 0 && !(side && areApart(main, side))) continue;
      const step = this.#extend(side ? [main, side] : [main], wanted);
      if (step) return step;
    }
    return undefined;
  }

  #extend(inputs: Step[], wanted: Wanted): Read | undefined {
    const { guide, dice } = this;
    const choices = movesFrom(this.graph, inputs)
      .map((move) => ({ move, outputs: outputsOf(move).filter((output) => wanted(output, move)) }))
      .filter(({ outputs }) => outputs.length > 0);
    for (let tries = 0; tries < TRIES_FOR_A_STEP && this.calls < this.#limit; tries++) {
      // Finding no move costs a call too, so that every walk uses up budget.
      this.calls++;
      const choice = dice.weighted(choices, ({ move }) => guide.move(move) * this.#favour(move));
      const output = choice && dice.weighted(choice.outputs, (column) => guide.output(choice.move, column));
      if (!choice || !output) return undefined;
      const query = queryFor(choice.move, output, dice);
      const outcome = query ? necessaryStep(query) : 'not askable';
      guide.saw?.(choice.move, output, outcome);
      if (typeof outcome === 'string') continue;
      this.#found.push(outcome);
      return outcome;
    }
    return undefined;
  }

  #favour({ tool, kind }: Move): number {
    const { tables, tools, kinds } = this.settings.weights ?? {};
    const of = (weights: Readonly<Record<string, number>> | undefined, name: string): number =>
      weights && Object.hasOwn(weights, name) ? (weights[name] ?? 1) : 1;
    return of(tables, tool.register.application.name) * of(tools, tool.signature.name) * of(kinds, kind);
  }
}

/** A sum is no date or name in any record, so it only ends a walk. */
function leadsOn(output: Column, { kind }: Move): boolean {
  return kind !== 'total' && output.role !== 'text' && output.rowsWith.size >= FEWEST_VALUES.passing;
}

function isAnswer(output: Column, { kind }: Pick<Move, 'kind'>): boolean {
  if (kind === 'total') return true;
  return output.role !== 'text' && output.rowsWith.size >= FEWEST_VALUES.answer;
}
