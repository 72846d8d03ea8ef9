import { z } from 'zod';

export const typedLine = z.string().transform((typed) =>
  typed
    .normalize('NFC')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim(),
);
const answer = typedLine.pipe(z.string().min(1, 'It is empty').max(120));

/** Who made a decision. The name stays in the private half. */
export const reviewerSchema = z.object({
  name: answer,
  role: answer,
  kind: z.enum(['person', 'model']),
});
export type Reviewer = z.infer<typeof reviewerSchema>;

/** Stands for the name of a reviewer who was withdrawn. */
export const WITHDRAWN = 'Withdrawn';
