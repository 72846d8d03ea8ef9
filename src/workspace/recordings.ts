import { z } from 'zod';
import { SPLITS } from '../model/linkage.js';
import { authorSchema } from './signoff.js';
import { DeskList } from './signoff-lists.js';

const recordingSchema = z.object({
  id: z.string(),
  by: authorSchema,
  date: z.iso.date(),
  /** The half at whose desk it was made. A cut, where there is one, decides anew in each batch. */
  split: z.enum(SPLITS),
  /** As typed, like the writes: they may hold real names. */
  brief: z.string(),
  tools: z.array(z.string()),
  workbook: z.string().optional(),
  writes: z.array(
    z.object({ tool: z.string(), arguments: z.record(z.string(), z.unknown()), graded: z.boolean() }),
  ),
  /** The documents and rows that it names, each with a digest of its figures as they stood. */
  sources: z.array(z.object({ id: z.string(), document: z.string(), figures: z.string() })),
  /** The original of each surrogate that was typed. The first build or withdrawal after it fills this in. */
  originals: z.array(z.tuple([z.string(), z.string()])).optional(),
});
export type Recording = z.infer<typeof recordingSchema>;

const outcomeSchema = z.object({
  id: z.string(),
  /** For a folder of states: its real path. */
  folder: z.string().optional(),
  task: z.string().optional(),
  /** Why it made no task. */
  reason: z.string().optional(),
  /** Changes that no check covers. */
  ungraded: z.array(z.string()),
});
export type Outcome = z.infer<typeof outcomeSchema>;

export class RecordingStore {
  readonly recordings: DeskList<Recording>;
  /** What the last batch made of each re-enactment. */
  readonly outcomes: DeskList<Outcome>;

  constructor(directory: string) {
    this.recordings = new DeskList(directory, 'recordings', recordingSchema);
    this.outcomes = new DeskList(directory, 'outcomes', outcomeSchema);
  }
}
