/** No result depends on lowest terms. They only keep the numbers small, and finding them costs more than a sum does. */
const LARGEST_UNREDUCED = 1_000_000n;

/** The greatest, with the sign of `bottom`. */
function commonFactor(top: bigint, bottom: bigint): bigint {
  let [divisor, rest] = [top < 0n ? -top : top, bottom < 0n ? -bottom : bottom];
  while (rest !== 0n) [divisor, rest] = [rest, divisor % rest];
  return bottom < 0n ? -divisor : divisor;
}

/** An exact rational number, so that sums of money never pick up float noise. */
export class Fraction {
  readonly #top: bigint;
  readonly #bottom: bigint;

  constructor(top: bigint, bottom = 1n) {
    const scale = bottom > 0n && bottom <= LARGEST_UNREDUCED ? 1n : commonFactor(top, bottom);
    this.#top = top / scale;
    this.#bottom = bottom / scale;
  }

  /** From a plain decimal such as `-12.5`. */
  static parse(text: string): Fraction | undefined {
    const match = /^(-?\d+)(?:\.(\d+))?$/.exec(text);
    if (!match) return undefined;
    const decimals = match[2] ?? '';
    return new Fraction(BigInt(`${match[1]}${decimals}`), 10n ** BigInt(decimals.length));
  }

  plus(other: Fraction): Fraction {
    if (this.#bottom === other.#bottom) return new Fraction(this.#top + other.#top, this.#bottom);
    return new Fraction(this.#top * other.#bottom + other.#top * this.#bottom, this.#bottom * other.#bottom);
  }

  negated(): Fraction {
    return new Fraction(-this.#top, this.#bottom);
  }

  times(other: Fraction): Fraction {
    return new Fraction(this.#top * other.#top, this.#bottom * other.#bottom);
  }

  /** Nothing for zero. */
  inverse(): Fraction | undefined {
    return this.#top === 0n ? undefined : new Fraction(this.#bottom, this.#top);
  }

  compare(other: Fraction): number {
    return Math.sign(Number(this.#top * other.#bottom - other.#top * this.#bottom));
  }

  /** Rounded half away from zero, at the tenth place unless told otherwise, and without trailing zeros. */
  toString(places = 10): string {
    const size = this.#top < 0n ? -this.#top : this.#top;
    const scaled = (size * 10n ** BigInt(places) * 2n + this.#bottom) / (this.#bottom * 2n);
    const digits = scaled.toString().padStart(places + 1, '0');
    const point = digits.length - places;
    const decimal = `${digits.slice(0, point)}.${digits.slice(point)}`.replace(/\.?0*$/, '');
    return this.#top < 0n && scaled !== 0n ? `-${decimal}` : decimal;
  }
}
