import { z } from 'zod';

const typedLine = z
  .string()
  .transform((typed) =>
    typed
      .normalize('NFC')
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim(),
  )
  .pipe(z.string().min(1, 'It is empty').max(120));

/** Who made a decision. The name stays in the private half. */
export const reviewerSchema = z.object({
  name: typedLine,
  role: typedLine,
  kind: z.enum(['person', 'model']),
});
export type Reviewer = z.infer<typeof reviewerSchema>;
