import type { World } from '../../runtime/world/world.js';
import type { ProvenTask } from '../../tasks/mine.js';
import { prove } from '../../tasks/proof/index.js';
import { type Chat, EndpointFault } from '../model/chat.js';
import { FREE_WORDS, factFault } from './facts.js';

export const REWORDED = 'reworded';

const MOST_TOKENS = 2048;
const MOST_GROWTH = 2;
const MOST_FAULTS_IN_A_ROW = 5;
const FAULT = 'the endpoint failed';

const INSTRUCTION =
  'Reword the opening of this request from an office colleague, as one paragraph of plain text. Do not carry it out. ' +
  'Keep every number, date, id, name, code and quoted text exactly. Keep every word that carries meaning, in the ' +
  'same order, though its ending may change. Add no fact. You may drop or add only these words: ' +
  `${FREE_WORDS.filter((word) => word.length > 2 || /^(a|i|[^r]\w)$/.test(word)).join(', ')}. Reply with the new wording alone.`;

/**
 * Has a model reword a brief's first paragraph. The others state the conventions that answers are graded by, and no
 * program can tell that a paraphrase of one means the same, so they are never sent.
 */
export function rewording(
  chat: Chat,
  world: World,
  count: (outcome: string) => void,
  signal?: AbortSignal,
): (proven: ProvenTask) => Promise<ProvenTask> {
  let faultsInARow = 0;
  const attempt = async (proven: ProvenTask): Promise<ProvenTask | string> => {
    const [opening = '', ...conventions] = proven.task.brief.split('\n\n');
    const messages = [
      { role: 'system', content: INSTRUCTION },
      { role: 'user', content: opening },
    ] as const;
    const { text, cutShort } = await chat({ messages, maxTokens: MOST_TOKENS, signal });
    const reworded = text.trim().replace(/\s+/g, ' ');
    if (cutShort || !reworded) return 'it was empty or cut short';
    if (reworded === opening.replace(/\s+/g, ' ')) return 'it was the same';
    if (reworded.length > opening.length * MOST_GROWTH || /\p{C}/u.test(reworded)) return 'it added a fact';
    const fault = factFault(opening, reworded);
    if (fault) return fault;
    const task = { ...proven.task, brief: [reworded, ...conventions].join('\n\n') };
    const proof = prove(world, task, proven.key);
    return proof.failure ? 'it failed the proof' : { task, key: proven.key, proof };
  };
  return async (proven) => {
    const outcome =
      faultsInARow >= MOST_FAULTS_IN_A_ROW
        ? FAULT
        : await attempt(proven).catch((error: unknown) => {
            if (error instanceof EndpointFault) return FAULT;
            throw error;
          });
    faultsInARow = outcome === FAULT ? faultsInARow + 1 : 0;
    count(typeof outcome === 'string' ? outcome : REWORDED);
    return typeof outcome === 'string' ? proven : outcome;
  };
}
