/** Ends a whole calculation. Unlike an error value, no formula can catch it. */
export class Abandoned {
  constructor(readonly code: '#CIRCULAR!' | '#TOO_LARGE!') {}
}

/** Work is counted in steps and not in time, so a verdict is the same on every machine. */
export class Budget {
  #left: number;

  constructor(steps: number) {
    this.#left = steps;
  }

  spend(steps: number): void {
    this.#left -= steps;
    if (this.#left < 0) throw new Abandoned('#TOO_LARGE!');
  }
}
