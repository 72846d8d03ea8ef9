import type { Agent } from '../../src/loop/eval/agent.js';
import { mean } from '../../src/loop/eval/metrics.js';
import { sum } from '../../src/model/collections.js';
import type { Call } from '../../src/model/task.js';
import type { ToolReply } from '../../src/runtime/episode.js';
import { Dice } from '../../src/tasks/generate/dice.js';
import { type Choice, choicesAt, LEAVE, type Reading } from './choices.js';

const STEP = 0.6;
const FIRST_WEIGHT_OF_LEAVING = 3.5;
const TINY = 1e-9;

type Vector = Map<string, number>;

/** What the tools showed at each task. A view never changes, so one reading serves every rollout of every learner. */
export type Notes = Map<string, Choice[][]>;

/** A softmax over each item's choices, linear in their features. It is told nothing but each episode's reward. */
export class Learner {
  readonly #weights: Vector = new Map([[LEAVE, FIRST_WEIGHT_OF_LEAVING]]);
  readonly #squares: Vector = new Map();

  constructor(private readonly notes: Notes) {}

  /** `onGradient` is given the gradient of the log-chance of what an episode did. */
  agent(onGradient?: (gradient: Vector) => void): Agent {
    return ({ task, tools, seed }) => {
      const desk = `${task.id}/${JSON.stringify(task.view)}`;
      const names = tools.map(({ name }) => name);
      const turns = this.#play(desk, names, new Dice(seed), onGradient);
      return ([reply = { result: null }]: readonly ToolReply[]) => {
        const next = turns.next(reply);
        return { calls: next.done ? next.value : [next.value] };
      };
    };
  }

  /** REINFORCE on one task's rollouts, with GRPO's advantage and AdaGrad's steps. */
  update(group: readonly { gradient: Vector; reward: number }[]): void {
    const centre = mean(group.map(({ reward }) => reward));
    const deviation = Math.sqrt(mean(group.map(({ reward }) => (reward - centre) ** 2)));
    if (deviation < TINY) return;
    const total: Vector = new Map();
    for (const { gradient, reward } of group)
      add(total, gradient, (reward - centre) / deviation / group.length);
    for (const [name, slope] of total) {
      const squares = (this.#squares.get(name) ?? 0) + slope ** 2;
      this.#squares.set(name, squares);
      add(this.#weights, [[name, slope]], STEP / Math.sqrt(squares + TINY));
    }
  }

  *#play(
    desk: string,
    tools: string[],
    dice: Dice,
    onGradient?: (gradient: Vector) => void,
  ): Reading<Call[]> {
    const items = this.notes.get(desk) ?? (yield* choicesAt(tools));
    this.notes.set(desk, items);
    const gradient: Vector = new Map();
    const writes = items.flatMap((choices) => {
      const scores = choices.map(({ features }) =>
        sum(features.map(([name, value]) => value * (this.#weights.get(name) ?? 0))),
      );
      const highest = Math.max(...scores);
      const odds = choices.map((choice, at) => ({ choice, odds: Math.exp((scores[at] ?? 0) - highest) }));
      const total = sum(odds.map((one) => one.odds));
      const taken = dice.weighted(odds, (one) => one.odds);
      if (onGradient)
        for (const one of odds) add(gradient, one.choice.features, Number(one === taken) - one.odds / total);
      return taken?.choice.call ?? [];
    });
    onGradient?.(gradient);
    return [...writes, { tool: 'finish', arguments: {} }];
  }
}

function add(to: Vector, terms: Iterable<readonly [string, number]>, factor: number): void {
  for (const [name, value] of terms) to.set(name, (to.get(name) ?? 0) + value * factor);
}
