import { groupBy } from '../../model/collections.js';
import { callId, exchangeOf, observationOf, openingOf, wireCall } from '../eval/conversation.js';
import type { Rollout } from '../eval/schema.js';
import type { Message } from '../model/messages.js';

/** A successful rollout as the conversation that a model has in `eval`. A malformed call is not one to imitate. */
export function warmUpMessages({ success, brief, steps, final_text }: Rollout): Message[] | undefined {
  if (!success || steps.some(({ malformed }) => malformed)) return undefined;
  let made = 0;
  const exchanges = [...groupBy(steps, ({ turn }) => turn).values()].flatMap((calls) =>
    exchangeOf(
      { content: calls[0]?.text ?? '', reasoning_content: calls[0]?.reasoning },
      calls.map((call) => wireCall(callId(made++), call)),
      calls.map(observationOf),
    ),
  );
  const closing: Message[] = final_text ? [{ role: 'assistant', content: final_text }] : [];
  return [...openingOf(brief), ...exchanges, ...closing];
}
