import {
  advance,
  assemble,
  type Code,
  f32x4,
  get,
  i32,
  i32x4,
  type Routine,
  set,
  v128,
  whileBelow,
} from './assembler.js';

/**
 * The network's arithmetic. It runs four lines side by side, in lanes, so that each weight is fetched once for
 * four. It uses only integers and IEEE's exact operations, so every processor gives the same bits.
 *
 * - Signals are 16-bit, with `ONE` for 1, in the order [pair of features][lane][2].
 * - Sums and states are floats, in the order [block of 8 features][lane][8].
 * - A matrix holds, for each block of 8 rows: 8 biases (32-bit), 8 scales (floats), and bytes in the order
 *   [pair of inputs][row][2].
 */
export interface Kernels {
  memory: WebAssembly.Memory;
  /** The matrix's inputs are two runs of signals, one after the other. */
  multiply(
    matrix: number,
    first: number,
    firstEnd: number,
    second: number,
    secondEnd: number,
    sums: number,
    sumsEnd: number,
  ): void;
  /** An LSTM's step. The sums are four runs of `bytes`, in the order of `Gates`, with the gates' halved. */
  remember(sums: number, bytes: number, state: number, signals: number): void;
  /** The tanh of the greatest of `POOLED` runs of sums, each of `bytes`. */
  pool(sums: number, bytes: number, signals: number): void;
}

export const LANES = 4;
export const BLOCK = 8;
export const ONE = 2048;
export const POOLED = 9;
/** Bytes for one feature in all lanes. */
export const SIGNAL_BYTES = 2 * LANES;
export const SUM_BYTES = 4 * LANES;

/** A Padé approximation of tanh, in powers of x² from the highest. It is within 0.0001 up to its limit. */
const TANH = { above: [1, 378, 17325, 135135], below: [28, 3150, 62370, 135135], limit: 4.97 };
const STATE_LIMIT = 100;
/** Adding this leaves a float's nearest integer in its low bits. */
const ROUNDER = 0xc00000;
/** They stand at the start of memory, since V8 builds a literal vector anew at each use. */
const CONSTANTS = [
  ...[...TANH.above, ...TANH.below, 0.5, ONE, ROUNDER],
  ...[TANH.limit, -TANH.limit, STATE_LIMIT, -STATE_LIMIT],
];
export const RESERVED_BYTES = 16 * CONSTANTS.length;

const { add, mul, div, min, max } = f32x4;
const constant = (value: number): Code => v128.load(i32.of(0), 16 * CONSTANTS.indexOf(value));
const clamp = (value: Code, limit: number): Code => max(min(value, constant(limit)), constant(-limit));
const range = (count: number): number[] => [...Array(count).keys()];

/** The vectors of a block: each lane has two, of four features. */
const VECTORS = range(2 * LANES).map((index) => ({ index, lane: index >> 1, half: index & 1 }));

/** Uses the vector locals `x` and `x + 1`. */
function tanh(value: Code, x: number): Code {
  const square = x + 1;
  const polynomial = (factors: number[]): Code =>
    factors.map(constant).reduce((total, factor) => add(mul(total, get(square)), factor));
  return [
    ...set(x, clamp(value, TANH.limit)),
    ...set(square, mul(get(x), get(x))),
    ...div(mul(get(x), polynomial(TANH.above)), polynomial(TANH.below)),
  ];
}

function storeSignals(signals: number, lane: number, half: number, value: Code, spare: number): Code {
  const offset = (feature: number): number => 32 * half + 16 * (feature >> 1) + 4 * lane + 2 * (feature & 1);
  return [
    set(spare, add(mul(value, constant(ONE)), constant(ROUNDER))),
    ...range(4).map((feature) => v128.storePart(get(signals), offset(feature), get(spare), 2 * feature)),
  ].flat();
}

function multiply(): Routine {
  const [matrix, first, firstEnd, second, secondEnd, sums, sumsEnd, input, head] = [
    0, 1, 2, 3, 4, 5, 6, 7, 8,
  ];
  const [signal, weights, totals] = [9, 10, 12];
  const addPair = [
    ...range(2).map((half) => set(weights + half, v128.loadWidened(get(matrix), 8 * half))),
    ...VECTORS.flatMap(({ index, lane, half }) => [
      half === 0 ? set(signal, v128.loadRepeated(get(input), 4 * lane)) : [],
      set(totals + index, i32x4.add(get(totals + index), i32x4.dot(get(weights + half), get(signal)))),
    ]),
  ];
  const addRun = (start: number, end: number): Code[] => [
    set(input, get(start)),
    whileBelow(input, end, [...addPair, advance(matrix, 16), advance(input, 16)]),
  ];
  const scaled = (index: number, half: number): Code =>
    mul(f32x4.fromIntegers(get(totals + index)), v128.load(get(head), 32 + 16 * half));
  const block = [
    set(head, get(matrix)),
    advance(matrix, 64),
    ...VECTORS.map(({ index, half }) => set(totals + index, v128.load(get(head), 16 * half))),
    ...addRun(first, firstEnd),
    ...addRun(second, secondEnd),
    ...VECTORS.map(({ index, half }) => v128.store(get(sums), 16 * index, scaled(index, half))),
    advance(sums, BLOCK * SUM_BYTES),
  ];
  const body = [whileBelow(sums, sumsEnd, block)];
  return { name: 'multiply', parameters: 7, integers: 2, vectors: 11, body };
}

/** The address of a later run of sums. */
const run = (sums: number, bytes: number, index: number): Code =>
  i32.add(get(sums), i32.mul(get(bytes), i32.of(index)));

function remember(): Routine {
  const [sums, bytes, state, signals, end, kept, spare] = [0, 1, 2, 3, 4, 5, 6];
  const block = VECTORS.flatMap(({ index, lane, half }) => {
    const squashed = (gate: number): Code => tanh(v128.load(run(sums, bytes, gate), 16 * index), spare);
    const open = (gate: number): Code => add(mul(squashed(gate), constant(0.5)), constant(0.5));
    const next = add(mul(squashed(0), open(1)), mul(v128.load(get(state), 16 * index), open(2)));
    return [
      set(kept, clamp(next, STATE_LIMIT)),
      v128.store(get(state), 16 * index, get(kept)),
      storeSignals(signals, lane, half, mul(tanh(get(kept), spare), open(3)), spare),
    ];
  });
  const onwards = [
    advance(sums, BLOCK * SUM_BYTES),
    advance(state, BLOCK * SUM_BYTES),
    advance(signals, BLOCK * SIGNAL_BYTES),
  ];
  const body = [set(end, run(sums, bytes, 1)), whileBelow(sums, end, [...block, ...onwards])];
  return { name: 'remember', parameters: 4, integers: 1, vectors: 3, body };
}

function pool(): Routine {
  const [sums, bytes, signals, end, spare] = [0, 1, 2, 3, 4];
  const block = VECTORS.map(({ index, lane, half }) => {
    const all = range(POOLED).map((place) => v128.load(run(sums, bytes, place), 16 * index));
    const greatest = all.reduce((most, value) => max(most, value));
    return storeSignals(signals, lane, half, tanh(greatest, spare), spare);
  });
  const onwards = [advance(sums, BLOCK * SUM_BYTES), advance(signals, BLOCK * SIGNAL_BYTES)];
  const body = [set(end, run(sums, bytes, 1)), whileBelow(sums, end, [...block, ...onwards])];
  return { name: 'pool', parameters: 3, integers: 1, vectors: 2, body };
}

let compiled: WebAssembly.Module | undefined;

/** With a memory of their own, which is free from `RESERVED_BYTES` on. */
export function startKernels(): Kernels {
  compiled ??= new WebAssembly.Module(assemble([multiply(), remember(), pool()]));
  const kernels = new WebAssembly.Instance(compiled).exports as unknown as Kernels;
  new Float32Array(kernels.memory.buffer).set(CONSTANTS.flatMap((value) => [value, value, value, value]));
  return kernels;
}
