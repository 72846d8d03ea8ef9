/** An amount that work borrows and gives back, first come first served. */
export class Allowance {
  readonly #limit: () => number;
  readonly #waiting: { amount: number; start: () => void }[] = [];
  #used = 0;

  /** The limit is asked for each time, so it may change. */
  constructor(limit: () => number) {
    this.#limit = limit;
  }

  /** Waits for room, and gives the function that frees it. What exceeds the whole limit runs alone. */
  async take(amount = 1): Promise<() => void> {
    await new Promise<void>((start) => {
      this.#waiting.push({ amount, start });
      this.admit();
    });
    return () => {
      this.#used -= amount;
      this.admit();
    };
  }

  /** Call it when the limit has risen. */
  admit(): void {
    for (let next = this.#waiting[0]; next; next = this.#waiting[0]) {
      if (this.#used > 0 && this.#used + next.amount > this.#limit()) return;
      this.#waiting.shift();
      this.#used += next.amount;
      next.start();
    }
  }
}
