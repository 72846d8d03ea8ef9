import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { type Place, readRollouts } from '../../../../loop/eval/folder.js';
import { EVAL_FILES, type Rollout } from '../../../../loop/eval/schema.js';
import { unique } from '../../../../model/collections.js';

/** Other requests are answered between this many bytes of a large file and the next. */
const BYTES_AT_ONCE = 2 << 20;
const NOT_DONE = 'nothing was done for it';

type Result = 'solved' | 'partial' | 'zero' | 'masked';

/** A rollout without its transcript, which stays on disk. */
export interface Line
  extends Pick<Rollout, 'task_id' | 'rollout' | 'family' | 'difficulty' | 'reward' | 'ending'> {
  result: Result;
  steps: number;
  /** Why its checks failed. */
  reasons: string[];
  place: Place;
}

/** An eval's rollouts, read again only when the file has changed. */
export class Listing {
  #read?: { stamp: string; lines: Promise<Line[]> };

  constructor(readonly directory: string) {}

  lines(): Promise<Line[]> {
    const stats = statSync(join(this.directory, EVAL_FILES.rollouts), { throwIfNoEntry: false });
    const stamp = `${stats?.size} ${stats?.mtimeMs}`;
    if (this.#read?.stamp !== stamp) this.#read = { stamp, lines: this.#list() };
    return this.#read.lines;
  }

  async #list(): Promise<Line[]> {
    const lines: Line[] = [];
    let rested = 0;
    for (const { rollout, place } of readRollouts(this.directory)) {
      lines.push(lineOf(rollout, place));
      if (place.offset - rested < BYTES_AT_ONCE) continue;
      rested = place.offset;
      await breathe();
    }
    return lines;
  }
}

function lineOf(whole: Rollout, place: Place): Line {
  const { task_id, rollout, family, difficulty, reward, ending, success, checks, steps } = whole;
  const result = reward === null ? 'masked' : success ? 'solved' : reward > 0 ? 'partial' : 'zero';
  const reasons = unique(
    checks.flatMap(({ status, reason }) => (status === 'right' ? [] : (reason ?? NOT_DONE))),
  );
  return {
    task_id,
    rollout,
    family,
    difficulty,
    reward,
    ending,
    result,
    reasons,
    steps: steps.length,
    place,
  };
}
