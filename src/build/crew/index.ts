import { sum } from '../../model/collections.js';
import { Spool } from '../../workspace/index.js';
import { type Hand, inlineHand, threadHand } from './hands.js';
import type { Order, Shifts } from './shifts.js';

type Run<Name extends keyof Shifts> = ReturnType<Shifts[Name]>['run'];
type ShiftOrder = NonNullable<Order['shift']>;

interface Waiting {
  shift: ShiftOrder;
  job: unknown;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

interface Seat {
  hand: Hand;
  shift?: ShiftOrder;
  busy?: boolean;
}

/** For each thread, in usual lots, so that one long document does not leave the others idle. */
const LOTS_AHEAD = 8;

/** The members of one job, and how many usual jobs it is as large as. */
export interface Lot<Member> {
  members: Member[];
  weight: number;
}

/** The threads of the stages after reading, and the spool through which their large values pass. */
export class Crew {
  readonly spool: Spool;
  readonly #seats: Seat[];
  readonly #waiting: Waiting[] = [];

  /** With no threads, the work is done on this one. `directory` must be private, since the spool holds originals. */
  constructor(threads: number, directory: string) {
    this.spool = Spool.open(directory);
    const hands = threads > 0 ? Array.from({ length: threads }, threadHand) : [inlineHand()];
    this.#seats = hands.map((hand) => ({ hand }));
  }

  /** Gives the function that queues a job of this shift. */
  shift<Name extends keyof Shifts>(
    name: Name,
    setup: Parameters<Shifts[Name]>[0],
  ): (job: Parameters<Run<Name>>[0]) => Promise<ReturnType<Run<Name>>> {
    const shift = { name, setup };
    return (job) => {
      const result = new Promise<unknown>((resolve, reject) => {
        this.#waiting.push({ shift, job, resolve, reject });
        this.#deal();
      });
      // The first failure stops the build, and nobody is left to wait for the other jobs.
      result.catch(() => {});
      return result as Promise<ReturnType<Run<Name>>>;
    };
  }

  /** The result for each member of each lot, in order. Lots are made only a little ahead, so few are in memory at once. */
  async *inOrder<Member, Result>(
    lots: Iterable<Lot<Member>>,
    run: (members: Member[]) => Promise<Result[]>,
  ): AsyncIterable<Result> {
    const started: { weight: number; results: Promise<Result[]> }[] = [];
    const isFarAhead = (): boolean =>
      started.length > this.#seats.length &&
      sum(started.map(({ weight }) => weight)) > LOTS_AHEAD * this.#seats.length;
    for (const { members, weight } of lots) {
      started.push({ weight, results: run(members) });
      while (isFarAhead()) yield* (await started.shift()?.results) ?? [];
    }
    for (const { results } of started) yield* await results;
  }

  async close(): Promise<void> {
    this.#waiting.length = 0;
    await Promise.all(this.#seats.map(({ hand }) => hand.close()));
    this.spool.close();
  }

  #deal(): void {
    for (const seat of this.#seats) {
      const next = seat.busy ? undefined : this.#takeFor(seat);
      if (!next) continue;
      const order = { shift: seat.shift === next.shift ? undefined : next.shift, job: next.job };
      Object.assign(seat, { busy: true, shift: next.shift });
      seat.hand
        .run(order)
        .then(next.resolve, (error) => {
          for (const { reject } of [next, ...this.#waiting.splice(0)]) reject(error);
          seat.shift = undefined;
        })
        .finally(() => {
          seat.busy = false;
          this.#deal();
        });
    }
  }

  /** Changing shifts costs a load, so a thread keeps to its own, then takes one that nobody has, then helps. */
  #takeFor(seat: Seat): Waiting | undefined {
    const own = this.#waiting.findIndex(({ shift }) => shift === seat.shift);
    const free = this.#waiting.findIndex(({ shift }) => this.#seats.every((other) => other.shift !== shift));
    return this.#waiting.splice(own >= 0 ? own : Math.max(0, free), 1)[0];
  }
}
