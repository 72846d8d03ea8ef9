import { z } from 'zod';

/** A read on the way to an answer, with the value that it must give. */
export const readingSchema = z.object({
  tool: z.string(),
  arguments: z.record(z.string(), z.unknown()),
  /** Where in the result the value stands. */
  at: z.array(z.union([z.string(), z.int()])),
  gives: z.string(),
});
export type Reading = z.infer<typeof readingSchema>;
