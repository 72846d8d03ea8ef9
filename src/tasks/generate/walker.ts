import type { Column } from './columns.js';
import type { Dice } from './dice.js';
import type { ToolGraph } from './graph.js';
import type { Guide } from './guide.js';
import { type Move, movesFrom, outputsOf, queryFor } from './moves.js';
import { areApart, combination, necessaryStep } from './necessity.js';
import type { GeneratorOptions } from './options.js';
import type { Read, Step } from './query.js';

const TRIES_FOR_A_STEP = 8;
const LONGEST_BRANCH = 3;
/** The chance of going back two steps from a dead end, and not one. */
const FAR_BACK = 0.3;
/** For each step of a walk. It stops one hopeless walk from using up the budget. */
const MOST_CALLS = 30;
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
    // A step that only adds two figures reads nothing, and a task needs at least three reads.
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

  /** Goes forward a step at a time, and backs out of dead ends. */
  #grow(size: number, wanted: Wanted, limit = this.#limit): Read | undefined {
    const trail: Read[] = [];
    while (this.calls < limit) {
      const head = trail.at(-1);
      const left = size - (head?.size ?? 0);
      const joins = head && left > 1 && this.dice.chance(this.settings.branching);
      const side = joins ? this.#branch(head, left - 1) : undefined;
      const ends = left === 1 + (side?.size ?? 0);
      const step = this.#extend([head ?? [], side ?? []].flat(), ends ? wanted : leadsOn);
      if (step && ends) return step;
      if (step) trail.push(step);
      else if (!side) trail.splice(this.dice.chance(FAR_BACK) ? -2 : -1);
    }
    return undefined;
  }

  /** A second walk to meet the first: a day to go with a name, or a name to go with a day. */
  #branch(head: Read, room: number): Read | undefined {
    const size = 1 + this.dice.below(Math.min(LONGEST_BRANCH, room));
    const wanted: Wanted = (output, move) =>
      leadsOn(output, move) &&
      (output.field.form === 'date') !== (head.output.field.form === 'date') &&
      output.field.form !== 'number';
    const side = this.#grow(size, wanted, Math.min(this.#limit, this.calls + size * TRIES_FOR_A_STEP));
    return side && areApart(head, side) ? side : undefined;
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
