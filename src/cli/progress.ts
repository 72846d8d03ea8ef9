import type { Progress } from '../build/progress.js';

interface Output {
  isTTY?: boolean;
  write(text: string): unknown;
}

const CLEAR_LINE = '\r\x1b[K';

/** One line that rewrites itself on a terminal. In a log, a line per stage and one every five seconds. */
export class ProgressLine {
  readonly #output: Output;
  readonly #now: () => number;
  #stage = '';
  #startedAt = 0;
  #shownAt = 0;

  constructor(output: Output = process.stderr, now: () => number = () => performance.now()) {
    this.#output = output;
    this.#now = now;
  }

  readonly show = (progress: Progress): void => {
    const now = this.#now();
    if (progress.stage !== this.#stage) {
      this.#stage = progress.stage;
      this.#startedAt = now;
    } else if (now - this.#shownAt < (this.#output.isTTY ? 100 : 5000)) return;
    this.#shownAt = now;
    const line = describe(progress, (now - this.#startedAt) / 1000);
    this.#output.write(this.#output.isTTY ? CLEAR_LINE + line : `${line}\n`);
  };

  clear(): void {
    if (this.#output.isTTY && this.#stage) this.#output.write(CLEAR_LINE);
  }
}

/** Runs `work` with a progress line on stderr, and takes the line away however it ends. */
export async function withProgress<Result>(
  work: (onProgress: ProgressLine['show']) => Promise<Result>,
): Promise<Result> {
  const line = new ProgressLine();
  try {
    return await work(line.show);
  } finally {
    line.clear();
  }
}

function describe({ stage, done = 0, total }: Progress, elapsed: number): string {
  if (!total) return stage;
  const counted = `${stage}: ${done} of ${total}`;
  if (done === 0 || done >= total || elapsed < 1) return counted;
  return `${counted}, about ${duration((elapsed / done) * (total - done))} left`;
}

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
