import { Tally } from '../../model/collections.js';
import type { Column } from './columns.js';
import type { Guide } from './guide.js';
import type { Move } from './moves.js';
import type { Refusal } from './necessity.js';
import { type Read, readsOf, type Step } from './query.js';

/**
 * Each table starts with these made-up counts of calls and useful steps. The rate is higher than any real one, so
 * each is tried.
 */
const PRIOR = { steps: 10, calls: 60 };

/** Curiosity: it remembers what it has tried, and leans to tables, tools, routes and outcomes that it has not. */
export class Explorer implements Guide {
  /** Calls, by table, action and result. */
  readonly #tried = new Tally();
  /** Those that gave a value which that kind of call had not given before. */
  readonly #fresh = new Tally();
  /** Steps in the tasks so far, by table, result and route. */
  readonly #used = new Tally();
  readonly #outcomes = new Set<string>();

  move(move: Move): number {
    const table = move.tool.register.application.name;
    const [tool = '', ...routes] = routesTo(move.tool.signature.name, move.after);
    const novelty = routes.reduce(
      (product, route) => product / (1 + this.#used.of(route)),
      1 / Math.sqrt(1 + this.#used.of(tool)),
    );
    // The score also counts how often a table gave tasks, or the walk would stay in tables of which nothing can be asked.
    const success = (PRIOR.steps + this.#used.of(table)) / (PRIOR.calls + this.#tried.of(table));
    return novelty * (success * this.#promise(actionOf(move))) ** 2;
  }

  output(move: Move, output: Column): number {
    const result = resultOf(move, output);
    return this.#promise(result) / Math.sqrt(1 + this.#used.of(result));
  }

  saw(move: Move, output: Column, outcome: Read | Refusal): void {
    const keys = [actionOf(move), resultOf(move, output)];
    for (const key of [...keys, move.tool.register.application.name]) this.#tried.add(key);
    if (typeof outcome === 'string') return;
    const seen = `${keys.join()}=${outcome.value.key}`;
    if (!this.#outcomes.has(seen)) for (const key of keys) this.#fresh.add(key);
    this.#outcomes.add(seen);
  }

  kept(last: Step): void {
    for (const read of readsOf(last)) {
      const { register, signature } = read.tool;
      const routes = routesTo(signature.name, read.inputs[0]);
      for (const key of [register.application.name, resultOf(read, read.output), ...routes])
        this.#used.add(key);
    }
  }

  /** The chance of a new outcome. It starts at 1, so the untried comes first and a dead end is soon left alone. */
  #promise(key: string): number {
    return (1 + this.#fresh.of(key)) / (1 + this.#tried.of(key));
  }
}

/** The tool alone, and with the one and the two that come before it. */
function routesTo(tool: string, after: Step | undefined): string[] {
  const routes = [tool];
  for (let step = after; step && step.kind !== 'combine' && routes.length < 3; [step] = step.inputs)
    routes.push(`${step.tool.signature.name}>${routes.at(-1)}`);
  return routes;
}

function actionOf({ tool, kind, edge }: Move): string {
  return `${edge?.input.field.name ?? ''}>${tool.signature.name} ${kind}`;
}

function resultOf({ tool, kind }: Pick<Move, 'tool' | 'kind'>, { field }: Column): string {
  return `${tool.signature.name} ${kind}>${field.name}`;
}
