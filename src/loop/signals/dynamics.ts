import { observationOf } from '../eval/conversation.js';
import type { Rollout } from '../eval/schema.js';
import type { Message } from '../model/messages.js';

export interface DynamicsExample {
  step: number;
  tool: string;
  messages: Message[];
}

interface Transition {
  action: string;
  observation: string;
}

const PREDICT_STATE =
  'You know how an office desk and its tools behave. Given a task, the latest steps and an action, ' +
  'reply with the observation that the action brings, as JSON.';
const INFER_ACTION =
  'You know how an office desk and its tools behave. Given a task, the latest steps and the next observation, ' +
  'reply with the action that brought it, as JSON with "tool" and "arguments".';

// The step before always stands in the state; earlier ones while there is room.
const MOST_STEPS = 8;
const MOST_CHARACTERS = 6000;

/** EnvRL's first objective: state and action to the next observation. */
export function statePredictions(rollout: Rollout): DynamicsExample[] {
  return examplesOf(rollout, PREDICT_STATE, ({ action, observation }) => ({
    given: `Action: ${action}`,
    target: observation,
  }));
}

/** Its second: two consecutive states to the action between them. */
export function inverseDynamics(rollout: Rollout): DynamicsExample[] {
  return examplesOf(rollout, INFER_ACTION, ({ action, observation }) => ({
    given: `Next observation: ${observation}`,
    target: action,
  }));
}

function examplesOf(
  { brief, steps }: Rollout,
  system: string,
  pose: (transition: Transition) => { given: string; target: string },
): DynamicsExample[] {
  const history: string[] = [];
  return steps.flatMap((own, step): DynamicsExample[] => {
    if (own.malformed) return [];
    const action = JSON.stringify({ tool: own.tool, arguments: own.arguments });
    const observation = observationOf(own);
    const { given, target } = pose({ action, observation });
    const prompt = [`Task: ${brief}`, ...latest(history), given].join('\n\n');
    history.push(`Action: ${action}\nObservation: ${observation}`);
    // A repeated call would teach copying. It is left out whole, since a state with a step cut out never was.
    if (prompt.includes(target) || prompt.includes(JSON.stringify(target).slice(1, -1))) return [];
    const messages: Message[] = [
      { role: 'system', content: system },
      { role: 'user', content: prompt },
      { role: 'assistant', content: target },
    ];
    return [{ step, tool: own.tool, messages }];
  });
}

function latest(history: readonly string[]): string[] {
  const kept = history.slice(-MOST_STEPS);
  while (kept.length > 1 && kept.join('').length > MOST_CHARACTERS) kept.shift();
  return kept;
}
