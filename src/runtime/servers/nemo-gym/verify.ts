import { z } from 'zod';
import type { Score } from '../../../model/checks.js';
import type { Episodes, LiveEpisode } from '../episodes.js';
import { told } from '../refusal.js';
import type { ServedEpisode } from '../served-episode.js';

/** The model sees neither `task_id` nor `ticket`, so it cannot write this body as a tool's arguments. */
export const verifySchema = z.looseObject({
  task_id: z.string(),
  ticket: z.string().optional(),
  responses_create_params: z.looseObject({}),
  response: z.looseObject({ output: z.array(z.unknown()).nullish() }),
});
type VerifyRequest = z.infer<typeof verifySchema>;

const callSchema = z.object({
  type: z.literal('function_call'),
  call_id: z.string(),
  name: z.string(),
  arguments: z.string(),
});
const outputSchema = z.object({
  type: z.literal('function_call_output'),
  call_id: z.string(),
  output: z.string(),
});

interface Verdict extends Score {
  mask_sample: boolean;
  failure_kind: string | null;
  failure_reason: string | null;
}

export async function verdict(
  episodes: Episodes,
  live: LiveEpisode | undefined,
  request: VerifyRequest,
): Promise<Verdict> {
  const scoring = live ? () => episodes.score(live) : rebuilding(episodes.scratch(request.task_id), request);
  try {
    const score = await scoring();
    if (!score)
      return masked(
        'session_lost',
        'The session is unknown or expired, and the transcript does not rebuild it.',
      );
    return { ...score, mask_sample: false, failure_kind: null, failure_reason: null };
  } catch (error) {
    return masked('verifier_error', told(error).error);
  }
}

function masked(kind: string, reason: string): Verdict {
  return {
    reward: 0,
    success: false,
    checks: [],
    mask_sample: true,
    failure_kind: kind,
    failure_reason: reason,
  };
}

/** A lost session still has a fair score if the model got, for every call that counts, the reply that it gets now. */
function rebuilding(episode: ServedEpisode, { response }: VerifyRequest): () => Promise<Score | undefined> {
  return async () => {
    const items = response.output ?? [];
    const calls = items.flatMap((item) => callSchema.safeParse(item).data ?? []);
    const outputs = items.flatMap((item) => outputSchema.safeParse(item).data ?? []);
    let accepted = 0;
    for (const [position, call] of calls.entries()) {
      const reply = await episode.call(call.name, argumentsOf(call.arguments));
      if ('error' in reply) continue;
      const seen = outputs[position];
      if (seen?.call_id !== call.call_id || seen.output !== JSON.stringify(reply)) return undefined;
      accepted++;
    }
    return accepted > 0 ? episode.score() : undefined;
  };
}

function argumentsOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
